import { setImmediate as settled } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { SharedReads } from './shared-reads.ts';

function stage() {
  const reads = new SharedReads();
  const calls: PromiseWithResolvers<string>[] = [];
  const read = (key = 'key') =>
    reads.read(key, () => {
      const call = Promise.withResolvers<string>();
      calls.push(call);
      return call.promise;
    });
  return { calls, read };
}

test('those who ask during a call share the next one', async () => {
  const { calls, read } = stage();
  const answers = Promise.all([read(), read(), read()]);
  expect(calls).toHaveLength(1);
  calls[0]?.resolve('old');
  await settled();
  const late = read();
  calls[1]?.resolve('new');
  expect(await answers).toEqual(['old', 'new', 'new']);
  await settled();
  calls[2]?.resolve('newer');
  expect(await late).toBe('newer');
  expect(calls).toHaveLength(3);
});

test('a failure reaches only those who shared that call', async () => {
  const { calls, read } = stage();
  const [first, second] = [read(), read()];
  calls[0]?.reject(new Error('refused'));
  await expect(first).rejects.toThrow('refused');
  await settled();
  calls[1]?.resolve('value');
  expect(await second).toBe('value');
});

test('nothing is remembered, and no key waits for another', async () => {
  const { calls, read } = stage();
  const first = read();
  void read('other');
  expect(calls).toHaveLength(2);
  calls[0]?.resolve('value');
  await first;
  void read();
  expect(calls).toHaveLength(3);
});
