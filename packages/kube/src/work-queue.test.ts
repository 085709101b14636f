import { expect, onTestFinished, test } from 'vitest';
import { systemClock } from './clock.ts';
import { KubeError } from './errors.ts';
import { silentLogger } from './logger.ts';
import { manualClock } from './testing/index.ts';
import { WorkQueue } from './work-queue.ts';

/** Each pass takes `passMs`, and is noted as `key@time`. */
function start({ concurrency = 1, passMs = 0, fail = (_key) => undefined, clock = manualClock() } = {}) {
  const passes = [];
  async function work(key) {
    passes.push(`${key}@${clock.monotonic()}`);
    if (passMs) await clock.sleep(passMs);
    const error = fail(key);
    if (error) throw error;
  }
  const backoff = { firstMs: 100, longestMs: 400 };
  const queue = new WorkQueue({ name: 'test', concurrency, work, backoff, clock, logger: silentLogger });
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  return { queue, clock, passes, stop, stopped: queue.run(stop.signal) };
}

test('works on a key at once, and once however often it was added', async () => {
  const { queue, clock, passes } = start();
  for (const key of ['a', 'b', 'a', 'a']) queue.add(key);
  await clock.advance(0);
  expect(passes).toEqual(['a@0', 'b@0']);
});

test('a key added during its pass gets one more, after it and behind those that wait', async () => {
  const { queue, clock, passes } = start({ passMs: 10 });
  queue.add('busy');
  await clock.advance(5);
  for (const key of ['busy', 'other', 'busy']) queue.add(key);
  await clock.advance(100);
  expect(passes).toEqual(['busy@0', 'other@10', 'busy@20']);
});

test('keeps to its concurrency, and never gives one key to two workers', async () => {
  const { queue, clock, passes } = start({ concurrency: 2, passMs: 10 });
  queue.add('a');
  await clock.advance(1);
  for (const key of ['a', 'b', 'c']) queue.add(key);
  await clock.advance(4);
  expect(queue.stats()).toMatchObject({ active: 2, depth: 1, longestActiveMs: 5 });
  await clock.advance(100);
  expect(passes).toEqual(['a@0', 'b@1', 'c@10', 'a@11']);
});

test('the earliest time wins, and an immediate pass does not use it up', async () => {
  const { queue, clock, passes } = start();
  for (const delay of [500, 200, 300]) queue.addAfter('a', delay);
  queue.add('a');
  await clock.advance(1000);
  expect(passes).toEqual(['a@0', 'a@200']);
});

test('backs off a failing key alone, up to a limit, and starts afresh after a success', async () => {
  let failuresLeft = 4;
  const { queue, clock, passes } = start({ fail: (key) => key === 'bad' && failuresLeft-- > 0 && new Error('no') });
  queue.add('bad');
  queue.addAfter('good', 150);
  await clock.advance(2000);
  expect(passes.splice(0)).toEqual(['bad@0', 'bad@100', 'good@150', 'bad@300', 'bad@700', 'bad@1100']);

  failuresLeft = 1;
  queue.add('bad');
  await clock.advance(1000);
  expect(passes).toEqual(['bad@2000', 'bad@2100']);
  expect(queue.stats()).toMatchObject({ failing: 0, delayed: 0 });
});

test('stays away as long as the server asks', async () => {
  const errors = [new KubeError({ code: 429, message: 'busy', details: { retryAfterSeconds: 3 } })];
  const { queue, clock, passes } = start({ fail: () => errors.pop() });
  queue.add('a');
  await clock.advance(5000);
  expect(passes).toEqual(['a@0', 'a@3000']);
});

test('forgets the timer of a key that is gone', async () => {
  const { queue, clock, passes } = start();
  queue.addAfter('a', 100);
  queue.forget('a');
  await clock.advance(1000);
  expect(passes).toEqual([]);
});

test('when stopped it lets the pass under way end, starts no other and leaves no timer', async () => {
  const { queue, clock, passes, stop, stopped } = start({ passMs: 10 });
  queue.add('a');
  queue.add('b');
  queue.addAfter('c', 5000);
  await clock.advance(1);
  stop.abort();
  const stoppedAt = stopped.then(() => clock.monotonic());
  queue.addAfter('d', 5000);
  await clock.advance(100);
  expect(await stoppedAt).toBe(10);
  expect(passes).toEqual(['a@0']);
  expect(clock.pendingTimers).toBe(0);
});

test('a key that keeps adding itself does not starve the event loop', async () => {
  const work = async (key) => queue.add(key);
  const queue = new WorkQueue({ name: 'test', concurrency: 4, work, clock: systemClock, logger: silentLogger });
  queue.add('again');
  await expect(queue.run(AbortSignal.timeout(20))).resolves.toBeUndefined();
});

test('rests after a pass that held the event loop, and only then', async () => {
  const manual = manualClock();
  let heldMs = 0;
  const clock = { ...manual, monotonic: () => manual.monotonic() + heldMs };
  const { queue, passes } = start({ clock, fail: (key) => void (heldMs += key === 'slow' ? 1000 : 0) });
  for (const key of ['a', 'slow', 'b', 'c']) queue.add(key);
  await manual.advance(50);
  expect(passes).toEqual(['a@0', 'slow@0', 'b@1050', 'c@1050']);
});
