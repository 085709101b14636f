import { formatTime, type ContainerStatus, type Pod } from '@tiphys/core';
import { frame, type Report } from '@tiphys/step-protocol';
import { podAddress } from './environment.ts';
import type { Exit } from './runtimes/contract.ts';
import { reporter } from './step-job.ts';

type State = Pick<ContainerStatus, 'state' | 'ready'>;

/** A pod's status, as a kubelet would write it. */
export class PodStatus {
  readonly #pod: Pod;
  readonly #now: () => number;
  readonly #onChange: () => void;
  readonly #states = new Map<string, State>([[reporter, { state: { running: {} }, ready: true }]]);
  #fields: Pod['status'] = { phase: 'Pending', podIP: podAddress };

  constructor(pod: Pod, now: () => number, onChange: () => void) {
    this.#pod = pod;
    this.#now = now;
    this.#onChange = onChange;
  }

  get pod(): Pod {
    const statusesOf = (containers: readonly { name: string }[] = []): ContainerStatus[] =>
      containers.map(({ name }) => ({ name, state: { waiting: {} }, ...this.#states.get(name) }) as ContainerStatus);
    const { containers, initContainers } = this.#pod.spec ?? {};
    const status = {
      ...this.#fields,
      containerStatuses: statusesOf(containers),
      initContainerStatuses: statusesOf(initContainers),
    };
    return { ...this.#pod, status };
  }

  get isReady(): boolean {
    return this.#pod.spec?.containers.every(({ name }) => this.#states.get(name)?.ready) ?? false;
  }

  started(name: string): void {
    this.#fields = { ...this.#fields, phase: 'Running' };
    this.#set(name, { state: { running: { startedAt: formatTime(this.#now()) } }, ready: false });
  }

  ready(name: string): void {
    const { state } = this.#states.get(name) ?? {};
    if (state?.running) this.#set(name, { state, ready: true });
  }

  ended(name: string, { code, reason = code === 0 ? 'Completed' : 'Error', message }: Exit): void {
    const { startedAt } = this.#states.get(name)?.state?.running ?? {};
    const terminated = { exitCode: code, reason, message, startedAt, finishedAt: formatTime(this.#now()) };
    this.#set(name, { state: { terminated }, ready: false });
  }

  finish(report: Report, isOverdue: boolean): void {
    const hasFailed =
      isOverdue || report.error || this.#states.values().some(({ state }) => state?.terminated?.exitCode);
    const overdue = {
      reason: 'DeadlineExceeded',
      message: 'Pod was active on the node longer than the specified deadline',
    };
    this.#fields = { ...this.#fields, ...(isOverdue && overdue), phase: hasFailed ? 'Failed' : 'Succeeded' };
    this.ended(reporter, { code: 0, message: frame('json', JSON.stringify(report)) });
  }

  #set(name: string, state: State): void {
    this.#states.set(name, state);
    this.#onChange();
  }
}
