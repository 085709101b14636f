import { identityOf, isFinished, labels, owningWorkflow, type Pod, type Workflow } from '@tiphys/core';
import {
  factsOf,
  isBeingEnded,
  loweredDeadlineSeconds,
  savingPods,
  slimPod,
  withReportedArtifacts,
} from '@tiphys/engine';
import { isTransient, listPages, resources } from '@tiphys/kube';
import { unlessGone } from '../pod-writes.ts';
import type { Services } from '../services.ts';

/** Ends the steps of workflows that were deleted while they ran, so that none saves an artifact after artifact GC. */
export class RunningSteps {
  readonly #services: Services;
  /** When the wait for each workflow's steps began, by its UID. */
  readonly #since = new Map<string, number>();

  constructor(services: Services) {
    this.#services = services;
    services.caches.workflows.onChange(
      ({ type, object }) => type === 'deleted' && this.#since.delete(object.metadata.uid ?? ''),
    );
  }

  /** The workflow with all that its steps have saved, or undefined while one may save more. Then ask again. */
  async ended(workflow: Workflow): Promise<Workflow | undefined> {
    if (isFinished(workflow.status?.phase)) return workflow;
    const { caches, clock, lanes, workers } = this.#services;
    const { namespace, uid } = identityOf(workflow);
    const since = this.#since.get(uid) ?? clock.now();
    this.#since.set(uid, since);

    const real = await this.#podsOf(workflow);
    // Warm steps are stopped as their workflow is dropped.
    const pods = [...real, ...(workers.find(uid)?.pods ?? [])];
    const saving = savingPods(pods, clock.now() - since);
    const untold = saving.filter(({ pod }) => !isBeingEnded(pod) && !factsOf(pod).warm);
    await lanes.background.map(untold, ({ pod, method }) => this.#end(pod, method.kind === 'deadline'));
    if (saving.length > 0) return undefined;
    return withReportedArtifacts(workflow, pods, (name) => caches.taskResults.get({ namespace, name }));
  }

  /** They are labelled complete as soon as their workflow is deleted, which takes them out of the cache. */
  async #podsOf(workflow: Workflow): Promise<Pod[]> {
    const { client, signal } = this.#services;
    const { namespace, name, uid } = identityOf(workflow);
    const labelSelector = `${labels.workflow}=${name},!${labels.component}`;
    const pods: Pod[] = [];
    for await (const { items } of listPages(client, resources.pods, { namespace, labelSelector, signal })) {
      pods.push(...items.filter((pod) => owningWorkflow(pod)?.uid === uid).map(slimPod));
    }
    return pods;
  }

  /** A deadline leaves the pod in place, with the executor's report. */
  async #end(pod: Pod, byDeadline: boolean): Promise<void> {
    const { client, signal } = this.#services;
    const { uid, ...ref } = identityOf(pod);
    if (byDeadline) {
      const body = { metadata: { uid }, spec: { activeDeadlineSeconds: loweredDeadlineSeconds } };
      try {
        await client.patch(resources.pods, ref, { type: 'merge', body }, { signal });
        return;
      } catch (error) {
        if (isTransient(error)) throw error;
      }
    }
    await unlessGone(client.delete(resources.pods, ref, { preconditions: { uid }, signal }));
  }
}
