import type { Readable } from 'node:stream';

/**
 * The lines of a stream. Unlike readline it splits at line feeds only, and reads no further ahead than its consumer.
 * A line comes in parts once more than `longest` characters of it have been read.
 */
export async function* linesOf(stream: Readable, longest = Infinity): AsyncGenerator<string> {
  let unfinished = '';
  for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = (lines.at(-1)?.length ?? 0) > longest ? '' : (lines.pop() ?? '');
    yield* lines;
  }
  if (unfinished) yield unfinished;
}
