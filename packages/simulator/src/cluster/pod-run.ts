import { formatTime, type ContainerStatus, type Pod, type PodStatus } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import type { Simulation } from '../simulation.ts';

type State = NonNullable<ContainerStatus['state']>;

export interface Exit {
  exitCode: number;
  message?: string;
}

/** What runs in a pod's containers. */
export interface Workload {
  start(run: PodRun): void;
  /** Its containers get SIGTERM, and may end by themselves before `stop`. */
  signal?(): void;
  /** The pod is ended from outside, perhaps before it has started. Gives the exits that are not plain signals. */
  stop(): ReadonlyMap<string, Exit> | undefined;
}

const signalled: Exit = { exitCode: 143 };

/** The kubelet's work on one pod. */
export class PodRun {
  readonly pod: Pod;
  readonly #simulation: Simulation;
  readonly #workload: Workload;
  readonly #states = new Map<string, State>();
  #status: PodStatus = { phase: 'Pending' };
  #hasEnded = false;
  #isLeaving = false;

  constructor(simulation: Simulation, pod: Pod, workload: Workload) {
    this.pod = pod;
    this.#simulation = simulation;
    this.#workload = workload;
    this.later(simulation.random.pick([5, 30, 250]), () => this.#start());
  }

  get isPending(): boolean {
    return this.#status.phase === 'Pending';
  }

  /** Unless the pod's containers have ended by then. */
  later(delayMs: number, action: () => void): void {
    if (delayMs === Infinity) return;
    this.#simulation.timeline.after(delayMs, () => {
      if (!this.#hasEnded) action();
    });
  }

  /** Acts on what has been written to the pod. */
  see(pod: Pod | undefined): void {
    const { timeline, random } = this.#simulation;
    if (!pod) return this.#interrupt({});
    if (pod.metadata.deletionTimestamp && !this.#isLeaving) {
      this.#isLeaving = true;
      if (random.chance(0.7)) this.later(5, () => this.#workload.signal?.());
      timeline.after(random.pick([20, 400, 1800]), () => this.#remove());
    } else if (pod.spec?.activeDeadlineSeconds === 1) {
      const message = 'Pod was active on the node longer than the specified deadline';
      this.later(random.pick([20, 400, 1800]), () => this.#interrupt({ reason: 'DeadlineExceeded', message }));
    }
  }

  /** What the taint manager writes before it deletes a pod. The node is healthy, so the pod runs on until it is stopped. */
  markTainted(): void {
    this.#report({ conditions: [{ type: 'DisruptionTarget', status: 'True', reason: 'DeletionByTaintManager' }] });
  }

  evict(): void {
    this.#interrupt({ reason: 'Evicted', message: 'The node was low on memory' });
  }

  /** These containers end. The pod's phase follows the last of them, sometimes only a second later. */
  exit(exits: ReadonlyMap<string, Exit>): void {
    const { timeline, random } = this.#simulation;
    for (const [name, exit] of exits) this.#terminate(name, exit);
    if (this.#states.values().some(({ running }) => running)) return this.#report({});
    this.#hasEnded = true;
    const phase = this.#phaseByExits();
    if (random.chance(0.7)) return this.#report({ phase });
    this.#report({});
    timeline.after(1000, () => this.#report({ phase }));
  }

  #start(): void {
    const { timeline, server } = this.#simulation;
    const stored = this.#stored();
    if (!stored || stored.metadata.deletionTimestamp) return;
    const startedAt = formatTime(timeline.now);
    for (const { name } of this.pod.spec?.containers ?? []) this.#states.set(name, { running: { startedAt } });
    this.#status = { ...this.#status, phase: 'Running', startTime: startedAt, podIP: '192.0.2.1' };
    server.reportPod(stored, this.#fullStatus());
    this.#workload.start(this);
  }

  #interrupt(cause: PodStatus): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    const exits = this.#workload.stop();
    for (const name of this.#states.keys()) this.#terminate(name, exits?.get(name) ?? signalled);
    if (cause.reason) this.#report({ ...cause, phase: 'Failed' });
    else if (!this.isPending) this.#report({ phase: this.#phaseByExits() });
    // A kubelet gives every pod of its node a final phase before it removes it.
    else if (this.#stored()?.spec?.nodeName) this.#report({ phase: 'Failed' });
  }

  #phaseByExits(): 'Failed' | 'Succeeded' {
    return this.#states.values().some(({ terminated }) => terminated?.exitCode) ? 'Failed' : 'Succeeded';
  }

  #remove(): void {
    this.#interrupt({});
    if (this.#stored())
      this.#simulation.server.delete('kubelet', resources.pods, this.pod.metadata, { gracePeriodSeconds: 0 });
  }

  #terminate(name: string, exit: Exit): void {
    const running = this.#states.get(name)?.running;
    const reason = exit.exitCode === 0 ? 'Completed' : 'Error';
    if (running)
      this.#states.set(name, {
        terminated: { ...running, ...exit, reason, finishedAt: formatTime(this.#simulation.timeline.now) },
      });
  }

  #report(changes: PodStatus): void {
    this.#status = { ...this.#status, ...changes };
    const stored = this.#stored();
    if (stored) this.#simulation.server.reportPod(stored, this.#fullStatus());
  }

  #fullStatus(): PodStatus {
    const containerStatuses = Array.from(this.#states, ([name, state]) => {
      return { name, state, ready: state.running !== undefined, restartCount: 0, image: '', imageID: '' };
    });
    return { ...this.#status, containerStatuses };
  }

  #stored(): Pod | undefined {
    const stored = this.#simulation.server.find(resources.pods, this.pod.metadata);
    return stored?.metadata.uid === this.pod.metadata.uid ? stored : undefined;
  }
}
