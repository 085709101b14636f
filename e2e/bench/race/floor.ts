import { identityOf, labels, nodeId, podName, type Pod, type Workflow } from '@tiphys/core';
import { buildStepPod } from '@tiphys/engine';
import { metadataOf, resources } from '@tiphys/kube';
import pLimit from 'p-limit';
import { client } from '../../support/cluster.ts';
import type { Figures } from '../harness/results.ts';
import { container, fanOut, standInStep } from './specs.ts';
import { concurrency } from './stand-in.ts';
import { timed } from './timing.ts';
import type { Track } from './track.ts';
import { untilCounted } from './waiting.ts';

// The floor is a bare client that only creates the pods and waits for them.

const spec = { restartPolicy: 'Never', containers: [{ name: 'main', ...container }] };

/** Each pod is created the moment the container before it is seen to end, a second before that pod's phase says so. */
export async function bareChain(namespace: string, length: number): Promise<void> {
  const metadata = { namespace, generateName: 'bare-' };
  const create = (): Promise<Pod> => client.create(resources.pods, { metadata, spec });
  let made = 1;
  let current = await create();
  const { resourceVersion } = current.metadata;
  const watching = { namespace, resourceVersion, signal: AbortSignal.timeout(600_000) };
  for await (const { object } of client.watch(resources.pods, watching)) {
    const ended = object.status?.containerStatuses?.[0]?.state?.terminated;
    if (object.metadata.uid !== current.metadata.uid || !ended) continue;
    if (ended.exitCode !== 0) throw new Error(`The pod ${object.metadata.name} ended with ${ended.exitCode}.`);
    if (made++ === length) return;
    current = await create();
  }
  throw new Error('The watch ended before the last pod did.');
}

/** Times the very pods that the engine would ask for, built beforehand, until the stand-in has finished them. */
export async function bareFanOut({ namespace }: Track, count: number): Promise<Figures> {
  // No controller has this instance ID, so the workflow only owns the pods.
  const metadata = { namespace, name: 'fan-out-0', labels: { [labels.instanceId]: namespace } };
  const owner = await client.create(resources.workflows, { metadata, spec: fanOut(count, standInStep) });
  const pods = Array.from({ length: count }, (_, index) => stepPodOf(owner, index));
  return timed(() =>
    Promise.all([
      untilCounted(resources.pods, { namespace, fieldSelector: 'status.phase=Succeeded' }, count),
      pLimit(concurrency).map(pods, (pod) => client.create(metadataOf(resources.pods), pod)),
    ]),
  );
}

function stepPodOf(owner: Workflow, index: number): Pod {
  const workflow = identityOf(owner);
  const node = { name: `${workflow.name}[0].step(${index}:${index})`, templateName: 'step' };
  const plan = buildStepPod({
    workflow,
    spec: {},
    template: { name: node.templateName, ...standInStep },
    nodeId: nodeId(workflow.name, node.name),
    nodeName: node.name,
    podName: podName(owner, node),
    attempt: '0',
    onExit: false,
    captureResult: false,
    claims: [],
    avoidHosts: [],
    entrypoints: new Map(),
    config: { instanceID: workflow.namespace },
    runtime: { executorImage: '', architecture: '', launchers: {} },
  });
  if ('needs' in plan) throw new Error('A plain step should need no look-up.');
  return plan.pod;
}
