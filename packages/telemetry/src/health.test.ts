import { channel } from 'node:diagnostics_channel';
import { KubeError, resources, silentLogger as logger, WatchCache, WorkQueue } from '@tiphys/kube';
import { manualClock } from '@tiphys/kube/testing';
import { expect, onTestFinished, test } from 'vitest';
import { Health, stuckAfterMs } from './health.ts';

const minute = 60_000;
const never = () => new Promise(() => {});

function setUp() {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const clock = manualClock();
  return {
    health: new Health(clock, 5 * minute, stop.signal),
    /** Time passes, in which other requests get this status. */
    pass: async (minutes, status = 200) => {
      for (let passed = 0; passed < minutes; passed++) {
        await clock.advance(minute);
        channel('tiphys:request').publish({ status });
      }
    },
    queue: (work, signal = stop.signal) => {
      const queue = new WorkQueue({ name: 'q', concurrency: 1, work, clock, logger });
      void queue.run(signal);
      queue.add('a');
      return queue;
    },
    watch: (client, options = {}) => {
      void new WatchCache({ client, resource: resources.pods, clock, logger, ...options }).run(stop.signal);
    },
  };
}

const failing = (code) => ({ list: () => Promise.reject(new KubeError({ code, message: 'no' })) });
/** Each watch opens, and says nothing until it is given up. */
const quiet = {
  list: async () => ({ items: [], metadata: { resourceVersion: '1' } }),
  async *watch(_resource, { onOpen, signal }) {
    onOpen();
    yield await new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  },
};

test('a pass that never ends is stuck, and so are the keys behind it', async () => {
  const { health, pass, queue } = setUp();
  queue(never).add('b');
  await pass(4);
  expect(health.stuck()).toEqual([]);
  await pass(2);
  expect(health.stuck()).toEqual([
    'the queue "q" has been working on one key for 360 s',
    'the queue "q" has started none of its waiting keys for 360 s',
  ]);
});

test('a key that keeps failing, a stopped queue and a quiet watch are not', async () => {
  const { health, pass, queue, watch } = setUp();
  const stopped = new AbortController();
  queue(() => Promise.reject(new Error('no')));
  queue(never, stopped.signal);
  watch(quiet);
  await pass(1);
  stopped.abort();
  await pass(10);
  expect([health.stuck(), health.unready()]).toEqual([[], []]);
});

test.each([
  ['hangs', { list: never }],
  ['cannot connect', failing(0)],
])('a watch that %s while other requests are answered is stuck', async (_, client) => {
  const { health, pass, watch } = setUp();
  watch(client);
  await pass(6);
  expect(health.stuck()).toEqual(['the watch of pods has had no answer for 360 s']);
});

test('a watch that is refused makes the process unready, unless it is optional', async () => {
  const { health, pass, watch } = setUp();
  watch(failing(403));
  watch(failing(403), { resource: resources.namespaces, optional: true });
  await pass(10);
  expect([health.stuck(), health.unready()]).toEqual([[], ['the watch of pods fails: no']]);
});

test.each([0, 503])('nothing is stuck while requests get %i, nor just afterwards', async (status) => {
  const { health, pass, queue, watch } = setUp();
  await pass(10);
  queue(never);
  watch(failing(0));
  for (let minutes = 0; minutes < 24; minutes++) {
    await pass(1, minutes < 20 ? status : 200);
    expect(health.stuck()).toEqual([]);
  }
  await pass(2);
  expect(health.stuck()).toHaveLength(2);
});

test('HEALTHZ_AGE is a duration', () => {
  expect([stuckAfterMs({}), stuckAfterMs({ HEALTHZ_AGE: '10m' })]).toEqual([5 * minute, 10 * minute]);
  expect(() => stuckAfterMs({ HEALTHZ_AGE: 'soon' })).toThrow('HEALTHZ_AGE: invalid duration "soon"');
});
