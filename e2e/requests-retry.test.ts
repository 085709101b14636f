import { labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { fromFile, sh, untilStopped } from './steps/templates.ts';
import { client, nodeOf, outputOf, phasesOf, useSandbox, watchUntil } from './support/index.ts';
import { askByLabel, labelAsker, retryToEnd, stockCliAsker } from './support/requests.ts';
import { inTurn, mended, mutex, withMain } from './support/specs.ts';

const sandbox = useSandbox('retry');
const label = labelAsker(sandbox);
const askers = [label, stockCliAsker(sandbox)];
const gate = sh('exit {{workflow.parameters.code}}');

test.for(askers)('by $by, a container set runs again as a whole', async (asker) => {
  const containers = [
    { name: 'first', ...sh('true') },
    { name: 'second', ...gate, dependencies: ['first'] },
  ];
  const failed = await sandbox.run(
    withMain(inTurn({ set: 'set', after: 'instant' }), { templates: [{ name: 'set', containerSet: { containers } }] }),
  );
  expect(phasesOf(failed)).toEqual({ WF: 'Failed', set: 'Failed', first: 'Succeeded', second: 'Failed' });

  const { workflow, ran } = await retryToEnd(sandbox, asker, failed, mended);
  expect(ran).toEqual(['set']);
  expect(phasesOf(workflow)).toEqual({
    WF: 'Succeeded',
    set: 'Succeeded',
    first: 'Succeeded',
    second: 'Succeeded',
    after: 'Succeeded',
  });
});

test.for(askers)('by $by, a daemon starts again for the step that needs it', async (asker) => {
  const server = { name: 'server', daemon: true, container: untilStopped() };
  const caller = { name: 'caller', inputs: { parameters: [{ name: 'ip' }] }, container: gate };
  const steps = [
    ...inTurn({ server: 'server', between: 'ok' }).steps,
    [{ name: 'caller', template: 'caller', arguments: { parameters: [{ name: 'ip', value: '{{steps.server.ip}}' }] } }],
  ];
  const failed = await sandbox.run(withMain({ steps }, { templates: [server, caller] }));
  expect(phasesOf(failed)).toEqual({ WF: 'Failed', server: 'Succeeded', between: 'Succeeded', caller: 'Failed' });

  const { workflow, ...pods } = await retryToEnd(sandbox, asker, failed, mended);
  expect(workflow.status.phase).toBe('Succeeded');
  expect(pods).toEqual({ kept: ['between'], ran: ['caller', 'server'] });
  const [before, after] = [failed, workflow].map((each) => nodeOf(each, 'server').podIP);
  expect(after).not.toBe(before);
  expect(nodeOf(workflow, 'caller').inputs.parameters).toEqual([{ name: 'ip', value: after }]);
});

test.for(askers)('by $by, a retry strategy starts from its first attempt', async (asker) => {
  const failed = await sandbox.run(withMain({ container: gate, retryStrategy: { limit: 1 } }));
  expect(phasesOf(failed)).toEqual({ WF: 'Failed', 'WF(0)': 'Failed', 'WF(1)': 'Failed' });

  const { workflow, ran } = await retryToEnd(sandbox, asker, failed, mended);
  expect(phasesOf(workflow)).toEqual({ WF: 'Succeeded', 'WF(0)': 'Succeeded' });
  expect(ran).toEqual(['WF(0)']);
  await sandbox.waitForPods(workflow, (pods) => pods.length === 1);
});

test.for(askers)('by $by, a stopped workflow waits again where it was stopped, and only there', async (asker) => {
  const submitted = await sandbox.submit(withMain(inTurn({ approved: 'hold', stopped: 'hold', last: 'instant' })));
  await askByLabel(sandbox, await sandbox.waitForNode(submitted, 'approved', 'Running'), { kind: 'resume' });
  await asker.stop(await sandbox.waitForNode(submitted, 'stopped', 'Running'));
  const stopped = await sandbox.completed(submitted);

  await asker.retry(stopped);
  const waiting = await sandbox.waitForNode(stopped, 'stopped', 'Running');
  expect(waiting.spec.shutdown).toBeUndefined();
  expect(nodeOf(waiting, 'approved')).toEqual(nodeOf(stopped, 'approved'));
  await askByLabel(sandbox, waiting, { kind: 'resume' });
  expect((await sandbox.completed(waiting)).status).toMatchObject({ phase: 'Succeeded', progress: '3/3' });
});

test('a step whose pod was stopped gets a new one', async () => {
  const container = sh(`[ {{workflow.parameters.code}} = 0 ] && exit; ${untilStopped().command[2]}`);
  const running = await sandbox.waitForNode(await sandbox.submit(withMain({ container })), 'WF', 'Running');
  await label.terminate(running);
  const { workflow, ran } = await retryToEnd(sandbox, label, await sandbox.completed(running), mended);
  expect(workflow.status.phase).toBe('Succeeded');
  expect(ran).toEqual(['WF']);
});

test.for(askers)('by $by, a changed list keeps the members that are still in it', async (asker) => {
  const steps = [
    [{ name: 'each', template: 'ok', withParam: '{{workflow.parameters.list}}' }],
    [{ name: 'gate', template: 'gate' }],
  ];
  const parameters = [
    { name: 'code', value: '1' },
    { name: 'list', value: '["a", "b"]' },
  ];
  const failed = await sandbox.run(withMain({ steps }, { arguments: { parameters } }));

  const { workflow, ...pods } = await retryToEnd(sandbox, asker, failed, { parameters: ['code=0', 'list=["a", "c"]'] });
  expect(workflow.status).toMatchObject({ phase: 'Succeeded', progress: '3/3' });
  expect(pods).toEqual({ kept: ['each(0:a)'], ran: ['each(1:c)', 'gate'] });
  await sandbox.waitForPods(workflow, (left) => left.length === 3);
});

test('a memoized step that is run again takes its outputs from the cache', async () => {
  const memoized = {
    name: 'memoized',
    memoize: { key: 'key', cache: { configMap: { name: 'cache' } } },
    container: sh('echo -n code {{workflow.parameters.code}} > /tmp/out'),
    outputs: { parameters: [fromFile('out', '/tmp/out')] },
  };
  const failed = await sandbox.run(withMain(inTurn({ memoized: 'memoized', gate: 'gate' }), { templates: [memoized] }));

  const options = { ...mended, restartSuccessful: true, nodeFieldSelector: 'displayName=memoized' };
  const { workflow, ran } = await retryToEnd(sandbox, label, failed, options);
  expect(workflow.status.phase).toBe('Succeeded');
  expect(ran).toEqual(['gate']);
  expect(nodeOf(workflow, 'memoized').memoizationStatus.hit).toBe(true);
  expect(outputOf(workflow, 'memoized', 'out')).toBe('code 1');
});

test.for([
  { level: 'workflow', spec: withMain(inTurn({ gate: 'gate' }), mutex('workflow')) },
  { level: 'template', spec: withMain({ ...inTurn({ gate: 'gate' }), ...mutex('template') }) },
])("a retry waits for the $level's lock again", async ({ level, spec }) => {
  const failed = await sandbox.run(spec);
  const holder = await sandbox.waitForNode(
    await sandbox.submit(withMain({ suspend: {} }, mutex(level))),
    'WF',
    'Running',
  );

  await label.retry(failed, mended);
  const waiting = await sandbox.waitFor(failed, ({ status }) => status.synchronization?.mutex.waiting);
  expect(phasesOf(waiting)).toEqual({ WF: 'Pending' });
  await label.stop(holder);
  expect((await sandbox.completed(failed)).status.phase).toBe('Succeeded');
});

test.for([
  { strategy: 'OnWorkflowSuccess', found: 'note' },
  { strategy: 'OnWorkflowCompletion', found: '' },
])('with volumeClaimGC $strategy a retry finds "$found" on its volume', async ({ strategy, found }) => {
  const volumeMounts = [{ name: 'work', mountPath: '/work' }];
  const container = sh('[ {{workflow.parameters.code}} = 0 ] || { touch /work/note; exit 1; }; ls /work', {
    volumeMounts,
  });
  const claim = {
    metadata: { name: 'work' },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } },
  };
  const failed = await sandbox.run(
    withMain({ container }, { volumeClaimTemplates: [claim], volumeClaimGC: { strategy } }),
  );

  const { workflow } = await retryToEnd(sandbox, label, failed, mended);
  expect(workflow.status.phase).toBe('Succeeded');
  expect((await sandbox.logs(workflow, 'WF')).trim()).toBe(found);
  const selection = { namespace: sandbox.name, labelSelector: `${labels.workflow}=${workflow.metadata.name}` };
  await watchUntil(resources.persistentVolumeClaims, selection, (claims) => claims.length === 0);
});

test('the time to live starts afresh', async () => {
  const submitted = await sandbox.submit(withMain({ suspend: {} }, { ttlStrategy: { secondsAfterFailure: 3600 } }));
  await label.stop(await sandbox.waitForNode(submitted, 'WF', 'Running'));
  await sandbox.completed(submitted);

  // One write makes it long overdue and asks for the retry, so the test need not race a timer.
  const body = {
    metadata: { labels: { 'workflows.argoproj.io/retry': 'true' } },
    status: { finishedAt: '2020-01-01T00:00:00Z' },
  };
  await client.patch(resources.workflows, submitted.metadata, { type: 'merge', body });
  await label.stop(await sandbox.waitFor(submitted, ({ status }) => status.phase === 'Running'));
  const { status } = await sandbox.completed(submitted);
  expect(Date.parse(status.finishedAt)).toBeGreaterThanOrEqual(Date.parse(submitted.metadata.creationTimestamp));
  await expect(label.retry(submitted)).resolves.toBeUndefined();
});
