import { labels } from '@tiphys/core';
import { resources, unlessNotFound } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { fromFile, sh } from './steps/templates.ts';
import { client, eventually, nodeOf, outputOf, Sandbox, systemNamespace, useSandbox } from './support/index.ts';
import { askByLabel } from './support/requests.ts';
import { inTurn, withMain } from './support/specs.ts';

const sandbox = useSandbox('reuse');

const applyTemplate = (name, { spec }) =>
  sandbox.apply({ apiVersion: 'argoproj.io/v1alpha1', kind: 'WorkflowTemplate', metadata: { name }, spec });

const cacheOf = (name, { name: namespace } = sandbox) => ({ namespace: systemNamespace, name: `${name}.${namespace}` });
const memoize = (name, key = 'a') => ({ key, maxAge: '1h', cache: { configMap: { name } } });
const isHit = (workflow) => nodeOf(workflow, 'WF').memoizationStatus.hit;
const faultOf = ({ status }) => status.conditions.find(({ type }) => type === 'CacheError')?.message;
const instant = (cache, key = 'a') => withMain({ memoize: memoize(cache, key), suspend: { duration: '0' } });

test('a memoized step runs once for each key, until its entry is too old', async () => {
  const cache = cacheOf('aging');
  const run = (key) =>
    sandbox.run(
      withMain({
        memoize: memoize('aging', key),
        container: sh('echo -n {{workflow.name}} > /tmp/by'),
        outputs: { parameters: [fromFile('by', '/tmp/by')] },
      }),
    );
  const madeBy = (workflow) => outputOf(workflow, 'WF', 'by');

  const first = await run('a');
  const [again, other] = await Promise.all([run('a'), run('b')]);
  expect([first, again, other].map(madeBy)).toEqual([first, first, other].map(({ metadata }) => metadata.name));
  expect(nodeOf(again, 'WF').memoizationStatus).toEqual({ hit: true, key: 'a', cacheName: 'aging' });
  expect(await sandbox.pods(again)).toEqual([]);

  const { data } = await client.get(resources.configMaps, cache);
  const aged = JSON.stringify({ ...JSON.parse(data.a), creationTimestamp: '2020-01-01T00:00:00Z' });
  await client.patch(resources.configMaps, cache, { type: 'merge', body: { data: { a: aged } } });
  const afresh = await run('a');
  expect(madeBy(afresh)).toBe(afresh.metadata.name);
});

test('a cache answers only in its namespace, and goes with it', async ({ onTestFinished }) => {
  const other = await new Sandbox('reuse-other').create();
  onTestFinished(() => other.delete());
  const hits = [];
  for (const each of [sandbox, other, sandbox, other]) hits.push(isHit(await each.run(instant('shared'))));
  expect(hits).toEqual([false, false, true, true]);

  const { metadata } = await client.get(resources.configMaps, cacheOf('shared', other));
  const { uid } = (await client.get(resources.namespaces, { name: other.name })).metadata;
  expect(metadata.ownerReferences).toMatchObject([{ kind: 'Namespace', uid }]);
});

test('a full cache drops its expired and then its oldest entries, for many writers at once', async () => {
  const entry = (year, bytes, more = {}) =>
    JSON.stringify({ creationTimestamp: `${year}-01-01T00:00:00Z`, outputs: { result: 'x'.repeat(bytes) }, ...more });
  const data = {
    old: entry(2020, 500_000),
    young: entry(2021, 547_000),
    expired: entry(2022, 900, { maxAgeSeconds: 1 }),
  };
  await sandbox.run(instant('full', 'first'));
  await client.patch(resources.configMaps, cacheOf('full'), { type: 'merge', body: { data } });

  const member = { name: 'member', inputs: { parameters: [{ name: 'key' }] }, suspend: { duration: '0' } };
  const parameters = [{ name: 'key', value: '{{workflow.name}}-{{item}}' }];
  const loop = withMain(
    { steps: [[{ name: 'each', template: 'member', arguments: { parameters }, withSequence: { count: '20' } }]] },
    { templates: [{ ...member, memoize: memoize('full', '{{inputs.parameters.key}}') }] },
  );
  const ended = await Promise.all([sandbox.run(loop), sandbox.run(loop)]);
  expect(ended.map((workflow) => [workflow.status.phase, faultOf(workflow)])).toEqual(
    ended.map(() => ['Succeeded', undefined]),
  );
  const keys = Object.keys((await client.get(resources.configMaps, cacheOf('full'))).data);
  expect(keys.filter((key) => !key.startsWith('test-')).toSorted()).toEqual(['first', 'young']);
  expect(keys).toHaveLength(42);
});

test.for([
  { name: 'foreign', configMap: {}, type: 'Parameter', fault: 'is not a cache' },
  { name: 'frozen', configMap: { immutable: true }, type: 'Cache', fault: 'immutable' },
])(
  'a $name ConfigMap is left alone, and fails no step',
  async ({ name, configMap, type, fault }, { onTestFinished }) => {
    const metadata = { ...cacheOf(name), labels: { [labels.configMapType]: type } };
    const before = await client.create(resources.configMaps, { metadata, data: { b: 'kept' }, ...configMap });
    onTestFinished(() => unlessNotFound(client.delete(resources.configMaps, metadata)));
    const workflow = await sandbox.run(instant(name));
    expect([workflow.status.phase, faultOf(workflow)]).toEqual(['Succeeded', expect.stringContaining(fault)]);
    expect(await client.get(resources.configMaps, metadata)).toEqual(before);
    const fieldSelector = `involvedObject.uid=${workflow.metadata.uid},reason=CacheError`;
    await eventually(async () =>
      expect((await client.list(resources.events, { namespace: sandbox.name, fieldSelector })).items).toHaveLength(1),
    );
  },
);

test('an entry is a miss once the workflow that owns its artifacts is deleted', async () => {
  const spec = withMain(
    {
      memoize: memoize('collected'),
      container: sh('echo hello > /tmp/file'),
      outputs: { artifacts: [{ name: 'file', path: '/tmp/file' }] },
    },
    { artifactGC: { strategy: 'OnWorkflowDeletion' } },
  );
  const maker = await sandbox.run(spec);
  expect(isHit(await sandbox.run(spec))).toBe(true);
  await client.delete(resources.workflows, maker.metadata);
  expect(isHit(await sandbox.run(spec))).toBe(false);
});

test.for([
  ['workflowTemplateRef', (name) => ({ spec: { workflowTemplateRef: { name } } })],
  ['templateRef', (name) => withMain({ steps: [[{ name: 'call', templateRef: { name, template: 'main' } }]] })],
])('editing a template does not affect a workflow that runs it by %s', async ([field, workflowOf]) => {
  const name = field.toLowerCase();
  const version = (value) =>
    withMain(inTurn({ hold: 'hold', later: 'later' }), {
      templates: [{ name: 'later', inputs: { parameters: [{ name: 'version', value }] }, suspend: { duration: '0' } }],
    });
  await applyTemplate(name, version('old'));
  const started = await sandbox.waitForNode(await sandbox.submit(workflowOf(name)), 'hold', 'Running');
  await applyTemplate(name, version('new'));
  const newer = await sandbox.waitForNode(await sandbox.submit(workflowOf(name)), 'hold', 'Running');
  await client.delete(resources.workflowTemplates, { namespace: sandbox.name, name });

  const ended = await Promise.all(
    [started, newer].map(async (each) => sandbox.completed(await askByLabel(sandbox, each, { kind: 'resume' }))),
  );
  expect(ended.map((workflow) => nodeOf(workflow, 'later').inputs.parameters[0].value)).toEqual(['old', 'new']);
});

test('the last success of a template gives the estimated durations', async () => {
  await applyTemplate(
    'timed',
    withMain(inTurn({ nap: 'nap' }), { templates: [{ name: 'nap', suspend: { duration: '2s' } }] }),
  );
  const workflow = {
    metadata: { labels: { [labels.workflowTemplate]: 'timed' } },
    spec: { workflowTemplateRef: { name: 'timed' } },
  };
  const secondsOf = ({ startedAt, finishedAt }) => (Date.parse(finishedAt) - Date.parse(startedAt)) / 1000;

  const first = await sandbox.run(workflow);
  const second = await sandbox.run(workflow);
  expect(first.status.estimatedDuration).toBeUndefined();
  expect(second.status.estimatedDuration).toBe(secondsOf(first.status));
  expect(nodeOf(second, 'nap').estimatedDuration).toBe(secondsOf(nodeOf(first, 'nap')));
});
