import { nodesOf, type Chunk, type Workflow } from '@tiphys/core';
import { withChunksRestored } from './chunks.ts';
import { rollUp } from './rollup.ts';

/** The workflow with the nodes of these chunks in plain `status.nodes`. With all, it is as if it had never had any. */
export function withChunks(workflow: Workflow, chunks: ReadonlyMap<string, Chunk>): Workflow {
  const { compressedNodes: _, ...status } = workflow.status ?? {};
  const { nodes } = rollUp(withChunksRestored(new Map(Object.entries(nodesOf(workflow.status))), chunks));
  return { ...workflow, status: { ...status, nodes } };
}
