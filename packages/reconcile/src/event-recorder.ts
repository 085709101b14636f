import { apiVersion, formatTime, type KubernetesEvent, type WorkflowIdentity } from '@tiphys/core';
import type { WorkflowEvent } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import pLimit from 'p-limit';
import type { ControllerOptions } from './options.ts';

const largestBacklog = 10_000;
const longestMessage = 1024;

/** Writes Kubernetes Events in the background. They are best effort, so they never hold a workflow up. */
export class EventRecorder {
  readonly #options: ControllerOptions;
  readonly #signal: AbortSignal;
  readonly #limit = pLimit(2);
  #lastStamp = 0n;

  constructor(options: ControllerOptions, signal: AbortSignal) {
    this.#options = options;
    this.#signal = signal;
  }

  record(workflow: WorkflowIdentity, event: WorkflowEvent, kind: 'Workflow' | 'CronWorkflow' = 'Workflow'): void {
    const { client, clock, logger } = this.#options;
    if (this.#limit.pendingCount >= largestBacklog) return;
    const now = clock.now();
    const stamp = BigInt(Math.floor(now)) * 1_000_000n;
    this.#lastStamp = stamp > this.#lastStamp ? stamp : this.#lastStamp + 1n;
    const name = `${workflow.name}.${this.#lastStamp.toString(16)}`;
    this.#limit(() =>
      client.create(resources.events, eventOf(name, { kind, ...workflow }, event, now), { signal: this.#signal }),
    ).catch((err) => logger.debug({ ...workflow, reason: event.reason, err }, 'Could not record an event'));
  }
}

function eventOf(
  name: string,
  subject: WorkflowIdentity & { kind: string },
  { type, reason, message, annotations }: WorkflowEvent,
  now: number,
): KubernetesEvent {
  return {
    metadata: { name, namespace: subject.namespace, annotations },
    involvedObject: { apiVersion, ...subject },
    type,
    reason,
    message: message.slice(0, longestMessage),
    source: { component: 'workflow-controller' },
    firstTimestamp: formatTime(now),
    lastTimestamp: formatTime(now),
    count: 1,
  };
}
