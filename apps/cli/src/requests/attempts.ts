import { messageOf, nodeMatcher, nodesOf, type NodeStatus, type Outputs, type Workflow } from '@tiphys/core';
import { attemptLogName, historyOf, type PastRequest, type SupersededAttempt } from '@tiphys/engine';
import { isForbidden, isNotFound, resources } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';
import { asLogLine } from '../run/failed-logs.ts';
import { warmStepLog } from '../run/warm-logs.ts';
import { openTarget, type TargetOptions } from '../target.ts';
import { elapsed, printable } from '../view/text.ts';
import { selectorFor, stepNameOf } from './step-names.ts';

interface AttemptsOptions extends TargetOptions {
  logs?: boolean;
  json?: boolean;
  controllerNamespace: string;
}

type Shown = SupersededAttempt & { log?: Record<string, string>; logFault?: string };

export async function printAttempts(name: string, step: string | undefined, options: AttemptsOptions): Promise<void> {
  const { client, namespace } = await openTarget(options);
  const workflow = await client.get(resources.workflows, { namespace, name });
  const { attempts: all, requests } = historyOf(workflow);
  const matches = nodeMatcher(step && selectorFor(workflow, step));
  const current = step ? Object.values(nodesOf(workflow.status)).filter(matches) : [];
  const isInside = ({ name: inner }: NodeStatus): boolean =>
    current.some((outer) => ['.', '[', '('].some((mark) => inner.startsWith(outer.name + mark)));
  const chosen = all.filter(({ node }) => matches(node) || isInside(node));
  const attempts: Shown[] = options.logs
    ? await Promise.all(chosen.map((attempt) => withLog(client, workflow, attempt, options.controllerNamespace)))
    : chosen;
  if (options.json) return console.log(JSON.stringify({ attempts, requests }, undefined, 2));

  const lines = attempts.flatMap((attempt) => describeAttempt(workflow, attempt));
  if (lines.length === 0) lines.push(`No attempt${step ? ` of ${step}` : ''} has been superseded.`);
  if (!step && requests.length > 0) lines.push('', 'Requests:', ...requests.map(describeRequest));
  console.log(lines.join('\n'));
}

async function withLog(
  client: LibraryClient,
  workflow: Workflow,
  attempt: SupersededAttempt,
  namespace: string,
): Promise<Shown> {
  if (attempt.node.type !== 'Pod') return attempt;
  try {
    const lines = await warmStepLog(client, workflow, attempt);
    if (lines.length > 0) return { ...attempt, log: { main: lines.join('\n') } };
    const name = attemptLogName(workflow.metadata.uid, attempt);
    const { data } = await client.get(resources.configMaps, { namespace, name });
    return { ...attempt, log: data };
  } catch (error) {
    if (isNotFound(error)) return { ...attempt, logFault: `none is kept in namespace ${namespace}` };
    const remedy = isForbidden(error) ? '. The web UI and the API show it to all who may read logs.' : '';
    return { ...attempt, logFault: messageOf(error) + remedy };
  }
}

function describeAttempt(workflow: Workflow, { node, supersededAt, log = {}, logFault }: Shown): string[] {
  const logs = Object.entries(log).flatMap(([container, text]) => [
    `  log of ${container}:`,
    ...text
      .trimEnd()
      .split('\n')
      .map((line) => `  ${asLogLine(line)}`),
  ]);
  const facts = [
    `started ${node.startedAt}, took ${elapsed(node, 0)}, superseded ${supersededAt}`,
    ...valuesIn('input', node.inputs),
    ...valuesIn('output', node.outputs),
    ...(logFault ? [`log: ${logFault}`] : []),
  ];
  const title = `${stepNameOf(workflow, node)} ${node.phase}${node.message ? `: ${node.message}` : ''}`;
  return [printable(title), ...facts.map((fact) => `  ${printable(fact)}`), ...logs];
}

function valuesIn(side: string, { parameters = [], artifacts = [], result, exitCode }: Outputs = {}): string[] {
  const values = [...parameters, { name: 'result', value: result }, { name: 'exitCode', value: exitCode }];
  return [
    ...values.flatMap(({ name, value }) => (value === undefined ? [] : `${side} ${name}=${value}`)),
    ...artifacts.map(({ name }) => `${side} artifact ${name}`),
  ];
}

function describeRequest({ at, kind, by, options = {}, applied, message }: PastRequest): string {
  const given = JSON.stringify(options).replace(/^{}$/, '');
  const words = [at, kind, given, by && `by ${by}`, applied ? '' : `refused: ${message}`];
  return `  ${printable(words.filter(Boolean).join(' '))}`;
}
