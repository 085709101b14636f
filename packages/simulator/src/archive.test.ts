import { finalizers, formatTime, isFinished, labels, requestPatch } from '@tiphys/core';
import { createClock, resources, silentLogger } from '@tiphys/kube';
import { removeFinalizers, runController } from '@tiphys/reconcile';
import { describe, expect, test } from 'vitest';
import { SimulatedClient } from './api/client.ts';
import { ApiServer } from './api/server.ts';
import { SimulatedDatabase } from './cluster/database.ts';
import { retriedByStockCli } from './people/stock-cli.ts';
import { startOfTime, Timeline } from './timeline.ts';

const second = 1000;
const minute = 60 * second;
const day = 24 * 60 * minute;
const ref = { namespace: 'ns', name: 'wf' };
const runtime = { executorImage: '', architecture: '', launchers: {} };

/** A controller with an archive. Each of its calls and each watch event takes 5 ms. */
function stage(state = 'up') {
  const timeline = new Timeline();
  const now = () => timeline.now;
  const server = new ApiServer(now);
  const clock = createClock({ now, monotonic: now, random: () => 0, after: (ms, fire) => timeline.after(ms, fire) });
  const database = Object.assign(new SimulatedDatabase(), { state });
  const config = { persistence: { archive: true } };
  const calls = [];
  const client = new SimulatedClient(server, {
    name: 'controller',
    carry: () => clock.sleep(5),
    async call({ verb, resource, ref: target, signal }, perform) {
      await clock.sleep(5, signal);
      if (resource.kind === 'Workflow' && target?.name) calls.push(verb);
      return perform();
    },
  });
  const options = { client, clock, logger: silentLogger, runtime, config: () => config, databases: database };
  const settings = { ...options, controllerNamespace: 'ns', agentImage: '', pluginsEnabled: false };
  let stop;
  const here = {
    server,
    database,
    config,
    calls,
    wait: (ms) => clock.sleep(ms),
    live: () => server.find(resources.workflows, ref),
    patch: (body) => server.patch('user', resources.workflows, ref, { type: 'merge', body }),
    remove: () => server.delete('user', resources.workflows, ref),
    records: () => [...database.records.values()],
    warnings: () =>
      server
        .all(resources.events)
        .map(({ reason }) => reason)
        .filter((reason) => reason.includes('Archive')),
    start() {
      stop = new AbortController();
      void runController(settings, stop.signal);
    },
    stop: () => stop.abort(),
    uninstall: () => removeFinalizers(settings, new AbortController().signal),
    /** It succeeds after two seconds, or fails at its deadline. */
    submit(more = {}, metadata = {}) {
      const spec = { entrypoint: 'main', templates: [{ name: 'main', suspend: { duration: '2' } }], ...more };
      return server.create('user', resources.workflows, { metadata: { ...ref, ...metadata }, spec });
    },
    /** Resolves at the write that completes the workflow, before the controller's cache shows it. */
    completion() {
      const { promise, resolve } = Promise.withResolvers();
      server.onWrite(resources.workflows, ({ before, after }) => {
        if (!isFinished(before?.status?.phase) && isFinished(after?.status?.phase)) resolve(after);
      });
      return promise;
    },
    async play(script) {
      const overdue = clock.sleep(120 * minute).then(() => Promise.reject(new Error('The script is stuck.')));
      const playing = Promise.race([script(here), overdue]).finally(() => timeline.stop());
      await Promise.all([playing, timeline.run()]);
    },
  };
  return here;
}

const failing = { activeDeadlineSeconds: 1 };
const endedLongAgo = { phase: 'Succeeded', startedAt: formatTime(0), finishedAt: formatTime(0) };

describe('the hold', () => {
  test('costs no call: it comes with the last status and goes with the label', () =>
    stage('up').play(async (here) => {
      here.start();
      here.submit();
      const completed = await here.completion();
      expect(completed.metadata.finalizers).toEqual([finalizers.archive]);
      here.calls.length = 0;
      await here.wait(2 * minute);
      expect(here.calls).toEqual(['patch']);
      expect(here.live().metadata.labels[labels.archivingStatus]).toBe('Archived');
      expect(here.live().metadata.finalizers).toBeUndefined();
    }));

  test('gets a workflow that is deleted as it completes into the archive', () =>
    stage('up').play(async (here) => {
      here.start();
      here.submit({}, { finalizers: ['example.com/hold'] });
      await here.completion();
      here.patch(requestPatch({ kind: 'retry', options: {} }));
      here.remove();
      await here.wait(100);
      expect(here.live().metadata.finalizers).toEqual(['example.com/hold']);
      const [{ metadata, status }] = here.records();
      expect([status.phase, metadata.deletionTimestamp, metadata.finalizers]).toEqual([
        'Succeeded',
        undefined,
        ['example.com/hold'],
      ]);
      expect(JSON.stringify(metadata)).not.toContain('/retry');
      expect(here.warnings()).toEqual([]);
    }));

  test('is not on a running workflow, which goes at once and leaves no record', () =>
    stage('up').play(async (here) => {
      here.start();
      here.submit();
      await here.wait(second);
      here.remove();
      expect(here.live()).toBeUndefined();
      await here.wait(minute);
      expect(here.records()).toEqual([]);
    }));

  test.each([
    ['the archive is off', { archive: false }],
    ['the selector does not match', { archive: true, archiveLabelSelector: { matchLabels: { keep: 'yes' } } }],
  ])('is not set, and is lifted, when %s', (_, persistence) =>
    stage('down').play(async (here) => {
      here.start();
      here.submit();
      await here.completion();
      await here.wait(second);
      here.config.persistence = persistence;
      await here.wait(minute);
      expect(here.live().metadata.finalizers).toBeUndefined();
      expect(here.live().metadata.labels).not.toHaveProperty([labels.archivingStatus]);
      here.remove();
      here.submit();
      expect((await here.completion()).metadata.finalizers).toBeUndefined();
      here.database.state = 'up';
      await here.wait(2 * minute);
      expect([here.records(), here.warnings()]).toEqual([[], []]);
    }),
  );

  test('outlasts a controller that is away for longer than its limit', () =>
    stage('up').play(async (here) => {
      here.start();
      here.submit();
      await here.completion();
      here.stop();
      here.remove();
      here.database.state = 'down';
      await here.wait(60 * minute);
      here.start();
      await here.wait(minute);
      expect(here.live()).toBeDefined();
      here.database.state = 'up';
      await here.wait(21 * second);
      expect([here.live(), here.records().length]).toEqual([undefined, 1]);
    }));

  test.each(['down', 'silent'])('ends after five minutes, and says so, while the database is %s', (state) =>
    stage(state).play(async (here) => {
      here.start();
      here.submit();
      await here.completion();
      await here.wait(10 * minute);
      here.remove();
      await here.wait(5 * minute - 2 * second);
      expect([Boolean(here.live()), here.warnings()]).toEqual([true, ['WaitingForArchive']]);
      await here.wait(20 * second);
      expect([here.live(), here.warnings()]).toEqual([undefined, ['WaitingForArchive', 'WorkflowNotArchived']]);
    }),
  );

  test('is put on a workflow that completed without it, if the database is down', () =>
    stage('down').play(async (here) => {
      const metadata = { ...ref, labels: { [labels.archivingStatus]: 'Pending' } };
      here.server.create('release', resources.workflows, { metadata, spec: {}, status: endedLongAgo });
      here.start();
      await here.wait(second);
      expect(here.live().metadata.finalizers).toEqual([finalizers.archive]);
    }));

  test('does not let ttlStrategy give a record up', () =>
    stage('down').play(async (here) => {
      here.start();
      here.submit({ ttlStrategy: { secondsAfterCompletion: 0 } });
      await here.wait(20 * minute);
      expect(here.live().metadata.deletionTimestamp).toBeUndefined();
      here.database.state = 'up';
      await here.wait(21 * second);
      expect([here.live(), here.records().length]).toEqual([undefined, 1]);
    }));

  test.each([
    ['up', 1],
    ['down', 0],
  ])('is lifted by uninstalling, with the database %s', (state, records) =>
    stage(state).play(async (here) => {
      here.start();
      here.submit();
      await here.completion();
      here.stop();
      here.remove();
      await here.uninstall();
      expect([here.live(), here.records().length]).toEqual([undefined, records]);
    }),
  );
});

describe('a run is archived', () => {
  const retry = (here) => here.patch(requestPatch({ kind: 'retry', options: {} }));
  const ways = {
    'a retry': retry,
    "the stock CLI's own retry": ({ server, live }) =>
      server.replace('cli', resources.workflows, retriedByStockCli(live(), startOfTime + 2 * second).workflow),
    'a forced deletion, and a new workflow of its name'(here) {
      here.patch({ metadata: { finalizers: null } });
      here.remove();
      here.submit(failing);
    },
  };
  const rows = Object.keys(ways).flatMap((way) => ['up', 'down'].map((state) => [way, state]));

  test.each(rows)('in spite of %s at the moment that it completes, with the database %s', (way, state) =>
    stage(state).play(async (here) => {
      here.start();
      here.submit(failing);
      const first = await here.completion();
      ways[way](here);
      const next = await here.completion();
      await here.wait(minute);
      here.database.state = 'up';
      await here.wait(21 * second);
      expect(here.records().map(({ status }) => status)).toEqual([first.status, next.status]);
      expect(here.warnings()).toEqual(state === 'up' ? [] : ['WorkflowNotArchived']);
      expect(here.live().metadata.finalizers).toBeUndefined();
    }),
  );

  test('before a retry that was asked for while no controller ran overwrites it', () =>
    stage('up').play(async (here) => {
      here.start();
      here.submit(failing);
      const first = await here.completion();
      here.stop();
      retry(here);
      here.start();
      while (isFinished(here.live().status.phase)) await here.wait(1);
      expect(here.records().map(({ status }) => status)).toEqual([first.status]);
      expect(here.live().metadata.finalizers).toBeUndefined();
    }));

  test('or the retry goes on without it, if the database does not answer', () =>
    stage('silent').play(async (here) => {
      here.start();
      here.submit(failing);
      for (const longest of [10.5 * second, 0.5 * second]) {
        await here.completion();
        retry(here);
        await here.wait(longest);
        expect(here.live().status.phase).toBe('Running');
      }
      expect(here.warnings()).toEqual(['WorkflowNotArchived', 'WorkflowNotArchived']);
    }));

  test('with its offloaded nodes, long after its hold has ended', () =>
    stage('down').play(async (here) => {
      const status = { ...endedLongAgo, offloadNodeStatusVersion: 'v' };
      const { uid } = here.server.create('test', resources.workflows, { metadata: ref, spec: {}, status }).metadata;
      const nodes = { wf: { id: 'wf', name: 'wf', type: 'Suspend', phase: 'Succeeded' } };
      here.database.rows.push({ namespace: 'ns', uid, version: 'v', nodes, savedAt: 0, isOwn: true });
      here.start();
      await here.wait(second);
      here.remove();
      // The sweep, on the minute, is the first to find the database back.
      await here.wait(10 * minute - second);
      expect(here.live()).toBeUndefined();
      here.database.state = 'up';
      await here.wait(7 * minute);
      expect(here.records().map((record) => record.status)).toEqual([{ ...endedLongAgo, nodes }]);
      expect(here.database.rows).toEqual([]);
    }));
});

test.each([
  { name: 'that a workflow names is renewed', of: 'live', version: 'used', age: 40 * day, want: 'renewed' },
  { name: 'that a workflow named before is deleted', of: 'live', age: 6 * minute, want: 'deleted' },
  { name: 'of our own deleted workflow is deleted', isOwn: true, age: 6 * minute, want: 'deleted' },
  { name: 'that has just been saved is kept', isOwn: true, age: minute, want: 'kept' },
  { name: "that may be another cluster's is kept", age: 29 * day, want: 'kept' },
  { name: 'that no cluster has renewed for 30 days is deleted', age: 31 * day, want: 'deleted' },
])('a version of offloaded nodes $name', ({ of, version = 'other', isOwn = false, age, want }) =>
  stage().play(async ({ server, database, config, start, wait }) => {
    config.persistence.archive = false;
    const status = { ...endedLongAgo, offloadNodeStatusVersion: 'used' };
    const { metadata } = server.create('test', resources.workflows, { metadata: ref, spec: {}, status });
    const uid = of === 'live' ? metadata.uid : 'unknown';
    database.rows.push({ namespace: 'ns', uid, version, nodes: {}, savedAt: startOfTime - age, isOwn });
    start();
    await wait(second);
    const [row] = database.rows;
    expect(row ? (row.savedAt >= startOfTime ? 'renewed' : 'kept') : 'deleted').toBe(want);
  }),
);

test.each([
  { name: 'that exists are renewed', of: 'live', age: 40 * day, want: 'renewed' },
  { name: 'of our own that has gone are deleted', isOwn: true, age: 6 * minute, want: 'deleted' },
  { name: "that may be another cluster's are kept", age: 29 * day, want: 'kept' },
  { name: 'that no cluster has renewed for 30 days are deleted', age: 31 * day, want: 'deleted' },
])('the chunks of a workflow $name', ({ of, isOwn = false, age, want }) =>
  stage().play(async ({ server, database, config, start, wait }) => {
    config.persistence.archive = false;
    const { metadata } = server.create('test', resources.workflows, { metadata: ref, spec: {}, status: endedLongAgo });
    const uid = of === 'live' ? metadata.uid : 'unknown';
    database.chunkRows.push({ namespace: 'ns', uid, version: '', savedAt: startOfTime - age, isOwn });
    start();
    await wait(second);
    const [row] = database.chunkRows;
    expect(row ? (row.savedAt >= startOfTime ? 'renewed' : 'kept') : 'deleted').toBe(want);
  }),
);
