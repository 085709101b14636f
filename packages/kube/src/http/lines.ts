import type { Readable } from 'node:stream';

/** The lines of a stream. Unlike readline it splits at line feeds only, and reads no further ahead than its consumer. */
export async function* linesOf(stream: Readable): AsyncGenerator<string> {
  let unfinished = '';
  for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
  if (unfinished) yield unfinished;
}
