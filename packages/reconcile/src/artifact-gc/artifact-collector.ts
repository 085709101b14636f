import { finalizers, identityOf, instanceSelector, isFinished, labels, messageOf, owningWorkflow } from '@tiphys/core';
import type { Pod, Workflow } from '@tiphys/core';
import {
  adaptedTo,
  type Adaptations,
  artifactGCComponent,
  assessPod,
  buildCollectorPod,
  decideArtifactGC,
  slimPod,
  withoutFinalizer,
  type Batch,
  type ContainerVerdict,
  type ImageEntrypoint,
  type StepPod,
} from '@tiphys/engine';
import { isAlreadyExists, isForbidden, keyOf, resources, unlessNotFound, WatchCache, WorkQueue } from '@tiphys/kube';
import { workflowKeyOf } from '../caches.ts';
import { mayPass } from '../passing-errors.ts';
import { withinShare } from '../replicas/share.ts';
import { reviewWorkflow } from '../seals/review.ts';
import type { Services } from '../services.ts';
import { readWorkflow, storeWorkflow } from '../workflow-store.ts';
import { collectedWorkflow } from './restricted-sources.ts';
import { RunningSteps } from './running-steps.ts';

/** How soon to try again after the cluster has refused a pod. */
const refusedRetryMs = 60_000;
/** How often to look whether a deleted workflow's steps have ended. */
const stepsPollMs = 2000;

/** Deletes the artifacts of workflows that have the artifact GC finalizer, and then removes it. */
export class ArtifactCollector {
  readonly #services: Services;
  readonly #pods: WatchCache<Pod, 'workflow'>;
  readonly #queue: WorkQueue;
  readonly #steps: RunningSteps;

  constructor(services: Services) {
    const { client, clock, logger, namespace, config, caches, share } = services;
    this.#services = services;
    this.#steps = new RunningSteps(services);
    this.#queue = new WorkQueue({
      name: 'artifact-gc',
      concurrency: 4,
      work: (key) => this.#reconcile(key),
      clock,
      logger,
    });
    this.#pods = new WatchCache<Pod, 'workflow'>({
      client,
      clock,
      logger,
      namespace,
      resource: resources.pods,
      ...withinShare(share, `${labels.component}=${artifactGCComponent},${instanceSelector(config().instanceID)}`),
      transform: slimPod,
      indexes: { workflow: (pod) => [workflowKeyOf(pod)] },
    });
    this.#pods.onChange(({ object }) => this.#queue.add(workflowKeyOf(object)));
    caches.workflows.onChange(({ object }) => {
      if (isDue(object)) this.#queue.add(keyOf(object.metadata));
    });
  }

  /** Works until the controller stops. */
  async run(): Promise<void> {
    const { signal } = this.#services;
    void this.#pods.run(signal);
    await this.#pods.synced;
    await this.#queue.run(signal);
  }

  async #reconcile(key: string): Promise<void> {
    const { caches, events, seals } = this.#services;
    if (!isDue(caches.workflows.get(key))) return;
    const sealKey = await seals.key();
    const read = await readWorkflow(this.#services, key);
    if (!read) return;
    const { workflow: reviewed, isChanged } = await reviewWorkflow(this.#services, read, sealKey);
    // The reconciler answers a rewrite, unless the workflow is being deleted.
    if (!isDue(reviewed) || (isChanged && !reviewed.metadata.deletionTimestamp)) return;
    const workflow = await this.#steps.ended(reviewed);
    if (!workflow) return this.#queue.addAfter(key, stepsPollMs);

    const pods = this.#pods
      .byIndex('workflow', key)
      .filter((pod) => owningWorkflow(pod)?.uid === workflow.metadata.uid);
    const verdicts = new Map<string, ContainerVerdict>(
      pods.map((pod) => [pod.metadata.name ?? '', assessPod(pod, undefined)]),
    );
    for (const batch of decideArtifactGC(workflow, verdicts).start) {
      try {
        await this.#start(workflow, batch);
      } catch (error) {
        if (mayPass(error) || this.#services.signal.aborted) throw error;
        // No pod can run in a namespace that is being deleted, and the finalizer would hold it up for ever.
        if (isForbidden(error) && messageOf(error).includes('being terminated')) {
          await storeWorkflow(this.#services, withoutFinalizer(workflow));
          return;
        }
        verdicts.set(batch.podName, { phase: 'Error', message: messageOf(error) });
        this.#queue.addAfter(key, refusedRetryMs);
      }
    }

    const { changed, newFault, spent } = decideArtifactGC(workflow, verdicts);
    if (changed) await unlessNotFound(storeWorkflow(this.#services, changed));
    if (newFault)
      events.record(identityOf(workflow), { type: 'Warning', reason: 'ArtifactGCFailure', message: newFault });
    for (const name of spent) await this.#deletePod(workflow.metadata.namespace, name);
  }

  async #start(workflow: Workflow, batch: Batch, adaptations: Adaptations = {}): Promise<void> {
    const { client, podFiles, signal } = this.#services;
    const collected = await collectedWorkflow(this.#services, workflow, batch);
    const { pod, configMaps } = await this.#plan(collected, batch, adaptations);
    try {
      for (const configMap of configMaps) await podFiles.ensure(configMap);
      await client.create(resources.pods, pod, { signal });
    } catch (error) {
      const adapted = adaptedTo(messageOf(error), adaptations);
      if (adapted) return this.#start(workflow, batch, adapted);
      if (!isAlreadyExists(error)) throw error;
    }
  }

  /** The sidecars of artifact plugins need their entrypoints looked up. */
  async #plan(workflow: Workflow, batch: Batch, adaptations: Adaptations): Promise<StepPod> {
    const { config, runtime } = this.#services;
    const entrypoints = new Map<string, ImageEntrypoint>();
    for (;;) {
      const plan = buildCollectorPod(workflow, batch, { config: config(), runtime, entrypoints, ...adaptations });
      if (!('needs' in plan)) return plan;
      for (const query of plan.needs) entrypoints.set(query.image, await this.#services.entrypoints.lookUp(query));
    }
  }

  async #deletePod(namespace: string | undefined, name: string): Promise<void> {
    const { client, signal } = this.#services;
    await unlessNotFound(client.delete(resources.pods, { namespace, name }, { signal }));
  }
}

function isDue(workflow: Workflow | undefined): boolean {
  const { finalizers: held, deletionTimestamp } = workflow?.metadata ?? {};
  return (
    held?.includes(finalizers.artifactGC) === true &&
    (deletionTimestamp !== undefined || isFinished(workflow?.status?.phase))
  );
}
