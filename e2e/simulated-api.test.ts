import { setTimeout } from 'node:timers/promises';
import { KubeError, metadataOf, resources, unlessNotFound } from '@tiphys/kube';
import { ApiServer, collectGarbage, SimulatedClient } from '@tiphys/simulator';
import { describe, test } from 'vitest';
import { client as realClient, useSandbox } from './support/index.ts';

// The simulator's verdicts are worth only as much as its API server. Each story is played on both, and must read the same.

const namespace = useSandbox('simulated-api').name;
const { configMaps, pods, workflows, workflowTaskSets: taskSets } = resources;
const finalizer = 'workflows.argoproj.io/status';
// No controller takes objects of this instance.
const labels = { 'workflows.argoproj.io/controller-instanceid': 'simulated-api' };

function simulatedClient() {
  const server = new ApiServer(Date.now);
  collectGarbage(server, (collect) => setImmediate(collect));
  return new SimulatedClient(server, {
    name: 'test',
    call: (_call, perform) => Promise.try(perform),
    carry: async () => {},
  });
}

const resultOf = (call, read = (_result) => 'done' as unknown) =>
  call.then(read, (error) => {
    if (!(error instanceof KubeError)) throw error;
    return `${error.code} ${error.reason}${error.code === 422 && error.message.includes('metadata.uid') ? ' metadata.uid' : ''}`;
  });
const merge = (body) => ({ type: 'merge', body }) as const;
const json = (...body) => ({ type: 'json', body }) as const;
const status = { subresource: 'status' };

/** No kubelet touches it: it is bound to a node that does not exist, or to none. */
const idlePod = (metadata, nodeName?) => ({
  metadata: { ...metadata, finalizers: [finalizer] },
  spec: { nodeName, schedulerName: 'none', restartPolicy: 'Never', containers: [{ name: 'main', image: 'busybox' }] },
});
const release = (uid) =>
  ({
    type: 'strategic',
    body: { metadata: { uid, labels: { done: 'true' }, '$deleteFromPrimitiveList/finalizers': [finalizer] } },
  }) as const;

const stories = {
  async 'versions and preconditions'(client, ref) {
    const first = await client.create(workflows, {
      metadata: { ...ref, labels },
      spec: {},
      status: { phase: 'Running' },
    });
    const second = await client.replace(workflows, { ...first, status: { phase: 'Failed' } });
    const { uid, resourceVersion } = second.metadata;
    return {
      statuses: [first.status, second.status],
      grows: Number(resourceVersion) > Number(first.metadata.resourceVersion),
      sameAgain: await resultOf(
        client.replace(workflows, second),
        (stored) => stored.metadata.resourceVersion === resourceVersion,
      ),
      twice: await resultOf(client.create(workflows, { metadata: ref, spec: {} })),
      staleReplace: await resultOf(client.replace(workflows, first)),
      stalePatch: await resultOf(
        client.patch(workflows, ref, merge({ metadata: { resourceVersion: first.metadata.resourceVersion } })),
      ),
      replaceOther: await resultOf(
        client.replace(workflows, { ...second, metadata: { ...second.metadata, uid: 'other' } }),
      ),
      metadataOnly: (await client.get(metadataOf(workflows), ref)).spec,
      generations: [first, second, await client.replace(metadataOf(workflows), second)].map(
        ({ metadata }) => metadata.generation,
      ),
      deleteOther: await resultOf(client.delete(workflows, ref, { preconditions: { uid: 'other' } })),
      deleteStale: await resultOf(
        client.delete(workflows, ref, { preconditions: { resourceVersion: first.metadata.resourceVersion } }),
      ),
      deleted: await resultOf(client.delete(workflows, ref, { preconditions: { uid, resourceVersion } })),
      afterwards: [await resultOf(client.get(workflows, ref)), await resultOf(client.replace(workflows, second))],
    };
  },

  async "a change of a workflow's metadata"(client, ref) {
    await client.create(workflows, { metadata: { ...ref, labels }, spec: {}, status: { phase: 'Running' } });
    const changes = [
      { metadata: { annotations: { a: 'b' } } },
      { spec: { suspend: true } },
      { status: { message: 'm' } },
    ];
    const generations = [];
    for (const body of changes) generations.push((await client.patch(workflows, ref, merge(body))).metadata.generation);
    return generations;
  },

  async "a TaskSet's patches and status"(client, ref) {
    const nodes = { a: { phase: 'Running', message: 'busy' } };
    const created = await client.create(taskSets, {
      metadata: { ...ref, labels },
      spec: { tasks: { a: { name: 'a' } } },
      status: { nodes },
    });
    const patch = (body, options?) =>
      resultOf(client.patch(taskSets, ref, body, options), (stored) => [
        stored.spec,
        stored.status,
        stored.metadata.generation,
      ]);
    const isOwn = { op: 'test', path: '/metadata/uid', value: created.metadata.uid };
    return {
      created: created.status,
      statusInMain: await patch(merge({ status: { nodes } })),
      addWithoutMap: await patch(json({ op: 'add', path: '/status/nodes/a', value: nodes.a }), status),
      emptyMap: await patch(merge({ status: { nodes: {} } }), status),
      specInStatus: await patch(merge({ spec: { tasks: { a: null } }, status: { nodes } }), status),
      nulls: await patch(merge({ status: { nodes: { a: { message: null } } } }), status),
      otherUid: await patch(merge({ metadata: { uid: 'other' }, spec: { tasks: { a: null } } })),
      otherUidInStatus: await patch(
        merge({ metadata: { uid: 'other' }, status: { nodes: { a: { phase: 'Failed' } } } }),
        status,
      ),
      staleInStatus: await patch(merge({ metadata: { resourceVersion: created.metadata.resourceVersion } }), status),
      failedTest: await patch(json({ ...isOwn, value: 'other' })),
      failedTestInStatus: await patch(json({ ...isOwn, value: 'other' }), status),
      emptied: await patch(merge({ status: { nodes: { a: null } } }), status),
      addResult: await patch(json(isOwn, { op: 'add', path: '/status/nodes/a', value: nodes.a }), status),
      oldGeneration: await patch(json({ op: 'test', path: '/metadata/generation', value: 0 })),
      sameGeneration: await patch(json({ op: 'test', path: '/metadata/generation', value: 1 })),
      removeMissing: await patch(json({ op: 'remove', path: '/spec/tasks/b' })),
      addAndRemove: await patch(
        json(
          isOwn,
          { op: 'add', path: '/spec/tasks/b~1c', value: { name: 'b' } },
          { op: 'remove', path: '/spec/tasks/a' },
        ),
      ),
    };
  },

  async 'a finalizer on a pod that never ran'(client, ref) {
    const {
      metadata,
      status: { phase },
    } = await client.create(pods, idlePod(ref));
    await client.delete(pods, ref);
    return {
      phase,
      grace: (await client.get(pods, ref)).metadata.deletionGracePeriodSeconds,
      taken: await resultOf(client.create(pods, idlePod(ref))),
      releaseOther: await resultOf(client.patch(pods, ref, release('other'))),
      released: await resultOf(client.patch(pods, ref, release(metadata.uid))),
      afterwards: await resultOf(client.get(pods, ref)),
    };
  },

  async "a bound pod's grace period"(client, ref) {
    const { metadata } = await client.create(pods, idlePod(ref, 'nowhere'));
    const deleteWith = async (gracePeriodSeconds) => {
      await client.delete(pods, ref, { gracePeriodSeconds });
      const { deletionTimestamp, deletionGracePeriodSeconds: grace } = (await client.get(pods, ref)).metadata;
      return { grace, deletedAt: Date.parse(deletionTimestamp) - grace * 1000 };
    };
    const deletions = [await deleteWith(undefined), await deleteWith(60), await deleteWith(20)];
    await setTimeout(1100);
    deletions.push(await deleteWith(0));
    await client.patch(pods, ref, release(metadata.uid));
    return {
      graces: deletions.map(({ grace }) => grace),
      isMovedLater: deletions.map(({ deletedAt }) => deletedAt > deletions[0].deletedAt),
      afterwards: await resultOf(client.get(pods, ref)),
    };
  },

  async 'a watch with a selector'(client, ref) {
    const selection = { namespace, labelSelector: 'seen=yes,!hidden', fieldSelector: `metadata.name=${ref.name}` };
    const { resourceVersion } = (await client.list(configMaps, selection)).metadata;
    const change = (step, changed) =>
      client.patch(configMaps, ref, merge({ metadata: { labels: changed }, data: { step } }));
    await client.create(configMaps, { metadata: { ...ref, name: 'other', labels: { seen: 'yes' } } });
    await client.create(configMaps, { metadata: ref, data: { step: 'created' } });
    await change('enters', { seen: 'yes' });
    await change('changes', {});
    const listed = (await client.list(configMaps, selection)).items.length;
    await change('leaves', { hidden: 'yes' });
    await change('returns', { hidden: null });
    await client.delete(configMaps, ref);
    const events: string[] = [];
    for await (const { type, object } of client.watch(configMaps, { ...selection, resourceVersion })) {
      if (events.push(`${type} ${object.data.step}`) === 5) break;
    }
    return { listed, events };
  },

  async 'garbage collection'(client, ref) {
    const { metadata } = await client.create(configMaps, { metadata: ref });
    const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: ref.name, uid: metadata.uid }];
    const early = await client.create(pods, idlePod({ namespace, name: 'early', ownerReferences }));
    await client.delete(configMaps, ref);
    await client.create(configMaps, { metadata: ref });
    const late = await client.create(configMaps, { metadata: { namespace, name: 'late', ownerReferences } });
    while (await unlessNotFound(client.get(configMaps, late.metadata))) await setTimeout(200);
    while (!(await client.get(pods, early.metadata)).metadata.deletionTimestamp) await setTimeout(200);
    await client.patch(pods, early.metadata, release(early.metadata.uid));
    return resultOf(client.get(pods, early.metadata));
  },
};

describe.concurrent('the simulated API server agrees with the real one on', () => {
  test.for(Object.entries(stories).map(([name, play], index) => ({ name, play, index })))(
    '$name',
    async ({ play, index }, { expect }) => {
      const ref = { namespace, name: `story-${index}` };
      expect(await play(simulatedClient(), ref)).toEqual(await play(realClient, ref));
    },
  );
});
