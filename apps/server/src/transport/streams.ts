import { once } from 'node:events';
import type { Writable } from 'node:stream';

/** Writes no faster than the reader reads, so a slow reader holds up the source and costs no memory. */
export async function send(sink: Writable, chunk: string | Uint8Array, closed: AbortSignal): Promise<void> {
  closed.throwIfAborted();
  if (!sink.write(chunk)) await once(sink, 'drain', { signal: closed });
}
