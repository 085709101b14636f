import { annotations } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { afterAll, expect, test } from 'vitest';
import {
  client,
  controllerPods,
  kubectlIn,
  phasesOf,
  systemNamespace,
  useSandbox,
  watchUntil,
} from './support/index.ts';

const sandbox = useSandbox('leader');
const kubectl = kubectlIn(systemNamespace);
const lease = { namespace: systemNamespace, fieldSelector: 'metadata.name=workflow-controller' };

const isDuring = ({ metadata }) => metadata.annotations[annotations.nodeName].endsWith('.during');

async function scale(replicas) {
  await kubectl(['scale', 'deployment/workflow-controller', `--replicas=${replicas}`]);
  await kubectl(['rollout', 'status', 'deployment/workflow-controller']);
}

afterAll(() => scale(1));

test('a standby takes over from a leader that is deleted, and no step runs twice', async () => {
  await scale(2);
  const pods = (await controllerPods()).filter(({ metadata }) => !metadata.deletionTimestamp);
  const holderIn = ([held]) => pods.find(({ metadata }) => held?.spec.holderIdentity?.startsWith(metadata.name));
  const leader = await watchUntil(resources.leases, lease, holderIn);

  const submitted = await sandbox.submit(`
    spec:
      entrypoint: main
      podGC: { strategy: OnPodCompletion, deleteDelayDuration: 0s }
      templates:
        - name: main
          steps: [[{ name: before, template: nap }], [{ name: during, template: nap }], [{ name: after, template: nap }]]
        - name: nap
          container: { image: busybox, command: [sleep, "1"] }
  `);
  await sandbox.waitForPods(submitted, (pods) => pods.some(isDuring));
  await client.delete(resources.pods, leader.metadata);

  const workflow = await sandbox.completed(submitted);
  expect(phasesOf(workflow)).toEqual({ WF: 'Succeeded', before: 'Succeeded', during: 'Succeeded', after: 'Succeeded' });
  const started = { namespace: sandbox.name, fieldSelector: 'involvedObject.kind=Pod,reason=Scheduled' };
  expect(await watchUntil(resources.events, started, (events) => events.length >= 3 && events)).toHaveLength(3);
  const isAnothers = ([held]) => held.spec.holderIdentity && !held.spec.holderIdentity.startsWith(leader.metadata.name);
  await watchUntil(resources.leases, lease, isAnothers);
});
