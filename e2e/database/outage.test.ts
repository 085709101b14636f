import { finalizers, labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startController } from '../support/controller.ts';
import { client, eventually, useSandbox, watchUntil } from '../support/index.ts';
import { gone, installed, isArchived, pause, psql } from './support.ts';

const ns = useSandbox('outage');
const database = ns.name.replaceAll('-', '_');
let controller;

beforeAll(async () => {
  await psql('postgres', `create database ${database}`);
  const persistence = {
    archive: true,
    archiveTTL: '30d',
    archiveLabelSelector: { matchExpressions: [{ key: 'keep', operator: 'NotIn', values: ['no'] }] },
    postgresql: { ...installed.persistence.postgresql, database },
  };
  controller = await startController(ns, { config: { persistence } });
});

afterAll(async () => {
  await controller?.stop();
  await psql('postgres', `drop database ${database} with (force)`);
});

const submit = (name, spec, own) => ns.submit({ metadata: { name, labels: { ...controller.labels, ...own } }, spec });
const archived = () => psql(database, 'select name from argo_archived_workflows order by name');

test('with the database down workflows go on and are kept, and then the archive catches up', async ({
  onTestFailed,
}) => {
  const restore = () => psql('postgres', `alter database ${database} allow_connections true`);
  // Otherwise the clean-up would wait for the archive.
  onTestFailed(restore);
  await ns.waitFor(await submit('before', pause('0')), isArchived);
  await psql(
    'postgres',
    `alter database ${database} allow_connections false`,
    `select pg_terminate_backend(pid) from pg_stat_activity where datname = '${database}'`,
  );

  const shortLived = pause('0', { ttlStrategy: { secondsAfterCompletion: 0 } });
  expect((await ns.completed(await submit('during', shortLived))).status.phase).toBe('Succeeded');
  const deleted = await ns.completed(await submit('deleted', pause('0')));
  await client.delete(resources.workflows, deleted.metadata);
  // A controller also starts without its database.
  await controller.crash();
  await submit('unwanted', shortLived, { keep: 'no' });
  await gone(ns, 'unwanted');
  expect((await ns.get('during')).metadata.labels[labels.archivingStatus]).toBe('Pending');

  await ns.completed(await submit('retried', pause(undefined, { activeDeadlineSeconds: 1 })));
  await ns.argo(['retry', 'retried', `--instanceid=${ns.name}`]);
  const warned = (name, reason) =>
    watchUntil(
      resources.events,
      { namespace: ns.name, fieldSelector: `involvedObject.name=${name},reason=${reason}` },
      ([event]) => event,
    );
  await Promise.all([warned('deleted', 'WaitingForArchive'), warned('retried', 'WorkflowNotArchived')]);
  expect((await ns.get('deleted')).metadata.finalizers).toEqual([finalizers.archive]);

  await restore();
  await Promise.all([gone(ns, 'during'), gone(ns, 'deleted'), ns.waitFor('retried', isArchived)]);
  expect(await archived()).toEqual(['before', 'deleted', 'during', 'retried', 'retried']);
});

test('expired records go, and so do offloaded nodes that no cluster uses', { concurrent: false }, async () => {
  const { uid } = (await ns.waitFor(await submit('expired', pause('0')), isArchived)).metadata;
  await ns.kubectl([
    'patch',
    'workflow',
    'expired',
    '--type=merge',
    '-p',
    '{"status":{"offloadNodeStatusVersion":"used"}}',
  ]);
  const rows = [
    `'${uid}', 'used', '2020-01-01'`,
    `'${uid}', 'earlier', '2020-01-01'`,
    "'gone', 'orphan', '2020-01-01'",
    "'of-another-cluster', 'foreign', now() - interval '1 day'",
    "'new', 'recent', '2999-01-01'",
  ];
  await psql(
    database,
    "update argo_archived_workflows set finishedat = '2020-01-01' where name = 'expired'",
    `insert into argo_workflows (clustername, namespace, nodes, uid, version, updatedat)
      values ${rows.map((row) => `('default', '${ns.name}', '{}', ${row})`).join(', ')}`,
  );
  // It tidies up when it starts.
  await controller.crash();
  const versions = () => psql(database, 'select version from argo_workflows order by 1');
  await eventually(async () => expect(await versions()).toEqual(['foreign', 'recent', 'used']), { intervalMs: 1000 });
  expect(await archived()).not.toContain('expired');
});
