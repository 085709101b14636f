import { hash } from 'node:crypto';
import {
  chunkOf,
  nodesOf,
  summarizeChunk,
  type Chunk,
  type ChunkSummary,
  type Nodes,
  type NodeStatus,
  type Workflow,
  type WorkflowStatus,
} from '@tiphys/core';
import { copy } from '../api/json.ts';

/** The chunks of the run under way. A key ends in a hash of the content, so all workflows can share them. */
const stored = new Map<string, Chunk>();
const wholes = new WeakMap<WorkflowStatus, Nodes>();

export function forgetChunks(): void {
  stored.clear();
}

export function saveChunk(number: number, chunk: Chunk): string {
  const key = `${number}-${hash('sha256', JSON.stringify(chunk)).slice(0, 32)}`;
  stored.set(key, copy(chunk));
  return key;
}

export function loadChunk(key: string): Chunk | undefined {
  const chunk = stored.get(key);
  return chunk && copy(chunk);
}

export function summariesOf(keys: readonly string[]): Map<string, ChunkSummary> {
  const found = new Map<string, ChunkSummary>();
  const wanted = [...keys];
  for (const key of wanted) {
    const chunk = stored.get(key);
    if (chunk) found.set(key, summarizeChunk(chunk));
    wanted.push(...(found.get(key)?.inner ?? []));
  }
  return found;
}

/** A stored workflow's nodes with those of its chunks in their place. The engine has no part in this. */
export function allNodesOf(status: WorkflowStatus | undefined): Nodes {
  if (stored.size === 0 || !status) return nodesOf(status);
  const nodes = wholes.get(status) ?? restored(nodesOf(status));
  wholes.set(status, nodes);
  return nodes;
}

/** As the server gives it. */
export function wholeOf(workflow: Workflow): Workflow {
  const { compressedNodes: _, ...status } = workflow.status ?? {};
  return stored.size > 0 ? { ...workflow, status: { ...status, nodes: allNodesOf(workflow.status) } } : workflow;
}

function restored(nodes: Nodes): Nodes {
  const chunkNode = Object.values(nodes).find(chunkOf);
  if (!chunkNode) return nodes;
  const chunk = stored.get(chunkOf(chunkNode)?.key ?? '');
  if (!chunk) throw new Error(`${chunkNode.name} names a chunk that was never saved`);
  const redirect = (ids: string[] | undefined, to: string[]): string[] | undefined =>
    ids?.flatMap((id) => (id === chunkNode.id ? to : id));
  const outer = Object.values(nodes)
    .filter((node) => node !== chunkNode)
    .map((node) => ({
      ...node,
      children: redirect(node.children, chunk.first),
      outboundNodes: redirect(node.outboundNodes, chunk.last),
    }));
  const inner = chunk.nodes.map((node): NodeStatus => {
    if (nodes[node.id]) throw new Error(`${node.name} is both in the status and in ${chunkNode.name}`);
    const isFollowed = chunkNode.children && chunk.last.includes(node.id);
    return isFollowed ? { ...node, children: [...(node.children ?? []), ...(chunkNode.children ?? [])] } : node;
  });
  return restored(Object.fromEntries([...outer, ...inner].map((node) => [node.id, node])));
}
