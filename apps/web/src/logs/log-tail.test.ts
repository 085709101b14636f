import { expect, test } from 'vitest';
import { holds, LogTail, mostLines } from './log-tail.ts';

function tailOf(lines) {
  const tail = new LogTail();
  for (const line of lines) tail.add(line);
  return { isCut: tail.isCut, lines: tail.blocks.flatMap((block) => block.lines) };
}

test('a log shows what a terminal would', () => {
  expect(tailOf(['\u001B[31mred\u001B[0m', '10%\r100%', 'crlf\r', ''])).toEqual({
    isCut: false,
    lines: ['\u001B[31mred\u001B[0m', '100%', 'crlf', ''],
  });
});

test('a log keeps its end, within bounds of lines and of size', () => {
  const many = tailOf(Array.from({ length: 3 * mostLines }, (_, index) => String(index)));
  expect([many.isCut, many.lines.length, many.lines.at(-1)]).toEqual([true, 10_100, '29999']);
  const long = tailOf(Array(1000).fill('x'.repeat(100_000)));
  expect(long.isCut).toBe(true);
  expect(long.lines.join('').length).toBeLessThanOrEqual(4_000_000);
});

test('a log says that it is cut only if it is', () => {
  expect([mostLines, mostLines + 1].map((count) => tailOf(Array(count).fill('a')).isCut)).toEqual([false, true]);
  expect(tailOf(['x'.repeat(20_005)]).lines[0]).toMatch(/5 more characters/);
});

test('a search sees the text, and not the codes in it', () => {
  expect(['error: NO', '31m'].map((text) => holds('\u001B[31mERROR\u001B[0m: no rows', text))).toEqual([true, false]);
});
