import {
  chunkKeysAmong,
  DatabaseError,
  identityOf,
  isFinished,
  MissingChunkError,
  nodesOf,
  withInnerKeys,
  type ChunkSummary,
  type Workflow,
} from '@tiphys/core';
import type { ControllerOptions } from '../options.ts';
import type { Persistence } from './ports.ts';

export async function openChunks({ databases }: Pick<ControllerOptions, 'databases'>): Promise<Persistence['chunks']> {
  if (!databases) throw new DatabaseError('No database is configured.');
  return (await databases.persistence()).chunks;
}

/** What an engine must know of the workflow's chunks. Throws `MissingChunkError` for one that has yet to end. */
export async function readChunkSummaries(
  options: ControllerOptions,
  stored: Workflow,
): Promise<Map<string, ChunkSummary> | undefined> {
  const keys = chunkKeysAmong(Object.values(nodesOf(stored.status)));
  if (keys.length === 0) return undefined;
  const identity = identityOf(stored);
  const chunks = options.config().persistence && (await openChunks(options));
  const summaries = (await chunks?.summaries(identity, keys)) ?? new Map<string, ChunkSummary>();
  const missing = [...withInnerKeys(keys, summaries)].find((key) => !summaries.has(key));
  if (missing && !isFinished(stored.status?.phase)) throw new MissingChunkError(missing);
  await chunks?.claim(identity, [...summaries.keys()], options.clock.now());
  return summaries;
}
