import {
  annotations,
  bigNumber,
  chunkMessage,
  DatabaseError,
  labels as keys,
  runNumber,
  matchesTerms,
  parseLabelSelector,
} from '@tiphys/core';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { completed, epoch, isThorough, serverKinds, startServer } from './testing/index.ts';

vi.setConfig({ testTimeout: 120_000, hookTimeout: 300_000 });

const day = 86_400_000;
const namesOf = (workflows) => workflows.map(({ metadata }) => metadata.name);

describe.each(serverKinds)('on %s', (kind) => {
  let server;
  let database;
  let tenants = 0;

  beforeAll(async () => {
    server = await startServer(
      kind,
      kind === 'postgresql' || (isThorough && kind !== 'pgbouncer') ? 'required' : 'none',
    );
    database = await server.createDatabase();
  });
  afterAll(() => server?.stop());

  /** Each call gets a part of the archive to itself, unless it names a cluster. */
  function persistence({
    clusterName = `cluster-${tenants++}`,
    instanceID = '',
    on = database,
    identity,
    archiveTTL,
  } = {}) {
    return on
      .open(() => ({ instanceID, persistence: { ...on.config, clusterName, archiveTTL } }), identity)
      .persistence();
  }

  describe('migration', () => {
    const versionOf = async (on) => (await on.query('select schema_version from schema_history'))[0].schema_version;

    test('is made once by controllers that start together, and goes on from an older version', async () => {
      const on = await server.createDatabase();
      const controllers = await Promise.all([1, 2, 3].map(() => persistence({ on, clusterName: 'c' })));
      await Promise.all(controllers.map((each) => each.prepare()));
      expect(await versionOf(on)).toBe(68);

      await controllers[0].archive.save(completed('old'));
      await on.query('alter table argo_archived_workflows drop column creationtimestamp');
      await on.query('update schema_history set schema_version = 62');
      const { archive } = await persistence({ on, clusterName: 'c' });
      expect(namesOf(await archive.list({ createdAfter: epoch }))).toEqual(['old']);
      expect(await versionOf(on)).toBe(68);

      await on.query('update schema_history set schema_version = 40');
      await expect((await persistence({ on })).prepare()).rejects.toThrow(
        'has version 40, and the oldest that opens is 59',
      );
    });
  });

  describe('the archive', () => {
    test('gives back exactly what it was given', async () => {
      const { archive } = await persistence();
      const workflow = completed('odd');
      workflow.status.message = `nul \0, text \\u0000, quotes '", 😀, ?, $1`;
      workflow.spec.templates = [
        { name: 'main', steps: [[{ name: 'a', withItems: [bigNumber('9007199254740993')] }]] },
      ];
      await archive.save(workflow);
      const found = await archive.find({ uid: 'odd' });
      expect(found).toMatchObject({ spec: workflow.spec, status: workflow.status });
      expect(JSON.stringify(found)).toContain('[9007199254740993]');
      expect(found.metadata.labels).toEqual({ 'workflows.argoproj.io/workflow-archiving-status': 'Persisted' });

      const { nodes: _, ...status } = workflow.status;
      expect(await archive.list({})).toEqual([{ ...found, spec: { arguments: workflow.spec.arguments }, status }]);
    });

    test('takes half a surrogate pair, and label keys that differ only in case', async () => {
      const { archive } = await persistence();
      const workflow = completed('cut', { labels: { app: 'a', App: 'b' } });
      await archive.save({ ...workflow, status: { ...workflow.status, message: 'cut \ud83d' } });
      expect((await archive.find({})).status.message).toBe('cut \ufffd');
    });

    test('keeps one record for a run, and finds the latest of a name', async () => {
      const { archive } = await persistence();
      await archive.save(completed('job', { uid: 'first', labels: { stale: 'yes' } }));
      await archive.save(completed('job', { uid: 'first' }));
      await archive.save(completed('job', { uid: 'second', minute: 2 }));
      expect(await archive.count({})).toBe(2);
      expect(await archive.labelKeys({})).not.toContain('stale');
      expect((await archive.find({ names: [{ filter: 'Exact', text: 'job' }] })).metadata.uid).toBe('second');
    });

    /** A run of the workflow `job`. All start in the same second. */
    function run(number) {
      const { metadata, spec, status } = completed('job');
      const numbered = number > 0 ? { [annotations.run]: `job/${number}` } : undefined;
      return {
        metadata: { ...metadata, annotations: numbered },
        spec,
        status: { ...status, message: `run\0${number}` },
      };
    }

    test.each([[[0, 1, 2]], [[2, 1, 0]], [[1, 0, 1, 2, 0, 2]]])(
      'keeps each run that comes as %j once',
      async (order) => {
        const { archive } = await persistence();
        for (const number of order) await archive.save(run(number));
        const uids = (await archive.list({})).map(({ metadata }) => metadata.uid);
        const records = await Promise.all(uids.map((uid) => archive.find({ uid })));
        records.sort((a, b) => runNumber(a) - runNumber(b));
        expect(records.map(({ status }) => status)).toEqual([0, 1, 2].map((number) => run(number).status));
        const uuid = expect.stringMatching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
        expect(records.map(({ metadata }) => [metadata.uid, metadata.labels[keys.earlierRunOf]])).toEqual([
          [uuid, 'job'],
          [uuid, 'job'],
          ['job', undefined],
        ]);
      },
    );

    test('loses none of the runs that are saved at once', async () => {
      const { archive } = await persistence();
      const save = (number) => archive.save(run(number)).catch(() => save(number));
      await Promise.all([0, 1, 2, 3, 4, 5].map(save));
      expect([await archive.count({}), runNumber(await archive.find({ uid: 'job' }))]).toEqual([6, 5]);
    });

    test('tells runs without a number apart by their start', async () => {
      const { archive } = await persistence();
      for (const minute of [1, 0]) await archive.save(completed('job', { minute }));
      expect((await archive.list({})).map(({ metadata }) => metadata.uid === 'job')).toEqual([true, false]);
    });

    test('deletes an earlier run alone, and with the latest all of them, but no workflow that poses as one', async () => {
      const { archive } = await persistence();
      for (const number of [0, 1, 2]) await archive.save(run(number));
      const earlier = await archive.find({ exceptUids: ['job'] });
      await archive.save(completed('copy', { labels: earlier.metadata.labels }));
      await archive.delete(earlier.metadata.uid);
      expect(await archive.count({})).toBe(3);
      await archive.delete('job');
      expect(namesOf(await archive.list({}))).toEqual(['copy']);
    });

    test("does not apply one cluster's TTL to the records of another that has no name either", async () => {
      const cluster = (identity, archiveTTL) => persistence({ clusterName: '', identity, archiveTTL });
      const writers = {
        brief: await cluster('a', '1d'),
        long: await cluster('b', '10d'),
        lasting: await cluster('c'),
        unknown: await cluster(),
        shortened: await cluster('a', '90d'),
      };
      for (const [name, { archive }] of Object.entries(writers)) await archive.save(completed(name));
      const { archive } = writers.brief;
      const leftAfter = async (days) => {
        await archive.expire(day, epoch + days * day);
        return namesOf(await archive.list({})).sort();
      };
      expect(await leftAfter(2)).toEqual(['lasting', 'long']);
      expect(await leftAfter(11)).toEqual(['lasting']);
      expect(await archive.labelKeys({})).toEqual([keys.archivingStatus]);
    });

    test('applies the TTL of a named cluster to all its records, also once it has been built anew', async () => {
      await (await persistence({ clusterName: 'rebuilt', identity: 'old' })).archive.save(completed('old'));
      const { archive } = await persistence({ clusterName: 'rebuilt', identity: 'new', archiveTTL: '1d' });
      expect(await archive.expire(day, epoch + 2 * day)).toBe(1);
    });

    test('keeps clusters and instances apart', async () => {
      const { archive } = await persistence({ clusterName: 'shared' });
      await archive.save(completed('mine'));
      for (const other of [await persistence(), await persistence({ clusterName: 'shared', instanceID: 'b' })]) {
        expect(await other.archive.list({})).toEqual([]);
        await other.archive.delete('mine');
        await other.archive.expire(1, epoch + 1e9);
      }
      expect(await archive.count({})).toBe(1);
    });

    test('gives the titles of the latest records', async () => {
      const { archive } = await persistence();
      for (const [minute, title] of ['too old', undefined, '"Über" \\ 100%'].entries()) {
        const workflow = completed(`at-${minute}`, { minute });
        workflow.metadata.annotations = { 'workflows.argoproj.io/title': title };
        await archive.save(workflow);
      }
      expect(await archive.titles({}, 2)).toEqual([{ uid: 'at-2', title: '"Über" \\ 100%' }]);
    });

    test('expires what had finished by a time, with its labels', async () => {
      const { archive } = await persistence();
      await archive.save(completed('old', { labels: { old: '' } }));
      await archive.save(completed('new', { minute: 5 }));
      expect(await archive.expire(60_000, epoch + 120_000)).toBe(1);
      expect(namesOf(await archive.list({}))).toEqual(['new']);
      expect(await database.query("select * from argo_archived_workflows_labels where name = 'old'")).toEqual([]);
    });
  });

  describe('a list', () => {
    const workflows = [
      completed('etl-b', { minute: 3, labels: { team: 'data', size: '10' } }),
      completed('etl-a', { minute: 2, labels: { team: 'Data', size: '9' } }),
      completed('web-etl', { minute: 1, labels: { team: 'web', size: 'big', secret: 'x' }, namespace: 'two' }),
      completed('bare'),
    ];
    let archive;
    beforeAll(async () => {
      ({ archive } = await persistence());
      await Promise.all(workflows.map((workflow) => archive.save(workflow)));
    });

    test.each([
      [{ namespace: 'two' }, ['web-etl']],
      [{ exceptNamespaces: ['one'] }, ['web-etl']],
      [{ exceptUids: ['etl-a', 'bare'] }, ['etl-b', 'web-etl']],
      [{ names: [{ filter: 'Prefix', text: 'etl' }] }, ['etl-b', 'etl-a']],
      [{ names: [{ filter: 'Contains', text: 'b-e' }] }, ['web-etl']],
      [{ names: [{ filter: 'Contains', text: '%' }] }, []],
      [{ names: [{ filter: 'Prefix', text: 'etl_' }] }, []],
      [{ nameOrUid: { text: 'b-e', uids: ['bare'] } }, ['web-etl', 'bare']],
      [{ names: [{ filter: 'Exact', text: "it's \\" }] }, []],
      [{ names: [{ filter: 'NotEquals', text: 'bare' }], namespace: 'one' }, ['etl-b', 'etl-a']],
      [{ startedAfter: epoch + 60_000, startedBefore: epoch + 120_000 }, ['etl-a', 'web-etl']],
      [{ createdAfter: epoch + 180_000 }, ['etl-b']],
      [{ finishedBefore: epoch + 60_000 }, ['bare']],
    ])('is filtered by %j', async (query, want) => {
      expect(namesOf(await archive.list(query))).toEqual(want);
      expect(await archive.count(query)).toBe(want.length);
    });

    test.each([
      'team=data',
      'team!=data',
      'team in (web,Data)',
      'team notin (web)',
      'team',
      '!team',
      'size>9',
      'size<10',
      'team,size!=9',
    ])('is selected by %s as Kubernetes would', async (selector) => {
      const labels = parseLabelSelector(selector);
      const want = workflows.filter(({ metadata }) => matchesTerms(labels, (key) => metadata.labels?.[key]));
      expect(namesOf(await archive.list({ labels }))).toEqual(namesOf(want));
    });

    test('is selected in the same way by a label that very many workflows have', async () => {
      const { archive: crowded } = await persistence({ clusterName: 'crowded' });
      const rows = (row) =>
        Array.from({ length: 1100 }, (_, number) => `('crowded', '${number}', ${row(number)})`).join();
      await database.query(`insert into argo_archived_workflows (clustername, uid, instanceid, name, namespace, phase, workflow)
        values ${rows(() => `'', 'w', 'one', 'Failed', '{"metadata": {}}'`)}`);
      await database.query(
        `insert into argo_archived_workflows_labels values ${rows((number) => `'crowd', '${number < 1050 ? 'in' : 'out'}'`)}`,
      );
      const countOf = async (selector) => (await crowded.list({ labels: parseLabelSelector(selector) })).length;
      expect(await Promise.all(['crowd=in', 'crowd,crowd!=in', 'crowd=in,!crowd'].map(countOf))).toEqual([1050, 50, 0]);
    });

    test('comes in pages', async () => {
      expect(namesOf(await archive.list({}, { offset: 1, limit: 2 }))).toEqual(['etl-a', 'web-etl']);
    });

    test('of labels stays within its namespace', async () => {
      expect(await archive.labelKeys({ namespace: 'one' })).not.toContain('secret');
      expect(await archive.labelValues({ namespace: 'one' }, 'team')).toEqual(['Data', 'data']);
    });
  });

  test('offloaded nodes keep each version until it is deleted, unless it was saved again', async () => {
    const { nodes } = await persistence();
    const owner = { namespace: 'one', uid: 'large' };
    const [first, second] = ['a\0', 'b'].map((message) => ({ n: { id: 'n', name: 'n', type: 'Pod', message } }));
    const version = await nodes.save(owner, first, epoch);
    const later = await nodes.save(owner, second, epoch + 5000);
    expect(await nodes.load({ ...owner, version })).toEqual(first);
    expect(await nodes.savedBefore(epoch + 1000)).toEqual([{ ...owner, version }]);

    await nodes.save(owner, second, epoch + 9000);
    for (const each of [version, later]) await nodes.delete({ ...owner, version: each }, epoch + 6000);
    expect(await nodes.load({ ...owner, version })).toBeUndefined();
    expect(await nodes.load({ ...owner, version: later })).toEqual(second);
  });

  test('offloaded nodes are known to the installation that saved them, load in any, and can be renewed', async () => {
    const open = async (identity) => (await persistence({ clusterName: 'twins', identity })).nodes;
    const [ours, restarted, theirs, unknown] = await Promise.all(['a', 'a', 'b', undefined].map(open));
    const content = { n: { id: 'n', name: 'n', type: 'Pod' } };
    const rows = [];
    for (const [uid, nodes] of Object.entries({ ours, theirs, unknown })) {
      rows.push({ namespace: 'one', uid, version: await nodes.save({ namespace: 'one', uid }, content, epoch) });
    }
    expect(rows.map((row) => restarted.isOwn(row))).toEqual([true, false, false]);
    expect(rows.map((row) => unknown.isOwn(row))).toEqual([false, false, false]);
    for (const row of rows) expect(await ours.load(row)).toEqual(content);

    await ours.renew(rows[0], epoch + day, epoch + 2 * day);
    await ours.renew(rows[1], epoch, epoch + 2 * day);
    expect((await ours.savedBefore(epoch + day)).map(({ uid }) => uid).sort()).toEqual(['theirs', 'unknown']);
  });

  describe('chunks', () => {
    const owner = { namespace: 'one', name: 'huge', uid: 'huge' };
    const node = (hash, more) => ({ id: `huge-${hash}`, name: 'nul \0 😀', type: 'Pod', phase: 'Succeeded', ...more });
    const chunkOf = (...nodes) => ({ first: [nodes[0].id], last: [nodes[0].id], nodes });
    const inner = chunkOf(node(4294967295), node(7, { phase: 'Failed' }));

    test('come back as they were saved, to their workflow alone, with summaries of all inside them', async () => {
      const { chunks } = await persistence();
      const key = await chunks.save(owner, 1, inner, epoch);
      expect(await chunks.save(owner, 1, inner, epoch)).toBe(key);
      const message = chunkMessage({ key, nodes: 2, bytes: 100 });
      const outer = await chunks.save(
        owner,
        2,
        chunkOf(node(1, { id: 'huge-chunk1', type: 'Skipped', message })),
        epoch,
      );

      expect(await chunks.load(owner, key)).toEqual(inner);
      expect(Object.fromEntries(await chunks.summaries(owner, [outer, `3-${'0'.repeat(32)}`]))).toEqual({
        [outer]: { ids: new Uint32Array(), failed: [], phases: ['Succeeded'], inner: [key] },
        [key]: { ids: Uint32Array.of(7, 4294967295), failed: [7], phases: ['Succeeded', 'Failed'], inner: [] },
      });
      for (const other of [{ namespace: 'two' }, { name: 'other' }])
        expect(await chunks.load({ ...owner, ...other }, key)).toBeUndefined();
      expect(await (await persistence()).chunks.load(owner, key)).toBeUndefined();
    });

    test('are offered to the sweep once no run of their workflow is in the archive', async () => {
      const { archive, chunks } = await persistence({ identity: 'a' });
      const key = await chunks.save(owner, 1, inner, epoch);
      const offered = () => chunks.savedBefore(epoch + day);
      expect(await chunks.savedBefore(epoch)).toEqual([]);
      const [row] = await offered();
      expect(await Promise.all(['huge', 'other'].map((uid) => chunks.savedBefore(epoch + day, uid)))).toEqual([
        [row],
        [],
      ]);
      expect([row.uid, chunks.isOwn(row)]).toEqual(['huge', true]);

      const { metadata, ...rest } = completed('huge');
      await archive.save({ ...rest, metadata });
      await archive.save({ ...rest, metadata: { ...metadata, annotations: { [annotations.run]: 'huge/1' } } });
      expect(await offered()).toEqual([]);
      await archive.delete('huge');
      expect(await offered()).toEqual([row]);

      await chunks.renew(row, epoch + day, epoch + 2 * day);
      await chunks.delete(row, epoch + day);
      expect(await chunks.load(owner, key)).toEqual(inner);
      await chunks.delete(row, epoch + 3 * day);
      expect(await chunks.load(owner, key)).toBeUndefined();
    });

    test('outlast the workflow that saved them, if one that is made from its record has claimed them', async () => {
      const { chunks } = await persistence();
      const key = await chunks.save(owner, 1, inner, epoch);
      for (const _ of [1, 2]) await chunks.claim({ ...owner, uid: 'retried' }, [key], epoch + 2 * day);
      for (const row of await chunks.savedBefore(epoch + day)) await chunks.delete(row, epoch + day);
      expect((await chunks.savedBefore(epoch + 3 * day)).map(({ uid }) => uid)).toEqual(['retried']);
      expect(await chunks.load(owner, key)).toEqual(inner);
    });
  });

  describe('locks', () => {
    const controller = (controllerName) =>
      database.open(() => ({ synchronization: { ...database.config, controllerName } })).synchronization();
    const claim = (holder, locks, more) => ({ holder, locks, isHeld: false, priority: 0, createdAt: epoch, ...more });
    const grants = async ({ locks }, claims, now = epoch) => (await locks.settle(claims, now)).granted;

    test('have limits that are created once, changed and deleted', async () => {
      const { limits, locks } = await controller('limits');
      expect([await limits.create('ns/l', 2), await limits.create('ns/l', 3), await limits.get('ns/l')]).toEqual([
        true,
        false,
        2,
      ]);
      expect([await limits.update('ns/l', 2), await limits.update('ns/l', 4), await limits.get('ns/l')]).toEqual([
        true,
        true,
        4,
      ]);
      expect([await limits.delete('ns/l'), await limits.delete('ns/l'), await limits.update('ns/l', 1)]).toEqual([
        true,
        false,
        false,
      ]);
      expect(await locks.settle([claim('ns/w', ['sem/ns/l'])], epoch)).toEqual({
        granted: [],
        undefinedLocks: ['sem/ns/l'],
      });
    });

    test('are never granted past the limit by controllers that race', async () => {
      const racers = await Promise.all([1, 2, 3, 4].map((number) => controller(`racer-${number}`)));
      await racers[0].limits.create('ns/race', 3);
      const claims = ['a', 'b'].map((name) => claim(`ns/${name}`, ['sem/ns/race']));
      // MySQL may end a race as a deadlock, and the loser's next round makes up for it.
      await Promise.allSettled(racers.map((racer) => grants(racer, claims)));
      expect(
        (await Promise.all(racers.map((racer) => grants(racer, claims).catch(() => grants(racer, claims))))).flat(),
      ).toHaveLength(3);
    });

    test('pass on by priority, and skip the line of a silent controller but never its hold', async () => {
      const [a, b, c] = await Promise.all(['a', 'b', 'c'].map(controller));
      const wants = (holder, more) => [claim(holder, ['mtx/ns/m'], more)];
      const later = epoch + 3_600_000;
      await b.locks.beat(epoch);
      expect(await grants(a, wants('ns/first'))).toEqual(['ns/first']);
      expect(await grants(b, wants('ns/urgent', { priority: 5 }))).toEqual([]);
      expect(await grants(c, wants('ns/last'), later)).toEqual([]);
      await grants(a, []);
      expect(await grants(c, wants('ns/last'))).toEqual([]);
      expect(await grants(c, wants('ns/last'), later)).toEqual(['ns/last']);
    });

    test("of replicas under one name exclude each other, and none releases another's", async () => {
      const replicas = await Promise.all([0, 1].map(() => controller('shared')));
      const settle = async (index, claims) =>
        (await replicas[index].locks.settle(claims, epoch, (holder) => holder === `ns/of-${index}`)).granted;
      const wants = (index, more) => [claim(`ns/of-${index}`, ['mtx/ns/shared'], more)];
      await replicas[0].locks.beat(epoch);
      expect(await settle(0, wants(0))).toEqual(['ns/of-0']);
      expect([await settle(1, []), await settle(1, wants(1))]).toEqual([[], []]);
      await settle(0, []);
      expect(await settle(1, wants(1))).toEqual(['ns/of-1']);
    });

    test('are left alone while another controller has committed its right to grant them', async () => {
      const own = await controller('patient');
      await own.locks.beat(epoch);
      await database.query("insert into sync_lock values ('mtx/ns/busy', 'argo', '2026-01-01 00:00:00')");
      const claims = [claim('ns/w', ['mtx/ns/busy'])];
      expect(await grants(own, claims)).toEqual([]);
      expect(await grants(own, claims, epoch + 301_000)).toEqual(['ns/w']);
    });
  });

  test('calls fail while the server is down, and work again afterwards', async () => {
    const [used, unused] = [await persistence(), await persistence()];
    await used.prepare();
    await server.whileDown(async () => {
      for (const { archive } of [used, unused])
        await expect(archive.save(completed('w'))).rejects.toThrow(DatabaseError);
    });
    for (const { archive } of [used, unused]) {
      await archive.save(completed('w'));
      expect(await archive.count({})).toBe(1);
    }
  });
});
