import { labels, type Pod, type Workflow } from '@tiphys/core';
import { metadataOf, resources, unlessNotFound } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { acting, agentsGone, chains, configMap, runningAgent, single } from './support/agent/fixtures.ts';
import {
  agentRights,
  allNodes,
  allow,
  allVerbs,
  client,
  executorRights,
  findNode,
  logOf,
  nodeOf,
  phasesOf,
  readCase,
  useSandbox,
  watchUntil,
} from './support/index.ts';

const rights = [
  ...executorRights,
  ...agentRights,
  allow(allVerbs, '', 'configmaps'),
  allow('get list watch create', 'argoproj.io', 'workflows'),
];
const ns = useSandbox('monitors', { rights });
const namespace = ns.name;

const untilReady = { successCondition: 'data.state == ready', failureCondition: 'data.state == broken' };
const change = (name: string, body: object) =>
  client.patch(resources.configMaps, { namespace, name }, { type: 'merge', body });
const setState = (name: string, state: string) => change(name, { data: { state } });
const kill = (pod: Pod) => client.delete(resources.pods, pod.metadata, { gracePeriodSeconds: 0 });
const allWaiting = (workflow: Workflow, ...names: string[]) =>
  ns.waitFor(workflow, (latest) => names.every((name) => findNode(latest, name)?.message?.startsWith('Waiting for')));

test('100 child workflows use one pod and one watch, and killing the pod makes none twice and loses no result', async () => {
  const child = {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Workflow',
    metadata: { generateName: 'child-', labels: { number: '{{inputs.parameters.number}}' } },
    spec: { suspend: true, entrypoint: 'main', templates: [{ name: 'main', suspend: { duration: '0' } }] },
  };
  const parameters = [{ name: 'number', value: '{{item}}' }];
  const templates = [
    {
      name: 'main',
      steps: [[{ name: 'child', template: 'child', withSequence: { count: '100' }, arguments: { parameters } }]],
    },
    {
      name: 'child',
      inputs: { parameters: [{ name: 'number' }] },
      ...acting('create', child, { successCondition: 'status.phase == Succeeded', setOwnerReference: true }),
      outputs: { parameters: [{ name: 'number', valueFrom: { jsonPath: '{.metadata.labels.number}' } }] },
    },
  ];
  const parent = await ns.submit({ spec: { entrypoint: 'main', templates } });
  const children = { namespace, labelSelector: `${labels.monitoredResource}=${parent.metadata.name}` };
  const steps = (workflow: Workflow, phase: string) =>
    allNodes(workflow).filter((node) => node.templateName === 'child' && node.phase === phase);
  const release = (some: Pick<Workflow, 'metadata'>[]) =>
    Promise.all(
      some.map(({ metadata }) =>
        client.patch(resources.workflows, metadata, { type: 'merge', body: { spec: { suspend: null } } }),
      ),
    );

  // Once while it creates them, and once while results come in.
  const [first] = await ns.waitForPods(parent, (pods) => pods.length > 0 && pods);
  await watchUntil(metadataOf(resources.workflows), children, (made) => made.length >= 10);
  await kill(first!);
  const second = await runningAgent(ns, parent, first);
  const made = await watchUntil(metadataOf(resources.workflows), children, (all) => all.length >= 100 && all);
  await ns.waitFor(parent, (latest) => steps(latest, 'Running').length === 100);
  await release(made.slice(0, 50));
  await ns.waitFor(parent, (latest) => steps(latest, 'Succeeded').length > 0);
  expect(await ns.pods(parent)).toHaveLength(1);
  expect((await logOf(second, { container: 'main' })).match(/Opening a watch/g)).toHaveLength(1);
  await kill(second);
  await release(made.slice(50));

  const done = await ns.completed(parent);
  expect(done.status).toMatchObject({ phase: 'Succeeded', progress: '100/100' });
  for (const { inputs, outputs } of steps(done, 'Succeeded'))
    expect(outputs?.parameters?.[0]?.value).toBe(inputs?.parameters?.[0]?.value);
  expect((await client.list(metadataOf(resources.workflows), children)).items).toHaveLength(100);
  await agentsGone(ns, done);
});

test('conditions follow the object, however it is watched, under a name that makes node IDs too long for a label', async () => {
  await ns.apply(configMap('foreign'), configMap('held', {}, { finalizers: ['example.com/hold'] }));
  const waitingOn = (name: string) => acting('create', configMap(name), untilReady);
  const submitted = await ns.submit({
    metadata: { name: 'w'.repeat(63) },
    ...chains({
      ready: [waitingOn('ready')],
      broken: [waitingOn('broken')],
      deleted: [waitingOn('deleted')],
      unlabelled: [waitingOn('unlabelled')],
      relabelled: [waitingOn('relabelled')],
      foreign: [acting('get', configMap('foreign'), untilReady)],
      held: [acting('delete', configMap('held'))],
    }),
  });
  await allWaiting(
    submitted,
    ...['ready', 'broken', 'deleted', 'unlabelled', 'relabelled', 'foreign', 'held'].map((name) => `${name}-0`),
  );

  await setState('ready', 'ready');
  await ns.waitForNode(submitted, 'ready-0', 'Succeeded');
  const finished = nodeOf(await ns.get(submitted), 'ready-0').id;
  await watchUntil(
    resources.workflowTaskSets,
    { namespace, fieldSelector: `metadata.name=${submitted.metadata.name}` },
    ([taskSet]) => taskSet && Object.keys(taskSet.spec?.tasks ?? {}).length === 6 && !taskSet.status?.nodes?.[finished],
  );

  await change('unlabelled', { metadata: { labels: null } });
  await change('relabelled', { metadata: { labels: { [labels.monitoredResourceNodeId]: 'another' } } });
  await client.delete(resources.configMaps, { namespace, name: 'deleted' });
  await ns.waitForNode(submitted, 'deleted-0', 'Failed');
  await Promise.all(['unlabelled', 'relabelled', 'foreign'].map((name) => setState(name, 'ready')));
  await setState('broken', 'broken');
  await change('held', { metadata: { finalizers: null } });

  const done = await ns.completed(submitted);
  expect(phasesOf(done)).toMatchObject({
    'unlabelled-0': 'Succeeded',
    'relabelled-0': 'Succeeded',
    'foreign-0': 'Succeeded',
    'held-0': 'Succeeded',
    'broken-0': 'Failed',
  });
  expect(nodeOf(done, 'deleted-0').message).toBe('configmap/deleted was deleted while the step waited for it');
  expect(nodeOf(done, 'ready-0').message).toBeUndefined();
});

test("a step's own account applies, and without the right to watch it polls", async () => {
  await ns.account('reader', [...agentRights, allow('get', '', 'configmaps')]);
  await ns.apply(configMap('polled'));
  const submitted = await ns.submit(
    chains({ polled: [{ ...acting('get', configMap('polled'), untilReady), serviceAccountName: 'reader' }] }),
  );
  await allWaiting(submitted, 'polled-0');
  expect((await ns.pods(submitted)).map(({ spec }) => spec?.serviceAccountName)).toEqual(['reader']);
  await setState('polled', 'ready');
  expect((await ns.completed(submitted)).status?.phase).toBe('Succeeded');
});

test("a step's timeout, retries and locks apply", async () => {
  const locked = (name: string) => ({
    ...acting('create', configMap(name), untilReady),
    synchronization: { mutexes: [{ name: 'one' }] },
  });
  const failing = configMap('', { state: 'broken' }, { generateName: 'retried-', labels: { retried: '' } });
  const submitted = await ns.submit(
    chains({
      timed: [{ ...acting('create', configMap('timed'), untilReady), timeout: '3s' }],
      retried: [{ ...acting('create', failing, untilReady), retryStrategy: { limit: 2 } }],
      left: [locked('left')],
      right: [locked('right')],
    }),
  );
  const holds = (workflow: Workflow, name: string) =>
    findNode(workflow, `${name}-0`)?.message?.startsWith('Waiting for configmap');
  const latest = await ns.waitFor(submitted, (workflow) => holds(workflow, 'left') || holds(workflow, 'right'));
  const [holder = '', waiter = ''] = holds(latest, 'left') ? ['left', 'right'] : ['right', 'left'];
  await ns.waitForNode(submitted, 'retried-0', 'Failed');
  expect(await unlessNotFound(client.get(resources.configMaps, { namespace, name: waiter }))).toBeUndefined();
  await setState(holder, 'ready');
  await ns.waitFor(submitted, (workflow) => holds(workflow, waiter));
  await setState(waiter, 'ready');

  const done = await ns.completed(submitted);
  expect(phasesOf(done)).toMatchObject({ 'timed-0': 'Failed', 'left-0': 'Succeeded', 'right-0': 'Succeeded' });
  expect(nodeOf(done, 'timed-0').message).toMatch(/deadline|timeout|timed out/i);
  expect((await client.list(resources.configMaps, { namespace, labelSelector: 'retried' })).items).toHaveLength(3);
});

test("after a manual retry a step makes a new object, and never adopts the earlier run's", async () => {
  const generated = configMap('', { state: 'broken' }, { generateName: 'rerun-', labels: { rerun: '' } });
  const fixed = configMap('fixed', { state: 'broken' });
  const failed = await ns.run(
    chains({ generated: [acting('create', generated, untilReady)], fixed: [acting('create', fixed, untilReady)] }),
  );
  await setState('fixed', 'ready');
  await ns.archived(failed);
  await ns.argo(['retry', failed.metadata.name ?? '']);
  const done = await ns.completed(failed);
  expect(nodeOf(done, 'fixed-0')).toMatchObject({
    phase: 'Failed',
    message: expect.stringContaining('already exists'),
  });
  expect((await client.list(resources.configMaps, { namespace, labelSelector: 'rerun' })).items).toHaveLength(2);
});

test('stop-waiting-resource: stopping ends the wait and runs the exit handler', async () => {
  const submitted = await ns.submit(readCase('stop-waiting-resource'));
  const { name = '' } = submitted.metadata;
  const flag = { namespace, fieldSelector: `metadata.name=${name}-flag` };
  await watchUntil(resources.configMaps, flag, ([found]) => found);
  await ns.argo(['stop', name]);
  const done = await ns.completed(submitted);
  expect(done.status?.phase).toBe('Failed');
  expect(phasesOf(done)).toEqual({ WF: 'Failed', 'WF.onExit': 'Succeeded' });
  await agentsGone(ns, done);
  expect(await ns.argo(['get', '--no-color', name])).toContain(`✖ ${name}`);
  expect((await client.list(resources.configMaps, flag)).items).toHaveLength(1);
  await client.delete(resources.workflows, done.metadata);
  await watchUntil(resources.configMaps, flag, (left) => left.length === 0);
});

test('a workflow that takes the name of a deleted one gets an agent and results of its own', async () => {
  const first = await ns.submit({
    metadata: { name: 'reused' },
    ...single(acting('create', configMap('first-use'), untilReady)),
  });
  await allWaiting(first, 'WF');
  await client.delete(resources.workflows, first.metadata);
  const second = await ns.run({ metadata: { name: 'reused' }, ...single(acting('create', configMap('second-use'))) });
  expect(second.status?.phase).toBe('Succeeded');
  expect((await client.get(resources.configMaps, { namespace, name: 'second-use' })).metadata.name).toBe('second-use');
});
