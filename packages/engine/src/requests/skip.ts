// A skip supersedes a step as a retry does, and puts a success in its place.
import {
  formatTime,
  kindOf,
  nodeMatcher,
  type NodeStatus,
  type Outputs,
  type Parameter,
  type RequestOptions,
  type Template,
  type Workflow,
} from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import { isWork, placeOf } from '../graph/edges.ts';
import { messageFor } from '../graph/node-state.ts';
import { isRestricted } from '../restrictions/submission.ts';
import { globalsOf, withGlobals } from '../scope/global-outputs.ts';
import { outputFaults } from '../scope/typed-values.ts';
import type { Applied, Sources } from './applied.ts';
import { nextRun, nodesToPlan, withoutStops } from './next-run.ts';
import { Refusal } from './refusal.ts';
import { skipNodes } from './retry-nodes.ts';
import { StoredSteps } from './stored-steps.ts';
import { readValues } from './suspended-nodes.ts';

/** Throws `Refusal`, or the error of what is malformed. */
export function planSkip(
  workflow: Workflow,
  options: RequestOptions<'skip'>,
  now: number,
  { config }: Sources,
): Applied {
  const { nodeFieldSelector, message, outputParameters } = options;
  if (isRestricted(config))
    throw new Refusal('no step may be skipped under workflowRestrictions, since its template is what was approved.');
  if (!nodeFieldSelector) throw new Refusal('a skip needs a nodeFieldSelector, such as displayName=lint.');
  const values = readValues(outputParameters);
  const request = nodesToPlan(workflow, now);
  const planned = skipNodes({ ...request, isSelected: nodeMatcher(nodeFieldSelector) });
  // One that comes after another is decided afresh.
  const chosen = planned.chosen.filter(({ id }) => planned.nodes[id]);
  if (chosen.length === 0)
    throw new Refusal(`no failed, waiting or running step matches the nodeFieldSelector "${nodeFieldSelector}"`);

  const before = new StoredSteps(workflow);
  let globals = workflow.status?.outputs;
  for (const node of chosen) {
    const outputs = outputsOf(node, before.templateOf(node) ?? {}, values);
    planned.nodes[node.id] = succeeded(planned.nodes[node.id] ?? node, outputs, message, now);
    if (outputs?.parameters?.some(({ globalName }) => globalName)) globals = withGlobals(globals, globalsOf(outputs));
  }
  const changed = { ...workflow, status: { ...workflow.status, outputs: globals } };
  const { isLive } = request;
  const applied = nextRun(isLive ? changed : withoutStops(changed), { ...planned, chosen, isLive, now });
  const after = new StoredSteps(applied.workflow);
  for (const { id } of chosen) if (after.nodes[id]) checkNeeds(after, after.nodes[id]);
  return applied;
}

function succeeded(node: NodeStatus, outputs: Outputs | undefined, note: string | undefined, now: number): NodeStatus {
  const { inputs, startedAt, hostNodeName } = node;
  return {
    ...placeOf(node),
    // The stock CLI's retry reopens the templates and Retry nodes that come before a failure, which would undo the skip.
    type: ['Retry', 'Steps', 'DAG'].includes(node.type) ? 'Skipped' : node.type,
    inputs,
    hostNodeName,
    phase: 'Succeeded',
    message: messageFor({ is: 'skippedByRequest', note }),
    outputs,
    startedAt,
    finishedAt: formatTime(now),
    progress: isWork(node) ? '1/1' : undefined,
  };
}

/** What the failed attempt wrote is not to be trusted, so each output is given, or has a default, or is absent. */
function outputsOf(node: NodeStatus, template: Template, values: ReadonlyMap<string, string>): Outputs | undefined {
  const declared = template.outputs?.parameters ?? [];
  const isDeclared = (name: string): boolean => declared.some((parameter) => parameter.name === name);
  const unknown = values.keys().find((name) => name !== 'result' && !isDeclared(name));
  if (unknown !== undefined) {
    const known = [...declared.map(({ name }) => name), 'result'].join(', ');
    throw new Refusal(`step "${node.displayName}" has no output parameter "${unknown}". It takes ${known}.`);
  }
  const parameters = declared.flatMap(({ name, globalName, enum: allowed, valueFrom, ...written }): Parameter[] => {
    const fallback = written.value ?? valueFrom?.default ?? written.default;
    const value = values.get(name) ?? (hasTags(fallback) ? undefined : fallback);
    if (value !== undefined && allowed?.length && !allowed.includes(value))
      throw new Refusal(`output parameter '${name}' must be one of ${allowed.join(', ')}`);
    return value === undefined ? [] : [{ name, value, globalName: hasTags(globalName) ? undefined : globalName }];
  });
  const [fault] = outputFaults(template, { parameters }).values();
  if (fault) throw new Refusal(fault);
  const result = isDeclared('result') ? undefined : values.get('result');
  const exitCode = ['container', 'script', 'containerSet'].includes(kindOf(template) ?? '') ? '0' : undefined;
  if (parameters.length === 0 && result === undefined && !exitCode) return undefined;
  return { parameters: parameters.length > 0 ? parameters : undefined, result, exitCode };
}

function checkNeeds(steps: StoredSteps, node: NodeStatus): void {
  const { spec, status = {} } = steps.workflow;
  const lacked = steps.lackedBy(node);
  for (const kind of ['parameters', 'artifacts'] as const) {
    for (const { name, globalName } of steps.templateOf(node)?.outputs?.[kind] ?? []) {
      if (!globalName || status.outputs?.[kind]?.some((global) => global.name === globalName)) continue;
      const text = JSON.stringify([status.storedWorkflowTemplateSpec ?? spec, status.storedTemplates]);
      if (text.includes(`workflow.outputs.${kind}.${globalName}`))
        lacked.set(`outputs.${kind}.${name}`, 'the workflow');
    }
  }
  const [[output, reader] = []] = lacked;
  if (!output) return;
  const key = /^outputs\.(?:parameters\.(.+)|(result))$/.exec(output)?.slice(1).join('');
  const remedy = key ? `Give "${key}" in outputParameters.` : 'A skip cannot give that. Retry the step instead.';
  throw new Refusal(
    `${reader} needs ${output} of step "${node.displayName}", which has no value or default. ${remedy}`,
  );
}
