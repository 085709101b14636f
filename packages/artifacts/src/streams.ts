import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Chunks } from './content.ts';

export async function writeChunks(path: string, content: Chunks, signal?: AbortSignal): Promise<void> {
  await pipeline(content, createWriteStream(path), { signal });
}

export interface Peeked {
  /** At least as many bytes as were asked for, unless the content is shorter. */
  head: Buffer;
  /** All of the content, the head included. Ending it early ends the source. */
  content: AsyncIterableIterator<Uint8Array>;
}

export async function peek(source: Chunks, bytes: number): Promise<Peeked> {
  const iterator = source[Symbol.asyncIterator]();
  const seen: Uint8Array[] = [];
  for (let length = 0; length < bytes;) {
    const { done, value } = await iterator.next();
    if (done) break;
    seen.push(value);
    length += value.length;
  }
  // Not a generator: one that has not started would ignore `return`, and leave the source open.
  const content: Peeked['content'] = {
    [Symbol.asyncIterator]: () => content,
    async next() {
      const value = seen.shift();
      return value ? { value } : iterator.next();
    },
    async return() {
      await iterator.return?.();
      return { done: true, value: undefined };
    },
  };
  return { head: Buffer.concat(seen), content };
}

/** Closes content that is not wanted. Returns whether it had any bytes. */
export async function discard(source: Chunks): Promise<boolean> {
  const { head, content } = await peek(source, 1);
  await content.return?.();
  return head.length > 0;
}

/** Fails with `tooMuch()` as soon as the content passes `maxBytes`. */
export async function* capped(content: Chunks, maxBytes: number, tooMuch: () => Error): Chunks {
  let bytes = 0;
  for await (const chunk of content) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw tooMuch();
    yield chunk;
  }
}
