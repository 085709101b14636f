import type { Chunks } from '../content.ts';

export const mebibyte = 1024 * 1024;
/** What S3 and OSS allow. */
const mostParts = 10_000;

export interface Part {
  /** Counted from 1. */
  number: number;
  /** Overwritten once as many further parts have been asked for as there are buffers. */
  bytes: Buffer;
  isLast: boolean;
}

export interface PartOptions {
  /** Raised where the content would take too many parts. */
  partBytes?: number;
  buffers?: number;
}

/**
 * Cuts content into parts that can each be sent again. There is always at least one. All but the last have one size,
 * as Cloudflare R2 demands.
 */
export async function* partsOf(content: Chunks, options: PartOptions = {}): AsyncIterable<Part> {
  const { partBytes = 8 * mebibyte, buffers = 1 } = options;
  // Untouched pages cost no memory, so a small object does not pay for a whole part.
  let buffer = Buffer.allocUnsafeSlow(partBytes);
  const used: Buffer<ArrayBuffer>[] = [];
  let filled = 0;
  let number = 1;
  let isSized = false;
  for await (const chunk of content) {
    for (let offset = 0; offset < chunk.length;) {
      if (filled === buffer.length && !isSized) {
        // Asked this late because it may walk a folder.
        const needed = Math.ceil(((await content.mostBytes?.()) ?? 0) / mostParts / mebibyte) * mebibyte;
        if (needed > filled) buffer = Buffer.concat([buffer], needed);
        isSized = true;
      }
      if (filled === buffer.length) {
        yield { number: number++, bytes: buffer, isLast: false };
        used.push(buffer);
        buffer = (used.length === buffers && used.shift()) || Buffer.allocUnsafeSlow(buffer.length);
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
