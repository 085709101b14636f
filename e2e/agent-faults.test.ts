import { resources } from '@tiphys/kube';
import { describe, expect, test } from 'vitest';
import { acting, agentsGone, chains, configMap, runningAgent, single } from './support/agent/fixtures.ts';
import {
  agentRights,
  allNodes,
  allow,
  allVerbs,
  client,
  nodeOf,
  phasesOf,
  useSandbox,
  watchUntil,
} from './support/index.ts';

const rights = [...agentRights, allow(allVerbs, '', 'configmaps')];
const untilReady = { successCondition: 'data.ready' };

describe('the probe of an agent', () => {
  const ns = useSandbox('agent-probe');

  test('is answered', async () => {
    const workflow = await ns.run(single({ http: { url: 'http://127.0.0.1:27460/healthz' } }));
    expect(nodeOf(workflow, 'WF').outputs.result).toBe('ok\n');
  });
});

describe('a waiting step', () => {
  const ns = useSandbox('agent-faults', { rights });
  const namespace = ns.name;
  const makeReady = (name: string) =>
    client.patch(resources.configMaps, { namespace, name }, { type: 'merge', body: { data: { ready: 'yes' } } });

  test('takes no result that its agent did not write', async () => {
    const reading = { outputs: { parameters: [{ name: 'ready', valueFrom: { jsonPath: '{.data.ready}' } }] } };
    const submitted = await ns.submit(single({ ...acting('create', configMap('forged'), untilReady), ...reading }));
    const { name } = (await ns.waitForNode(submitted, 'WF', 'Running')).metadata;
    const forged = { phase: 'Succeeded', outputs: { parameters: [{ name: 'ready', value: 'forged' }] } };
    const patch = { type: 'merge', body: { status: { nodes: { [name]: forged } } } } as const;
    await client.patch(resources.workflowTaskSets, { namespace, name }, patch, { subresource: 'status' });
    await watchUntil(
      resources.workflowTaskSets,
      { namespace, fieldSelector: `metadata.name=${name}` },
      ([found]) => found?.status?.nodes?.[name]?.phase === 'Running',
    );
    await makeReady('forged');
    expect(nodeOf(await ns.completed(submitted), 'WF').outputs.parameters).toMatchObject([{ value: 'yes' }]);
  });

  test('outlives its TaskSet and a failed pod, and does not bring back an object that went meanwhile', async () => {
    const submitted = await ns.submit(
      chains({
        kept: [acting('create', configMap('kept'), untilReady)],
        lost: [acting('create', configMap('lost'), untilReady)],
      }),
    );
    const ref = { namespace, name: submitted.metadata.name };
    const reported = (other?: string) =>
      watchUntil(
        resources.workflowTaskSets,
        { namespace, fieldSelector: `metadata.name=${ref.name}` },
        ([found]) => found?.metadata.uid !== other && Object.keys(found?.status?.nodes ?? {}).length === 2 && found,
      );
    const { metadata } = await reported();
    await client.delete(resources.workflowTaskSets, ref);
    await reported(metadata.uid);

    const first = await runningAgent(ns, submitted);
    await client.patch(resources.pods, first.metadata, { type: 'merge', body: { spec: { activeDeadlineSeconds: 1 } } });
    await ns.waitForPods(submitted, (pods) =>
      pods.every((pod) => pod.metadata.uid !== first.metadata.uid || pod.status?.phase === 'Failed'),
    );
    await client.delete(resources.configMaps, { namespace, name: 'lost' });
    await makeReady('kept');

    const done = await ns.completed(submitted);
    expect(nodeOf(done, 'kept-0').phase).toBe('Succeeded');
    expect(nodeOf(done, 'lost-0').message).toBe('configmap/lost was deleted while the step waited for it');
  });

  test('gives way when the TaskSet is full, and one that can never fit fails', async () => {
    const large = (name: string, kib: number) =>
      acting('create', configMap(name, { padding: `{{=repeat('x', ${kib * 1024})}}` }), untilReady);
    const submitted = await ns.submit(
      chains({ a: [large('a', 500)], b: [large('b', 500)], huge: [large('huge', 800)] }),
    );
    const full = await ns.waitFor(submitted, (latest) =>
      allNodes(latest).some(({ message }) => message?.includes('waiting for room')),
    );
    for (const name of nodeOf(full, 'a-0').message?.includes('room') ? ['b', 'a'] : ['a', 'b']) {
      await ns.waitForNode(submitted, `${name}-0`, 'Running');
      await makeReady(name);
    }
    const done = await ns.completed(submitted);
    expect(phasesOf(done)).toMatchObject({ 'a-0': 'Succeeded', 'b-0': 'Succeeded', 'huge-0': 'Error' });
    expect(nodeOf(done, 'huge-0').message).toContain('Pass the manifest as an artifact');
    await agentsGone(ns, done);
  });
});

describe('a namespace with no room for a pod', () => {
  const ns = useSandbox('agent-quota', { rights });

  test('keeps a step pending until there is some', async () => {
    await ns.apply({
      apiVersion: 'v1',
      kind: 'ResourceQuota',
      metadata: { name: 'none' },
      spec: { hard: { pods: '0' } },
    });
    await ns.kubectl(['wait', 'quota/none', '--for=jsonpath={.status.used.pods}=0', '--timeout=120s']);
    const submitted = await ns.submit(single(acting('create', configMap('later'))));
    const latest = await ns.waitFor(submitted, (workflow) => allNodes(workflow).some(({ message }) => message));
    expect(nodeOf(latest, 'WF')).toMatchObject({
      phase: 'Pending',
      message: expect.stringContaining('exceeded quota'),
    });
    await ns.kubectl(['delete', 'quota/none']);
    expect((await ns.completed(submitted)).status?.phase).toBe('Succeeded');
  });
});
