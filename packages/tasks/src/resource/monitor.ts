import { messageOf, type KubernetesObject } from '@tiphys/core';
import { isOlderVersion, isTransient, unlessNotFound } from '@tiphys/kube';
import { judge, type Conditions, type Verdict } from './conditions.ts';
import { hasMonitorLabels, nodeLabelValue } from './marks.ts';
import { nameOf, read, type Step, type Subject, type Target } from './step.ts';
import type { Watches } from './watches.ts';

export interface Decision {
  verdict: Verdict;
  /** The state that decided it. */
  object: KubernetesObject;
}

const pollMs = 2000;

/** Waits until a condition holds. It keeps no copy of the object meanwhile, since thousands may be waited for at once. */
export class Monitor {
  readonly #step: Step;
  readonly #conditions: Conditions;
  readonly #watches: Watches;
  readonly #target: Target;
  readonly #uid: string | undefined;
  readonly #decision = Promise.withResolvers<Decision>();
  #version: string | undefined;
  #method: 'label' | 'name' | 'poll' | 'done' | undefined;
  #leaveMethod = (): void => {};

  constructor(step: Step, conditions: Conditions, watches: Watches, { resource, ref, object }: Subject) {
    this.#step = step;
    this.#conditions = conditions;
    this.#watches = watches;
    this.#target = { resource, ref };
    this.#uid = object.metadata.uid;
    this.#see(object);
    if (this.#method === 'done') return;

    step.report({ phase: 'Running', message: `Waiting for ${nameOf(this.#target)}` });
    step.log(`Waiting for ${nameOf(this.#target)}`);
    step.signal.addEventListener('abort', () => this.#fail(step.signal.reason), { once: true });
    const { subresource = 'status' } = step.flags;
    // Other subresources, such as a scale, are objects of their own that no watch shows.
    if (step.signal.aborted) this.#fail(step.signal.reason);
    else if (subresource !== 'status') this.#poll();
    else this.#watch(hasMonitorLabels(step, object) ? 'label' : 'name');
  }

  get decision(): Promise<Decision> {
    return this.#decision.promise;
  }

  #see(object: KubernetesObject): void {
    const { resourceVersion } = object.metadata;
    if (this.#method === 'done' || isOlderVersion(resourceVersion, this.#version)) return;
    this.#version = resourceVersion;
    const verdict = judge(this.#conditions, object);
    if (verdict) {
      this.#use('done');
      this.#decision.resolve({ verdict, object });
    } else if (this.#method === 'label' && !hasMonitorLabels(this.#step, object)) {
      this.#watch('name');
    }
  }

  async #check(): Promise<void> {
    if (this.#method === 'done') return;
    try {
      const object = await unlessNotFound(read(this.#step, this.#target, this.#step.flags.subresource));
      if (!object || object.metadata.uid !== this.#uid)
        throw new Error(`${nameOf(this.#target)} was deleted while the step waited for it`);
      this.#see(object);
    } catch (error) {
      // A long wait must outlast a long outage of the API server.
      if (!isTransient(error)) this.#fail(error);
      else if (this.#method !== 'poll') this.#step.clock.after(pollMs, () => void this.#check());
    }
  }

  #watch(method: 'label' | 'name'): void {
    const { resource, ref } = this.#target;
    const { workflow, nodeId } = this.#step;
    const which =
      method === 'label' ? { workflow: workflow.name, node: nodeLabelValue(nodeId) } : { name: ref.name ?? '' };
    this.#use(method);
    const unsubscribe = this.#watches.subscribe(
      { resource, namespace: ref.namespace, ...which },
      {
        changed: (object) => {
          if (object.metadata.uid === this.#uid) this.#see(object);
        },
        unsure: () => void this.#check(),
        refused: (error) => {
          this.#step.log(`Polling, since the object cannot be watched: ${messageOf(error)}`);
          this.#poll();
        },
      },
    );
    // A watch that was refused before says so at once.
    if (this.#method === method) this.#leaveMethod = unsubscribe;
    else unsubscribe();
  }

  #poll(): void {
    this.#use('poll');
    void this.#check().then(() => {
      if (this.#method === 'poll') this.#leaveMethod = this.#step.clock.after(pollMs, () => this.#poll());
    });
  }

  #use(method: 'label' | 'name' | 'poll' | 'done'): void {
    this.#leaveMethod();
    this.#leaveMethod = () => {};
    this.#method = method;
  }

  #fail(error: unknown): void {
    this.#use('done');
    this.#decision.reject(error);
  }
}
