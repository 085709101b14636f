// A retry may name steps that have moved into chunks. Those come back into the status before it is planned.
import {
  chunkOf,
  chunkKeysAmong,
  limits,
  mayHoldMatch,
  MissingChunkError,
  nodeMatcher,
  nodesOf,
  SelectorError,
  identityOf,
  type Chunk,
  type ChunkReader,
  type NodeStatus,
  type RequestOptions,
  type Workflow,
} from '@tiphys/core';
import { withChunksRestored } from '../graph/chunks.ts';
import { Refusal } from './refusal.ts';

export interface SelectedChunks {
  /** By key: those of which a part is selected. */
  inPart: Map<string, Chunk>;
  /** The keys of those that run again whole, and need not come back. */
  whole: Set<string>;
  fault?: string;
}

/** Reads the chunks in which a retry selects any step. It rejects only if the database fails. */
export async function readSelectedChunks(
  workflow: Workflow,
  { restartSuccessful, nodeFieldSelector }: RequestOptions<'retry'>,
  open: () => Promise<ChunkReader>,
): Promise<SelectedChunks | undefined> {
  const keys = restartSuccessful && nodeFieldSelector ? keysOf(workflow) : [];
  if (keys.length === 0) return undefined;
  const selected: SelectedChunks = { inPart: new Map(), whole: new Set() };
  const [reader, owner] = [await open(), identityOf(workflow)];
  const summaries = await reader.summaries(owner, keys);
  let restored = 0;

  async function visit(key: string, matches: (node: NodeStatus) => boolean): Promise<void> {
    const summary = summaries.get(key);
    if (!summary) throw new MissingChunkError(key);
    for (const inner of summary.inner) await visit(inner, matches);
    const holdsSelected = summary.inner.some((inner) => selected.whole.has(inner) || selected.inPart.has(inner));
    if (!holdsSelected && !mayHoldMatch(summary, nodeFieldSelector)) return;
    const chunk = await reader.load(owner, key);
    if (!chunk) throw new MissingChunkError(key);
    const ids = new Set(chunk.nodes.filter(matches).map(({ id }) => id));
    if (chunk.first.every((id) => ids.has(id))) return void selected.whole.add(key);
    if (ids.size === 0 && !holdsSelected) return;
    selected.inPart.set(key, chunk);
    if ((restored += chunk.nodes.length) <= limits.restoredNodes) return;
    throw new Refusal(
      `the nodeFieldSelector would bring more than ${limits.restoredNodes} nodes back from the database. Choose fewer steps, or the whole loop.`,
    );
  }

  try {
    const matches = matcherWithChunks(nodeMatcher(nodeFieldSelector), selected);
    for (const key of keys) await visit(key, matches);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof MissingChunkError || error instanceof SelectorError))
      throw error;
    selected.fault = error.message;
  }
  return selected;
}

function keysOf({ status }: Workflow): string[] {
  return chunkKeysAmong(Object.values(nodesOf(status)));
}

/** A chunk node matches if all that it stands for does. */
export function matcherWithChunks(
  matches: (node: NodeStatus) => boolean,
  selected: SelectedChunks | undefined,
): (node: NodeStatus) => boolean {
  return (node) => {
    const key = chunkOf(node)?.key;
    return key === undefined ? matches(node) : selected?.whole.has(key) === true;
  };
}

/** Throws `Refusal`. */
export function withSelectedChunks(workflow: Workflow, selected: SelectedChunks | undefined): Workflow {
  if (selected?.fault) throw new Refusal(selected.fault);
  if (!selected && keysOf(workflow).length > 0)
    throw new Refusal('steps that have succeeded are in the database, which cannot be read from here. The web UI can.');
  if (!selected) return workflow;
  const nodes = withChunksRestored(new Map(Object.entries(nodesOf(workflow.status))), selected.inPart);
  return { ...workflow, status: { ...workflow.status, nodes: Object.fromEntries(nodes), compressedNodes: undefined } };
}
