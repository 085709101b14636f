import {
  formatTime,
  isFinished,
  isRecord,
  messageOf,
  nodeMatcher,
  nodesOf,
  parseJson,
  templateOfNode,
} from '@tiphys/core';
import type { NodePhase, Nodes, NodeStatus, Outputs, Workflow } from '@tiphys/core';
import { withSuppliedDefaults } from '../kinds/suspend.ts';
import { pastBreakpoint } from '../rules/breakpoint.ts';
import { outputFaults } from '../scope/typed-values.ts';
import { Refusal } from './refusal.ts';

export interface NodeChange {
  nodeFieldSelector?: string;
  phase?: string;
  message?: string;
  /** Follows the message that the node has. */
  note?: string;
  /** A JSON object of values for `supplied` outputs. */
  outputParameters?: unknown;
}

export function suspendedNodes({ status }: Workflow, nodeFieldSelector: string | undefined): NodeStatus[] {
  const waiting = Object.values(nodesOf(status)).filter(({ type, phase }) => type === 'Suspend' && phase === 'Running');
  return waiting.filter(nodeMatcher(nodeFieldSelector));
}

/** Changes the suspend steps that are waiting and match. With a selector, matching none is refused. */
export function changeSuspendedNodes(workflow: Workflow, change: NodeChange, now: number): Workflow {
  const nodes = { ...nodesOf(workflow.status) };
  const waiting = suspendedNodes(workflow, change.nodeFieldSelector);
  if (waiting.length === 0 && !change.nodeFieldSelector) return workflow;
  if (waiting.length === 0) {
    throw new Refusal(
      `currently, set only targets suspend nodes: no suspend nodes matching nodeFieldSelector: ${change.nodeFieldSelector}`,
    );
  }

  const globals = new Map(workflow.status?.outputs?.parameters?.map((parameter) => [parameter.name, parameter]));
  for (const node of waiting) {
    const changed = changeNode(node, change, now);
    const fault = changed.phase !== 'Failed' && changed.phase !== 'Error' && suppliedFault(workflow, nodes, changed);
    if (fault) throw new Refusal(fault);
    nodes[node.id] = changed;
    for (const { globalName, value } of changed.outputs?.parameters ?? []) {
      if (globalName && value !== undefined) globals.set(globalName, { name: globalName, value });
    }
  }
  const outputs =
    globals.size > 0 ? { ...workflow.status?.outputs, parameters: [...globals.values()] } : workflow.status?.outputs;
  return { ...workflow, status: { ...workflow.status, nodes, compressedNodes: undefined, outputs } };
}

/** What is wrong with the outputs that a suspend step has been given, if anything. */
export function suppliedFault(workflow: Workflow, nodes: Nodes, node: NodeStatus): string | undefined {
  const [fault] = outputFaults(templateOfNode(workflow, nodes, node) ?? {}, node.outputs).values();
  return fault;
}

export function passBreakpoints(workflow: Workflow, waiting: readonly NodeStatus[], now: number): Workflow {
  const nodes = nodesOf(workflow.status);
  const passed = Object.fromEntries(waiting.map((node) => [node.id, { ...node, ...pastBreakpoint(now) }]));
  return { ...workflow, status: { ...workflow.status, nodes: { ...nodes, ...passed }, compressedNodes: undefined } };
}

function changeNode(node: NodeStatus, change: NodeChange, now: number): NodeStatus {
  const { phase = '', message, note, outputParameters } = change;
  if (!['', 'Succeeded', 'Failed', 'Error'].includes(phase)) {
    throw new Refusal(`${phase} is an invalid phase to set to. Use Succeeded, Failed or Error.`);
  }
  const changed = {
    ...node,
    message: [message || node.message, note].filter(Boolean).join('; ') || undefined,
    outputs: supply(node.outputs, readValues(outputParameters)),
  };
  if (!isFinished(phase as NodePhase)) return changed;
  const ended = { ...changed, phase: phase as NodePhase, finishedAt: formatTime(now) };
  return phase === 'Succeeded' ? { ...ended, progress: '1/1', outputs: withSuppliedDefaults(ended.outputs) } : ended;
}

/** Takes a JSON object, or one as text. */
export function readValues(given: unknown): Map<string, string> {
  try {
    const values = typeof given === 'string' ? parseJson(given || '{}') : (given ?? {});
    if (!isRecord(values)) throw new TypeError('it is not an object');
    const text = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
    return new Map(Object.entries(values).map(([name, value]) => [name, text(value)]));
  } catch (error) {
    throw new Refusal(`unable to parse output parameter set request: ${messageOf(error)}`);
  }
}

function supply(outputs: Outputs | undefined, values: ReadonlyMap<string, string>): Outputs | undefined {
  if (values.size > 0 && !outputs?.parameters?.length)
    throw new Refusal('cannot set output parameters because node is not expecting any raw parameters');
  for (const [name, value] of values) {
    const parameter = outputs?.parameters?.find((each) => each.name === name);
    if (!parameter) throw new Refusal(`node is not expecting output parameter '${name}'`);
    if (!parameter.valueFrom?.supplied) {
      throw new Refusal(
        `cannot set output parameter '${name}' because it does not use valueFrom.raw or it was already set`,
      );
    }
    if (parameter.enum?.length && !parameter.enum.includes(value)) {
      throw new Refusal(`output parameter '${name}' must be one of ${parameter.enum.join(', ')}`);
    }
  }
  const parameters = outputs?.parameters?.map((parameter) =>
    values.has(parameter.name) ? { ...parameter, value: values.get(parameter.name), valueFrom: undefined } : parameter,
  );
  return outputs && { ...outputs, parameters };
}
