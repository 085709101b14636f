import { createReadStream } from 'node:fs';
import { expect, test } from 'vitest';
import { attach, capture } from './processes.js';

test('a failure carries the exit code and what the program said', async () => {
  await expect(capture('sh', ['-c', 'echo why >&2; exit 3'])).rejects.toThrow('sh ended with exit code 3:\nwhy');
});

test('a program that stops reading its input is judged by its exit code', async () => {
  expect(await capture('head', ['-c', '2'], { input: 'x'.repeat(10_000_000) })).toBe('xx');
});

test('input that cannot be read fails the call', async () => {
  await expect(capture('cat', [], { input: createReadStream('/no/such/file') })).rejects.toThrow('/no/such/file');
});

test("a signal gives the shell's exit code", async () => {
  expect(await attach('sh', ['-c', 'kill -TERM $$'])).toBe(143);
});
