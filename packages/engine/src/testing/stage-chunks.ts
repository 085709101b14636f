import { hash } from 'node:crypto';
import { cloneJson, summarizeChunk, type Chunk, type ChunkSummary, type Workflow } from '@tiphys/core';
import { withChunks } from '../graph/whole.ts';
import { readSelectedChunks, type SelectedChunks } from '../requests/selected-chunks.ts';

/** The table of chunks. */
export class StageChunks {
  readonly all = new Map<string, ChunkSummary>();
  selected: SelectedChunks | undefined;
  readonly #rows = new Map<string, Chunk>();

  save(number: number, chunk: Chunk): string {
    const key = `${number}-${hash('md5', JSON.stringify(chunk))}`;
    this.#rows.set(key, cloneJson(chunk));
    this.all.set(key, summarizeChunk(chunk));
    return key;
  }

  get(key: string): Chunk | undefined {
    return cloneJson(this.#rows.get(key));
  }

  whole(workflow: Workflow): any {
    return cloneJson(withChunks(workflow, this.#rows));
  }

  /** Reads what the next retry needs. */
  async select(workflow: Workflow, options: object): Promise<void> {
    const reader = { load: async (_: unknown, key: string) => this.get(key), summaries: async () => this.all };
    this.selected = await readSelectedChunks(workflow, options, async () => reader);
  }
}
