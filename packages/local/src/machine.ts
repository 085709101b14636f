import { randomUUID } from 'node:crypto';
import { withKey, type Pod } from '@tiphys/core';
import type { Effect, Observation, StepPod, StepPodRequest, TaskEntry } from '@tiphys/engine/offline';
import type { RealSteps } from '@tiphys/plan';
import pLimit from 'p-limit';
import { localRepository } from './artifact-store.ts';
import type { Folders } from './folders.ts';
import { runTask } from './http-tasks.ts';
import { LocalPod } from './local-pod.ts';
import { checkPod } from './refusals.ts';
import type { Runtime } from './runtimes/contract.ts';
import type { Sources } from './sources.ts';
import { jobOf, type StepJob } from './step-job.ts';

export interface LogLine {
  nodeName: string;
  container: string;
  line: string;
}

export interface MachineOptions {
  runtime: Runtime;
  sources: Sources;
  folders: Folders;
  now: () => number;
  observe: (observation: Observation) => void;
  onLine: (line: LogLine) => void;
  /** For a test case: any result may be expected, and the names in a repository's key format are not known. */
  isOfPlan?: boolean;
}

/** A scheduler would keep a large loop from starting all at once. */
const mostPods = 64;

/** Carries out the engine's effects on pods and tasks. */
export class Machine implements RealSteps {
  readonly #options: MachineOptions;
  readonly #jobs = new Map<string, StepJob>();
  readonly #pods = new Map<string, LocalPod>();
  readonly #tasks = new Map<string, { entry: TaskEntry; cancel: AbortController }>();
  readonly #unfinished = new Set<Promise<unknown>>();
  readonly #limit = pLimit(mostPods);

  constructor(options: MachineOptions) {
    this.#options = options;
  }

  get isAtWork(): boolean {
    return (
      this.#pods.values().some((pod) => pod.isAtWork) ||
      this.#tasks.values().some(({ entry }) => entry.result?.phase === 'Running')
    );
  }

  buildPod(given: StepPodRequest): StepPod {
    const { runtime, isOfPlan } = this.#options;
    const archiveLocation = {
      ...withKey(localRepository, given.podName),
      archiveLogs: given.archiveLocation?.archiveLogs,
    };
    const job = jobOf(isOfPlan ? { ...given, archiveLocation, captureResult: true } : given);
    const { request, pod, mains, sidecars, inits } = job;
    checkPod({ ...request, spec: pod.spec ?? {}, containers: [...mains, ...sidecars, ...inits] }, runtime);
    this.#jobs.set(request.podName, job);
    return { pod, configMaps: [] };
  }

  carryOut({ kind, input }: Effect): unknown {
    switch (kind) {
      case 'createPod':
        return this.#create(input.pod.metadata.name ?? '');
      case 'getPod':
        return this.#pods.get(input.name)?.pod;
      case 'listPods':
        return input.completed ? [] : Array.from(this.#pods.values(), ({ pod }) => pod);
      case 'expirePod':
        return this.#pods.get(input.name)?.stop();
      case 'deletePod':
      case 'releasePod':
        this.#pods.get(input.name)?.kill();
        this.#pods.delete(input.name);
        return this.#showPod(input.name);
      case 'assignTask':
        return this.#assign(input);
      case 'dropTask':
        this.#tasks.get(input.nodeId)?.cancel.abort();
        this.#tasks.delete(input.nodeId);
        return this.#showTask(input.nodeId);
      default:
        return undefined;
    }
  }

  /** For a new engine. */
  showAll(): void {
    for (const name of this.#pods.keys()) this.#showPod(name);
    for (const nodeId of this.#tasks.keys()) this.#showTask(nodeId);
  }

  kill(): void {
    for (const pod of this.#pods.values()) pod.kill();
  }

  /** Resolves when no process is left. */
  async close(): Promise<void> {
    this.kill();
    for (const { cancel } of this.#tasks.values()) cancel.abort();
    await Promise.all(this.#unfinished);
  }

  #create(name: string): Pod | undefined {
    const job = this.#jobs.get(name);
    this.#jobs.delete(name);
    if (job && !this.#pods.has(name)) {
      const { nodeName } = job.request;
      const pod = new LocalPod(
        { ...job, pod: { ...job.pod, metadata: { ...job.pod.metadata, uid: randomUUID() } } },
        {
          ...this.#options,
          onChange: () => this.#showPod(name),
          onLine: (container, line) => this.#options.onLine({ nodeName, container, line }),
        },
      );
      this.#pods.set(name, pod);
      // Daemons wait for later steps, which must not wait for room in turn.
      this.#track(job.request.template.daemon ? pod.run() : this.#limit(() => pod.run()));
      this.#showPod(name);
    }
    return this.#pods.get(name)?.pod;
  }

  #assign({ request }: Extract<Effect, { kind: 'assignTask' }>['input']): void {
    const { nodeId, nodeName, attempt } = request;
    if (this.#tasks.get(nodeId)?.entry.attempt === attempt) return;
    const task = {
      entry: { attempt, nodeName, result: { phase: 'Running' } } as TaskEntry,
      cancel: new AbortController(),
    };
    this.#tasks.set(nodeId, task);
    this.#showTask(nodeId);
    this.#track(
      runTask(request, this.#options.sources, task.cancel.signal).then((result) => {
        task.entry = { attempt, nodeName, result };
        this.#showTask(nodeId);
      }),
    );
  }

  #track(work: Promise<unknown>): void {
    this.#unfinished.add(work);
    void work.finally(() => this.#unfinished.delete(work));
  }

  #showPod(name: string): void {
    this.#options.observe({ kind: 'pod', name, pod: this.#pods.get(name)?.pod });
  }

  #showTask(nodeId: string): void {
    this.#options.observe({ kind: 'task', nodeId, entry: this.#tasks.get(nodeId)?.entry });
  }
}
