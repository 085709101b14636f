// Pages of a workflow's nodes: first those of its status by ID, then those of each chunk, oldest chunk first. A node that
// moves into a chunk meanwhile therefore comes again, and is never missed.
import type { NodePage } from '@tiphys/api';
import {
  chunkNumber,
  isChunk,
  mayHoldMatch,
  nodeMatcher,
  SelectorError,
  withInnerKeys,
  type NodeStatus,
  type Workflow,
} from '@tiphys/core';
import { invalid } from '../../errors.ts';
import type { Call } from '../../operation.ts';
import { chunksOf, StoredChunks } from './chunks.ts';
import { withNodes } from './find.ts';

const usualLimit = 500;
const largestLimit = 10_000;
/** A page ends after so many nodes have been looked at, or so much has been found, even if it is not full. */
const mostRead = 100_000;
const mostBytes = 16 * 1024 * 1024;

type Query = Partial<Record<'nodeFieldSelector' | 'search' | 'chunk' | 'limit' | 'continue', string>>;

/** What has been given: the status up to an ID, or the chunks before one and so many of its nodes. */
type Position = { afterId: string } | { chunk: number; offset: number };

export async function nodePage(stored: Workflow, query: Query, call: Call): Promise<NodePage> {
  const workflow = withNodes(stored);
  const { offloadNodeStatusVersion, compressedNodes } = workflow.status ?? {};
  if (offloadNodeStatusVersion ?? compressedNodes) throw invalid("The workflow's nodes cannot be read.");
  const matches = matcherOf(query);
  const limit = limitOf(query);
  const page: NodePage = { items: [] };
  let [read, bytes] = [0, 0];
  for await (const { node, next } of nodesFrom(workflow, positionOf(query), query, call)) {
    if (matches(node) && page.items.push(node)) bytes += JSON.stringify(node).length;
    if (page.items.length >= limit || ++read >= mostRead || bytes >= mostBytes)
      return { ...page, continue: 'afterId' in next ? `id:${next.afterId}` : `chunk:${next.chunk}:${next.offset}` };
  }
  return page;
}

async function* nodesFrom(
  workflow: Workflow,
  from: Position,
  { chunk: only, nodeFieldSelector }: Query,
  call: Call,
): AsyncGenerator<{ node: NodeStatus; next: Position }> {
  if ('afterId' in from && !only) {
    const nodes = Object.entries(workflow.status?.nodes ?? {}).filter(([id, node]) => node && id > from.afterId);
    for (const [id, node] of nodes.sort(([a], [b]) => (a < b ? -1 : 1))) yield { node, next: { afterId: id } };
  }
  const keys = chunksOf(workflow).map(({ key }) => key);
  if (keys.length === 0) return;
  const chunks = await StoredChunks.open(workflow, keys, call);
  // One that the database lacks is among them, so that reading it fails.
  const wanted = withInnerKeys(only ? [only] : keys, chunks.summaries);
  if (only && !chunks.summaries.has(only)) throw invalid(`The workflow has no chunk "${only}".`);

  const start = 'chunk' in from ? from : { chunk: 0, offset: 0 };
  for (const key of [...wanted].sort((a, b) => chunkNumber(a) - chunkNumber(b))) {
    const [number, summary] = [chunkNumber(key), chunks.summaries.get(key)];
    if (number < start.chunk || (summary && !mayHoldMatch(summary, nodeFieldSelector))) continue;
    call.signal.throwIfAborted();
    for (const [index, node] of (await chunks.load(key)).nodes.entries())
      if (number > start.chunk || index >= start.offset) yield { node, next: { chunk: number, offset: index + 1 } };
  }
}

function matcherOf({ nodeFieldSelector, search = '' }: Query): (node: NodeStatus) => boolean {
  try {
    const matches = nodeMatcher(nodeFieldSelector);
    const holdsText = (text = ''): boolean => text.toLowerCase().includes(search.toLowerCase());
    return (node) => !isChunk(node) && matches(node) && (holdsText(node.name) || holdsText(node.displayName));
  } catch (error) {
    throw error instanceof SelectorError ? invalid(error.message) : error;
  }
}

function limitOf({ limit = String(usualLimit) }: Query): number {
  if (/^\d{1,9}$/.test(limit) && Number(limit) >= 1 && Number(limit) <= largestLimit) return Number(limit);
  throw invalid(`limit must be a whole number from 1 to ${largestLimit}.`);
}

function positionOf({ continue: token }: Query): Position {
  if (!token) return { afterId: '' };
  const [, afterId, chunk, offset] = /^(?:id:(.*)|chunk:(\d+):(\d+))$/s.exec(token) ?? [];
  if (afterId !== undefined) return { afterId };
  if (chunk !== undefined) return { chunk: Number(chunk), offset: Number(offset) };
  throw invalid('continue must be the value that the page before gave.');
}
