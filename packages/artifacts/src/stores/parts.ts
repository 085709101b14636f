import type { Chunks } from '../store.ts';

const firstPartBytes = 8 * 1024 * 1024;
/** S3 allows 10,000 parts. Doubling their size this often lets an object of unknown size reach terabytes. */
const partsPerDoubling = 1000;

export interface Part {
  /** Counted from 1. */
  number: number;
  /** Overwritten once the next part is asked for. */
  bytes: Buffer;
  isLast: boolean;
}

/** Cuts content into parts that can each be sent again, in the memory of one. There is always at least one. */
export async function* partsOf(content: Chunks, partBytes = firstPartBytes): AsyncIterable<Part> {
  // Untouched pages cost no memory, so a small object does not pay for a whole part.
  let buffer = Buffer.allocUnsafeSlow(partBytes);
  let filled = 0;
  let number = 1;
  for await (const chunk of content) {
    for (let offset = 0; offset < chunk.length;) {
      if (filled === buffer.length) {
        yield { number, bytes: buffer, isLast: false };
        if (number++ % partsPerDoubling === 0) buffer = Buffer.allocUnsafeSlow(buffer.length * 2);
        filled = 0;
      }
      const piece = chunk.subarray(offset, offset + buffer.length - filled);
      buffer.set(piece, filled);
      filled += piece.length;
      offset += piece.length;
    }
  }
  yield { number, bytes: buffer.subarray(0, filled), isLast: true };
}
