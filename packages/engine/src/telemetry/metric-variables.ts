import { isChunk, isFinished, parseTime, type NodeStatus, type Template, type WorkflowStatus } from '@tiphys/core';
import { layered, variablesOf, type Variables } from '@tiphys/expr';
import { isWork, reachableFrom } from '../graph/edges.ts';
import type { RunView } from '../runtime/view.ts';
import { lazyVariables, type Readers } from '../scope/lazy-variables.ts';

type Span = Pick<NodeStatus | WorkflowStatus, 'phase' | 'startedAt' | 'finishedAt'>;

/** What a template's metrics can read of their own node. */
export function nodeMetricVariables(run: RunView, node: NodeStatus, retries: number): Variables {
  const spent = (): Iterable<NodeStatus> => reachableFrom(run.nodes.byId, [node]);
  return layered(variablesOf({ retries: String(retries) }), ownVariables(run, node, node, spent));
}

/** A workflow's metrics see its final result, where hooks see that of its entry point. */
export function workflowMetricVariables(run: RunView): Variables {
  const { status, nodes, identity } = run;
  const final = variablesOf({ 'workflow.status': status.phase, 'workflow.duration': secondsOf(run, status) });
  return layered(
    final,
    ownVariables(run, status, nodes.find(identity.name), () => nodes.byId.values()),
  );
}

/** Whether the template's metrics need its standard output, which is captured only on demand. */
export function metricsReadResult({ metrics }: Template): boolean {
  return metrics !== undefined && /outputs(?!\??\.(?:parameters|artifacts))/.test(JSON.stringify(metrics));
}

function ownVariables(
  run: RunView,
  span: Span,
  node: NodeStatus | undefined,
  spent: () => Iterable<NodeStatus>,
): Variables {
  const { result, exitCode = '', parameters = [] } = node?.outputs ?? {};
  const readers: Readers = new Map<string, () => string | undefined>([
    ['status', () => span.phase],
    ['duration', () => secondsOf(run, span)],
    ['exitCode', () => exitCode],
    ['outputs.result', () => result],
  ]);
  for (const { name, value } of parameters) readers.set(`outputs.parameters.${name}`, () => value);
  for (const resource of ['cpu', 'memory']) {
    readers.set(`resourcesDuration.${resource}`, () => String(resourceSeconds(spent(), resource)));
  }
  return lazyVariables(readers);
}

function secondsOf({ now }: RunView, { phase, startedAt, finishedAt }: Span): string {
  const end = (isFinished(phase) ? parseTime(finishedAt) : undefined) ?? now;
  // A pod's end is told by its node's clock, which may be behind ours.
  return (Math.max(0, end - (parseTime(startedAt) ?? end)) / 1000).toFixed(6);
}

function resourceSeconds(nodes: Iterable<NodeStatus>, resource: string): number {
  return Iterator.from(nodes)
    .filter((node) => isWork(node) || isChunk(node))
    .reduce((sum, node) => sum + (node.resourcesDuration?.[resource] ?? 0), 0);
}
