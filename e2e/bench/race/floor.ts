import { formatTime, identityOf, labels, nodeId, owningWorkflow, type Pod, type Workflow } from '@tiphys/core';
import { buildStepPod } from '@tiphys/engine';
import { metadataOf, resources } from '@tiphys/kube';
import pLimit from 'p-limit';
import { client } from '../../support/cluster.ts';
import type { Figures } from '../harness/results.ts';
import { container, fanOut, single, standInStep } from './specs.ts';
import { concurrency } from './stand-in.ts';
import { timed } from './timing.ts';
import type { Track } from './track.ts';
import { untilCounted } from './waiting.ts';

// The floor is a bare client that only creates the pods and waits for them. For many workflows it also stores their results.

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

/**
 * The writes that no engine can avoid: each workflow's creation, its pod's creation and end, and its own end. It watches
 * no workflow, says of none that it runs, and labels no pod complete.
 */
export function bareWorkflows({ namespace }: Track, count: number): Promise<Figures> {
  const [submitting, acting] = [pLimit(concurrency), pLimit(concurrency * 2)];
  const owners = new Map<string | undefined, Workflow>();
  const own = { [labels.instanceId]: namespace };

  async function start(index: number): Promise<void> {
    const workflow = { metadata: { namespace, name: `many-${index}`, labels: own }, spec: single(standInStep) };
    const { metadata } = await submitting(() => client.create(metadataOf(resources.workflows), workflow));
    const owner = { ...workflow, metadata };
    owners.set(metadata.uid, owner);
    await acting(() => client.create(metadataOf(resources.pods), stepPodOf(owner, 0)));
  }

  function complete({ metadata, spec: given }: Workflow): Promise<unknown> {
    const { name = '' } = metadata;
    const ended = {
      phase: 'Succeeded',
      startedAt: metadata.creationTimestamp,
      finishedAt: formatTime(Date.now()),
    } as const;
    const status = { ...ended, nodes: { [name]: { ...ended, id: name, name, type: 'Pod' as const } } };
    const marks = { labels: { ...own, [labels.completed]: 'true' }, managedFields: [{}] };
    const completed: Workflow = { metadata: { ...metadata, ...marks }, spec: given, status };
    return acting(() => client.replace(metadataOf(resources.workflows), completed));
  }

  async function follow(): Promise<unknown> {
    const writes: Promise<unknown>[] = [];
    const watching = { namespace, fieldSelector: 'status.phase=Succeeded', signal: AbortSignal.timeout(600_000) };
    for await (const { type, object } of client.watch(resources.pods, watching)) {
      const owner = type === 'ADDED' ? owners.get(owningWorkflow(object)?.uid) : undefined;
      if (owner && writes.push(complete(owner)) === count) return Promise.all(writes);
    }
    throw new Error('The watch ended before the last pod did.');
  }

  const selection = { namespace, labelSelector: `${labels.completed}=true` };
  return timed(() =>
    Promise.all([
      untilCounted(resources.workflows, selection, count),
      follow(),
      ...Array.from({ length: count }, (_, index) => start(index)),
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
    // As long as the usual hash, of which 100,000 would not all differ.
    podName: `${workflow.name}-step-${1e9 + index}`,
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
