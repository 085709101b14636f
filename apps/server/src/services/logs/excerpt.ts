import type { PodLogOptions } from '@tiphys/api';

/** The most that is held in order to find a log's last lines. */
const longestTail = 16 * 1024 * 1024;

/** Does for an archived log what the kubelet does for a live one. */
export async function* excerpt(
  lines: AsyncIterable<string>,
  { tailLines, limitBytes = Infinity }: PodLogOptions,
): AsyncGenerator<string> {
  let left = limitBytes;
  for await (const line of tailLines === undefined ? lines : await tail(lines, tailLines)) {
    const size = Buffer.byteLength(line);
    yield size > left ? Buffer.from(line).toString('utf8', 0, left) : line;
    left -= size + 1;
    if (left <= 0) return;
  }
}

async function tail(lines: AsyncIterable<string>, count: number): Promise<Iterable<string>> {
  const kept = new Map<number, string>();
  let [first, next, size] = [0, 0, 0];
  for await (const line of lines) {
    kept.set(next++, line);
    size += line.length + 1;
    while (kept.size > Math.max(count, 0) || size > longestTail) {
      size -= (kept.get(first)?.length ?? 0) + 1;
      kept.delete(first++);
    }
  }
  return kept.values();
}
