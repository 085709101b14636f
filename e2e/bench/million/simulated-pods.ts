import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { annotations, formatTime, labels, type Pod } from '@tiphys/core';

const runMs = 1000;
/** Above any that the real API server gives. */
const firstVersion = 1e12;

/** Pods in memory. Each runs for a second. It emits each watch event as a line. */
export class SimulatedPods extends EventEmitter<{ event: [line: string] }> {
  created = 0;
  /** The nodes that have had a further pod, by name. */
  readonly repeated: string[] = [];
  /** Those whose first pod fails. */
  readonly failing = new Set<string>();
  readonly #pods = new Map<string | undefined, Pod>();
  readonly #steps = new Set<string>();
  #version = firstVersion;

  static isOwnVersion(version: string | null): boolean {
    return Number(version) >= firstVersion;
  }

  get(name: string): Pod | undefined {
    return this.#pods.get(name);
  }

  list(completed: boolean): Pod[] {
    return [...this.#pods.values()].filter(({ metadata }) => metadata.labels?.[labels.completed] === String(completed));
  }

  /** Undefined if the name is taken. */
  create(wanted: Pod): Pod | undefined {
    const { name, annotations: { [annotations.nodeName]: step = '' } = {} } = wanted.metadata;
    if (this.#pods.has(name)) return undefined;
    this.created++;
    if (this.#steps.size === this.#steps.add(step).size) this.repeated.push(step);
    const startedAt = formatTime(Date.now());
    const metadata = { ...wanted.metadata, uid: randomUUID(), creationTimestamp: startedAt };
    const exitCode = this.failing.delete(step) ? 1 : 0;
    const report = (phase: string, state: object): void => {
      const pod = this.#pods.get(name);
      if (pod?.metadata.uid !== metadata.uid) return;
      const main = { name: 'main', image: 'busybox', imageID: '', restartCount: 0, ready: phase === 'Running', state };
      const spec = pod.spec && { ...pod.spec, nodeName: 'node' };
      this.#store('MODIFIED', { ...pod, spec, status: { phase, startTime: startedAt, containerStatuses: [main] } });
    };
    setTimeout(report, 50, 'Running', { running: { startedAt } });
    setTimeout(() => {
      const terminated = {
        exitCode,
        reason: exitCode ? 'Error' : 'Completed',
        startedAt,
        finishedAt: formatTime(Date.now()),
      };
      report(exitCode ? 'Failed' : 'Succeeded', { terminated });
    }, runMs);
    return this.#store('ADDED', { ...wanted, metadata, status: { phase: 'Pending' } });
  }

  /** The controller's one patch: it removes the finalizer, and may label the pod complete. */
  release(pod: Pod, own: Record<string, string> | undefined): Pod {
    const metadata = { ...pod.metadata, finalizers: undefined, labels: { ...pod.metadata.labels, ...own } };
    const isUnwatched = metadata.labels[labels.completed] === 'true';
    return this.#store(isUnwatched ? 'DELETED' : 'MODIFIED', { ...pod, metadata });
  }

  delete(pod: Pod): Pod {
    const last = this.#store('DELETED', pod);
    this.#pods.delete(pod.metadata.name);
    return last;
  }

  #store(type: string, pod: Pod): Pod {
    const object = { ...pod, metadata: { ...pod.metadata, resourceVersion: String(++this.#version) } };
    this.#pods.set(object.metadata.name, object);
    this.emit('event', `${JSON.stringify({ type, object })}\n`);
    return object;
  }
}
