import { isChunk, isFailure, isFinished, type NodeStatus, type WorkflowSpec } from '@tiphys/core';
import type { Region } from '../graph/chunks.ts';
import { isWithin, membersOf, plainName } from '../graph/edges.ts';
import { referencesUnder } from '../scope/result-readers.ts';
import type { Context } from './contract.ts';
import { isCollected, withStrategy } from './memo-artifacts.ts';

/** Whether nothing will need these nodes again, unless a retry names one or changes what they rest on. */
export function isChunkable(run: Context, { nodes }: Region): boolean {
  const failed: NodeStatus[] = [];
  for (const node of nodes) {
    if (!isChunk(node) && mustStay(run, node)) return false;
    if (isFailure(node.phase)) failed.push(node);
  }
  if (failed.length === 0) return true;
  // A retry runs no attempt again that another has followed.
  const retried = [...nodes].filter(({ type }) => type === 'Retry');
  const followed = retried.flatMap((node) => membersOf(run.nodes.byId, node).slice(0, -1)).map(plainName);
  return !readsFailures(run) && failed.every(({ name }) => followed.some((attempt) => isWithin(name, attempt)));
}

/** A retry starts daemons again and works out the global outputs anew, and artifact GC marks what it has deleted. */
function mustStay(
  run: Context,
  { phase, podIP, outputs: { parameters = [], artifacts = [] } = {} }: NodeStatus,
): boolean {
  return (
    !isFinished(phase) ||
    podIP !== undefined ||
    parameters.some(({ globalName }) => globalName) ||
    artifacts.some((artifact) => artifact.globalName || isCollected(withStrategy(run, artifact)))
  );
}

const known = new WeakMap<WorkflowSpec | object, boolean>();

function readsFailures({ spec, status }: Context): boolean {
  const version = status.storedTemplates ?? spec;
  const reads =
    known.get(version) ??
    referencesUnder([spec, status.storedTemplates], 'workflow').some(({ name }) =>
      /^workflow(\.failures)?$/.test(name),
    );
  known.set(version, reads);
  return reads;
}
