import { parseTime, type KubernetesObject } from '@tiphys/core';
import { isTransient, keyOf, KubeError, type ObjectRef } from '@tiphys/kube';
import type { ControllerOptions } from './options.ts';

/** The API server gives a request up after this long, unless its `--request-timeout` says otherwise. */
const requestTimeoutMs = 60_000;

/**
 * Keeps a step's pod from being created twice. A create cannot be made conditional, so only the pod's name, while it is
 * taken, turns a second one away. The pod therefore keeps its finalizer for as long as a create may be on its way.
 */
export class PodCreates {
  readonly #options: Pick<ControllerOptions, 'clock' | 'holdsLease'>;
  readonly #leadingSince: { now: number; monotonic: number };
  /** By pod: until when each create that has had no clear answer may still arrive. */
  readonly #unanswered = new Map<string, Set<{ until: number }>>();
  /** By workflow UID: the calls that have not returned. */
  readonly #underWay = new Map<string, Set<Promise<unknown>>>();

  constructor(options: Pick<ControllerOptions, 'clock' | 'holdsLease'>) {
    this.#options = options;
    this.#leadingSince = { now: options.clock.now(), monotonic: options.clock.monotonic() };
  }

  send<T>(workflowUid: string, pod: ObjectRef, create: () => Promise<T>): Promise<T> {
    const calls = this.#underWay.get(workflowUid) ?? new Set();
    const call = this.#send(pod, create).finally(() => {
      calls.delete(call);
      if (calls.size === 0) this.#underWay.delete(workflowUid);
    });
    this.#underWay.set(workflowUid, calls.add(call));
    return call;
  }

  /** A read that overtook a create would have a stop end the step while its pod is about to run. */
  async afterCreates<T>(workflowUid: string, read: () => Promise<T>): Promise<T> {
    const calls = this.#underWay.get(workflowUid);
    if (calls) await Promise.allSettled(calls);
    return read();
  }

  async #send<T>(pod: ObjectRef, create: () => Promise<T>): Promise<T> {
    const { clock, holdsLease } = this.#options;
    // A process that was paused may not have noticed yet that another has taken over.
    if (holdsLease?.() === false)
      throw new KubeError({ code: 0, message: 'This controller no longer holds the lease' });
    const key = keyOf(pod);
    const call = { until: clock.monotonic() + requestTimeoutMs };
    const calls = this.#unanswered.get(key) ?? new Set();
    this.#unanswered.set(key, calls.add(call));
    const settle = (): void => {
      calls.delete(call);
      if (calls.size === 0) this.#unanswered.delete(key);
    };
    try {
      const created = await create();
      settle();
      return created;
    } catch (error) {
      if (mayArrive(error)) clock.after(call.until - clock.monotonic(), settle);
      else settle();
      throw error;
    }
  }

  /** How long the pod must yet keep its finalizer. `isLeaving`: it will go once it has none, and an earlier controller may have asked for it. */
  holdMs(pod: ObjectRef, workflow: KubernetesObject, isLeaving: boolean): number {
    const own = Array.from(this.#unanswered.get(keyOf(pod)) ?? [], ({ until }) => until);
    // Nothing is known of what the last controller sent.
    const isInherited = isLeaving && (parseTime(workflow.metadata.creationTimestamp) ?? 0) < this.#leadingSince.now;
    const inherited = isInherited ? this.#leadingSince.monotonic + requestTimeoutMs : 0;
    return Math.max(inherited, ...own) - this.#options.clock.monotonic();
  }
}

function mayArrive(error: unknown): boolean {
  return error instanceof KubeError && isTransient(error) && error.code !== 429;
}
