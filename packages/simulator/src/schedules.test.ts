import { annotations, formatTime, isFinished } from '@tiphys/core';
import { createClock, resources, silentLogger } from '@tiphys/kube';
import { runController } from '@tiphys/reconcile';
import { expect, test } from 'vitest';
import { SimulatedClient } from './api/client.ts';
import { unreachable } from './api/failures.ts';
import { ApiServer } from './api/server.ts';
import { Random } from './random.ts';
import { Timeline } from './timeline.ts';

const minute = 60_000;
const ref = { namespace: 'ns', name: 'job' };

/** A schedule of one slot a minute, whose controller crashes, loses calls and replies, and is down from minute 2 to 12. */
async function run(seed, spec, act = (_server, _timeline, _start) => {}) {
  const timeline = new Timeline();
  const random = new Random(seed);
  const now = () => timeline.now;
  const start = Math.ceil(now() / minute) * minute;
  const server = new ApiServer(now);
  let life;
  function restart() {
    const own = (life = new AbortController());
    const after = (ms, fire) => timeline.after(ms, () => own.signal.aborted || fire());
    const later = (ms) => new Promise((resolve) => after(ms, resolve));
    const link = {
      name: 'controller',
      carry: () => later(random.pick([1, 1, 5, 800])),
      async call({ verb }, perform) {
        await later(2);
        if (random.chance(0.03)) throw unreachable();
        const result = perform();
        if (verb !== 'read' && random.chance(0.02)) {
          own.abort();
          timeline.after(500, () => life === own && restart());
        }
        await later(2);
        if (random.chance(0.03)) throw unreachable();
        return result;
      },
    };
    const options = {
      client: new SimulatedClient(server, link),
      clock: createClock({ now, monotonic: now, random: () => random.next(), after }),
      logger: silentLogger,
      runtime: { executorImage: '', architecture: '', launchers: {} },
      config: () => ({ workflowEvents: { enabled: false }, nodeEvents: { enabled: false } }),
      controllerNamespace: 'system',
      agentImage: '',
      pluginsEnabled: false,
    };
    void runController(options, own.signal);
  }
  const at = (minutes, then) => timeline.after(start + minutes * minute - now(), then);
  const workflowSpec = { entrypoint: 'main', templates: [{ name: 'main', suspend: { duration: '5s' } }] };
  const cron = { schedules: ['* * * * *'], successfulJobsHistoryLimit: 0, workflowSpec, ...spec };
  const seen = { slots: [], mostActive: 0 };
  server.onWrite(resources.workflows, ({ before, after }) => {
    if (!before) seen.slots.push((Date.parse(after.metadata.annotations[annotations.scheduledTime]) - start) / minute);
    const active = server.all(resources.workflows).filter(({ status }) => !isFinished(status?.phase));
    seen.mostActive = Math.max(seen.mostActive, active.length);
  });
  at(0.5, () => server.create('test', resources.cronWorkflows, { metadata: ref, spec: cron }));
  at(0.5, restart);
  at(2.5, () => (life.abort(), (life = undefined)));
  at(12.5, restart);
  at(18.5, () => timeline.stop());
  act(server, at, start);
  await timeline.run();
  life.abort();
  return { ...seen, cron: server.get(resources.cronWorkflows, ref) };
}

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const seeds = range(1, 8);

test.for(seeds)('catchup starts each missed slot once, oldest first and one at a time (seed %i)', async (seed) => {
  const { slots, mostActive, cron } = await run(seed, { catchup: true, concurrencyPolicy: 'Forbid' });
  expect(slots).toEqual(range(1, 18));
  expect(mostActive).toBe(1);
  expect(cron.status.conditions).toEqual([]);
});

test.for(seeds)(
  'a backfill starts a slot once, though its runs are deleted and it is asked again (seed %i)',
  async (seed) => {
    const { slots, cron } = await run(seed, {}, (server, at, start) => {
      const period = [-3, 8].map((minutes) => formatTime(start + minutes * minute)).join('/');
      const body = { metadata: { annotations: { [annotations.backfill]: period } } };
      for (const minutes of [13.5, 13.501, 16.5])
        at(minutes, () => server.patch('test', resources.cronWorkflows, ref, { type: 'merge', body }));
    });
    expect(slots).toEqual([1, 2, 13, ...range(-3, 0), ...range(3, 8), ...range(14, 18)]);
    expect(cron.metadata.annotations).not.toHaveProperty([annotations.backfill]);
  },
);
