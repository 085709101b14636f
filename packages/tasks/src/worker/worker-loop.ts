// A worker's side of `@tiphys/step-protocol/workers`: it takes its steps from the queue, one at a time, and reports.
// No step is given to the runner before its mark is stored, and none twice.
import { owningWorkflow } from '@tiphys/core';
import {
  isForbidden,
  isOlderVersion,
  WatchCache,
  WorkQueue,
  type Clock,
  type KubeClient,
  type Logger,
} from '@tiphys/kube';
import {
  largestPacked,
  pack,
  queueIn,
  stepKey,
  type QueuedStep,
  type StepEnd,
  type StepRecord,
  type WarmJob,
  type WorkerReport,
  type WorkerSettings,
  type WorkerTaskSet,
} from '@tiphys/step-protocol/workers';
import { explain } from '../rights.ts';
import { OwnTaskSet, workerTaskSets } from './own-task-set.ts';

export interface StepContext {
  /** Aborts when the step is to stop. It then has `graceMs` to end. */
  stopping: AbortSignal;
  graceMs: number;
  onProgress: (progress: string) => void;
}

export interface StepResult {
  /** Absent if the command was not run, since the worker is not fit for it. */
  end?: Omit<StepEnd, 'finishedAt'>;
  /** The worker can run no further step. */
  isSpent?: boolean;
}

export interface WorkerOptions {
  client: KubeClient;
  clock: Clock;
  logger: Logger;
  settings: WorkerSettings;
  /** It never rejects. */
  runStep: (job: WarmJob, context: StepContext) => Promise<StepResult>;
  /** Aborts when the pod is told to stop, or has lost its main container. */
  leaving: AbortSignal;
}

/** The controller reads all of a report at each change. */
const largestUnpacked = 2 * 1024 * 1024;
/** An API server that has just started refuses everybody for a moment. */
const doubtedRefusals = 10;

/** Resolves once the worker has left and said so, or `signal` has aborted. Rejects if its account lacks a right. */
export function runWorker(options: WorkerOptions, signal: AbortSignal): Promise<void> {
  return new WorkerLoop(options).run(signal);
}

class WorkerLoop {
  readonly #options: WorkerOptions;
  readonly #own: OwnTaskSet;
  readonly #passes: WorkQueue;
  readonly #ended = new AbortController();
  readonly #process: string;
  readonly #records = new Map<string, StepRecord>();
  /** This worker's part of the queue, by key. */
  #steps: Map<string, QueuedStep> | undefined;
  #queueVersion: string | undefined;
  #inHand: { key: string; stop: AbortController } | undefined;
  #paceMs: number | undefined;
  #hasFailure = false;
  #hasNews = true;
  #isClosing = false;
  #refusals = 0;
  #fault: Error | undefined;

  constructor(options: WorkerOptions) {
    const { client, clock, logger, settings } = options;
    this.#options = options;
    this.#own = new OwnTaskSet(client, settings);
    this.#process = clock.random().toString(36).slice(2);
    const work = (_key: string, signal: AbortSignal): Promise<void> =>
      this.#pass(signal).catch((error: unknown) => {
        this.#giveUpIfForbidden(error, this.#own.report !== undefined);
        throw error;
      });
    const backoff = { firstMs: 5, longestMs: 5000 };
    this.#passes = new WorkQueue({ name: 'report', concurrency: 1, work, backoff, clock, logger });
  }

  async run(given: AbortSignal): Promise<void> {
    const { settings, leaving } = this.#options;
    const signal = AbortSignal.any([given, this.#ended.signal]);
    const queue = this.#watch(settings.queue, (taskSet) => this.#follow(taskSet));
    const own = this.#watch(settings.name, (taskSet) => this.#own.see(taskSet));
    // The controller makes this TaskSet before the pod.
    own.synced.then(() => own.list().length === 0 && this.#ended.abort()).catch(() => {});
    const leave = (): void => {
      this.#isClosing = true;
      this.#inHand?.stop.abort();
      this.#passes.add('pass');
    };
    if (leaving.aborted) leave();
    leaving.addEventListener('abort', leave);
    for (const cache of [queue, own]) void cache.run(signal);
    await this.#passes.run(signal);
    if (this.#fault) throw this.#fault;
  }

  #watch(name: string, see: (taskSet: WorkerTaskSet | undefined) => void): WatchCache<WorkerTaskSet> {
    const { client, clock, logger, settings } = this.#options;
    const cache: WatchCache<WorkerTaskSet> = new WatchCache({
      client,
      clock,
      logger,
      resource: workerTaskSets,
      namespace: settings.workflow.namespace,
      fieldSelector: `metadata.name=${name}`,
      onError: (error) => this.#giveUpIfForbidden(error, cache.health().watches > 0),
    });
    cache.onChange(({ type, object }) => {
      see(type !== 'deleted' && owningWorkflow(object)?.uid === settings.workflow.uid ? object : undefined);
      this.#passes.add('pass');
    });
    return cache;
  }

  #giveUpIfForbidden(error: unknown, hadRight: boolean): void {
    if (!isForbidden(error) || (hadRight && ++this.#refusals < doubtedRefusals)) return;
    this.#fault = new Error(`the worker of this warm step cannot run: ${explain(error)}`, { cause: error });
    this.#ended.abort();
  }

  #follow(taskSet: WorkerTaskSet | undefined): void {
    const { name } = this.#options.settings;
    if (!taskSet) {
      this.#isClosing = true;
      return this.#inHand?.stop.abort();
    }
    if (isOlderVersion(taskSet.metadata.resourceVersion, this.#queueVersion)) return;
    this.#queueVersion = taskSet.metadata.resourceVersion;
    const { steps, dismissed } = queueIn(taskSet);
    const own = new Map(steps.filter(({ worker }) => worker === name).map((step) => [stepKey(step), step]));
    this.#steps = own;
    this.#isClosing ||= dismissed.includes(name);
    for (const key of this.#records.keys()) if (!own.has(key)) this.#records.delete(key);
    for (const [key, { isStopped }] of own) {
      if (isStopped && !this.#records.has(key)) this.#record(key, {});
    }
    const current = this.#inHand && own.get(this.#inHand.key);
    if (!current || current.isStopped) this.#inHand?.stop.abort();
  }

  #record(key: string, record: StepRecord): void {
    if (this.#steps?.has(key)) this.#records.set(key, record);
    this.#hasNews = true;
  }

  async #pass(signal: AbortSignal): Promise<void> {
    const own = this.#own;
    await own.settleDoubt(signal);
    if (own.isGone) this.#inHand?.stop.abort();
    if (own.isGone || (own.report && own.report.process !== this.#process)) {
      if (!this.#inHand) this.#ended.abort();
      return;
    }
    if (!own.metadata) return;

    const isClosing = this.#isClosing || own.isClosed;
    if (!isClosing) this.#startMarked();
    const isClosed = isClosing && !this.#inHand;
    const { generation } = own.metadata;
    const next = isClosing || this.#inHand ? undefined : this.#firstOpen((step) => step.generation === generation);
    if (!this.#hasNews && own.isAsWritten && !next && !isClosed) return;

    const steps = Object.fromEntries(this.#records);
    if (next) steps[stepKey(next)] = { startedAt: this.#options.clock.now() };
    const report: WorkerReport = {
      process: this.#process,
      steps,
      paceMs: this.#paceMs,
      hasFailure: this.#hasFailure,
      isClosed,
    };
    const json = JSON.stringify(report);
    const message = pack(json);
    // There will be room once the controller has stored the earlier results.
    const hasOthers = Object.values(steps).filter(({ end }) => end).length > 1;
    if (hasOthers && (json.length > largestUnpacked || message.length > largestPacked)) return;
    this.#hasNews = false;
    await own.write(report, message, signal);
    this.#refusals = 0;
    if (isClosed) this.#ended.abort();
    else if (!this.#isClosing && !own.isClosed) this.#startMarked();
  }

  #firstOpen(matches: (step: QueuedStep) => boolean): QueuedStep | undefined {
    for (const [key, step] of this.#steps ?? []) if (step.job && !this.#records.has(key) && matches(step)) return step;
    return undefined;
  }

  #startMarked(): void {
    const { report } = this.#own;
    // Without a report of its own, this could be the second process of its name.
    if (this.#inHand || report?.process !== this.#process) return;
    const step = this.#firstOpen((each) => each.generation === undefined || stepKey(each) in report.steps);
    if (step?.job) void this.#run(step, step.job);
  }

  async #run(step: QueuedStep, job: WarmJob): Promise<void> {
    const { clock, runStep } = this.#options;
    const [key, stop, startedAt] = [stepKey(step), new AbortController(), clock.now()];
    this.#inHand = { key, stop };
    this.#records.set(key, { startedAt });
    const onProgress = (progress: string): void => {
      this.#record(key, { startedAt, progress });
      this.#passes.add('pass');
    };
    const { end, isSpent = false } = await runStep(job, {
      stopping: stop.signal,
      graceMs: step.graceSeconds * 1000,
      onProgress,
    });

    const finishedAt = clock.now();
    const { report: { exits = [], error } = {}, withWorker = false } = end ?? {};
    const isCutShort = stop.signal.aborted && !this.#steps?.get(key)?.isStopped;
    if (end)
      this.#record(key, { startedAt, end: { ...end, finishedAt, withWorker: withWorker || isCutShort || undefined } });
    else this.#records.delete(key);
    this.#paceMs = Math.round(Math.max(finishedAt - startedAt, ((this.#paceMs ?? 0) + finishedAt - startedAt) / 2));
    this.#hasFailure ||= error !== undefined || stop.signal.aborted || exits.some(({ code }) => code !== 0);
    this.#isClosing ||= isSpent || withWorker || isCutShort || !end;
    this.#inHand = undefined;
    this.#passes.add('pass');
  }
}
