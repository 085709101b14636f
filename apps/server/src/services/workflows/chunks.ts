// The nodes that a large workflow has in the database. Each function takes a workflow that the caller has been allowed to read.
import {
  chunksAmong,
  hashIn,
  identityOf,
  limits,
  MissingChunkError,
  type Chunk,
  type ChunkReader,
  type ChunkReference,
  type ChunkSummary,
  type Workflow,
} from '@tiphys/core';
import { withChunks } from '@tiphys/engine';
import { ApiError } from '../../errors.ts';
import type { Call } from '../../operation.ts';
import type { FieldFilter } from '../fields.ts';
import { withNodes } from './find.ts';

/** On a workflow that is sent with chunk nodes in the place of some of its nodes. */
const inDatabase = 'NodesInDatabase';

export async function chunkReader({ installation }: Call): Promise<ChunkReader> {
  return (await installation.databases.persistence()).chunks;
}

/** The workflow must have plain nodes. */
export function chunksOf({ status }: Workflow): ChunkReference[] {
  return chunksAmong(Object.values(status?.nodes ?? {}));
}

/** The chunks of one workflow, with all that lie inside them. */
export class StoredChunks {
  readonly summaries: ReadonlyMap<string, ChunkSummary>;
  readonly #reader: ChunkReader;
  readonly #workflow: Workflow;

  private constructor(reader: ChunkReader, workflow: Workflow, summaries: ReadonlyMap<string, ChunkSummary>) {
    this.#reader = reader;
    this.#workflow = workflow;
    this.summaries = summaries;
  }

  static async open(workflow: Workflow, keys: readonly string[], call: Call): Promise<StoredChunks> {
    const reader = await chunkReader(call);
    return new StoredChunks(reader, workflow, await reader.summaries(identityOf(workflow), keys));
  }

  async load(key: string): Promise<Chunk> {
    const chunk = await this.#reader.load(identityOf(this.#workflow), key);
    if (!chunk)
      throw new ApiError('NotFound', `The workflow cannot be read whole: ${new MissingChunkError(key).message}`);
    return chunk;
  }

  /** The workflow with the nodes of these chunks in place. */
  async restore(keys: Iterable<string>): Promise<Workflow> {
    const chunks = new Map<string, Chunk>();
    for (const key of keys) chunks.set(key, await this.load(key));
    return withChunks(this.#workflow, chunks);
  }
}

/** Dropping the field `status.chunks`, which no workflow has, asks for the chunk nodes and not for what they stand for. */
export async function withWantedNodes(workflow: Workflow, fields: FieldFilter, call: Call): Promise<Workflow> {
  if (!fields.wants('status', 'nodes')) return workflow;
  return fields.drops('status', 'chunks') ? withNodes(workflow) : withAllNodes(workflow, call);
}

/** With all its nodes if they fit in a message. Otherwise it keeps its chunk nodes, and a condition says so. */
export async function withAllNodes(stored: Workflow, call: Call): Promise<Workflow> {
  const workflow = withNodes(stored);
  const references = chunksOf(workflow);
  if (references.length === 0) return workflow;
  const bytes = references.reduce(
    (sum, each) => sum + each.bytes,
    Buffer.byteLength(JSON.stringify(workflow.status?.nodes)),
  );
  if (bytes > limits.nodesMemoryBytes || !call.installation.config.persistence) return withChunksNoted(workflow);
  const chunks = await StoredChunks.open(
    workflow,
    references.map(({ key }) => key),
    call,
  );
  return withChunksNoted(await chunks.restore(chunks.summaries.keys()));
}

/** The workflow must have plain nodes. */
export function withChunksNoted(workflow: Workflow): Workflow {
  const count = chunksOf(workflow).reduce((sum, { nodes }) => sum + nodes, 0);
  if (count === 0) return workflow;
  const { namespace, name } = workflow.metadata;
  const message = `${count} nodes of steps that have succeeded are in the database, and not in this message. See them in the web UI, or with GET /api/v1/workflows/${namespace}/${name}/nodes.`;
  const conditions = [...(workflow.status?.conditions ?? []), { type: inDatabase, status: 'True', message }];
  return { ...workflow, status: { ...workflow.status, conditions } };
}

/** With at least the node whose ID, or whose pod's name, this is. */
export async function withNodeOf(stored: Workflow, idOrPod: string, call: Call): Promise<Workflow> {
  const workflow = withNodes(stored);
  const keys = chunksOf(workflow).map(({ key }) => key);
  const hash = hashIn(idOrPod);
  if (keys.length === 0 || hash === undefined || !call.installation.config.persistence) return workflow;
  const chunks = await StoredChunks.open(workflow, keys, call);
  const all = [...chunks.summaries];
  const needed = new Set(all.flatMap(([key, { ids }]) => (ids.includes(hash) ? key : [])));
  for (const key of needed) for (const [outer, { inner }] of all) if (inner.includes(key)) needed.add(outer);
  return chunks.restore(needed);
}

/** Only its node says where a step's log was archived. */
export function withNodesForLogs(workflow: Workflow, podName: string | undefined, call: Call): Promise<Workflow> {
  return podName ? withNodeOf(workflow, podName, call) : withAllNodes(workflow, call);
}
