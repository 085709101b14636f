import { agentKeyOf, formatTime, labels, messageOf, type Pod, type WorkflowPhase } from '@tiphys/core';
import {
  hasWorkerEnded,
  isBeingEnded,
  isWorkerLeaving,
  killedBy,
  loweredDeadlineSeconds,
  namedWorker,
  newWorkerTaskSet,
  queueNameOf,
  slimPod,
  stopMethod,
  workerFactsOf,
  workerFate,
  type WorkerPlan,
  type WorkerState,
} from '@tiphys/engine';
import { isAlreadyExists, isTransient, resources, unlessNotFound } from '@tiphys/kube';
import { backoffMs } from '@tiphys/net/retry';
import { reportIn, type WorkerReport, type WorkerTaskSet } from '@tiphys/step-protocol/workers';
import { Latest } from '../latest.ts';
import { releasePod, unlessGone } from '../pod-writes.ts';
import { inBucket } from '../replicas/share.ts';
import { isDue, workerTaskSets, type PoolContext } from './context.ts';

const backoff = { firstMs: 50, longestMs: 10_000 };
/** How long the watch may stay silent about an object before it is looked up. */
const unseenMs = 5000;
/** A worker that has been dismissed, and has no step, ends at once. */
const overdueMs = 15_000;

/** One worker's pod and TaskSet. Its calls run in the background, one at a time, and wake the pool when they end. */
export class Worker {
  readonly name: string;
  /** With the versions of its sources. */
  shape: string | undefined;
  /** Since when it has had no step, or else the same ones. */
  quietSince: number;
  /** When it was first known to be in the queue's list of those that are to leave. */
  dismissedAt: number | undefined;
  /** Nothing is left to do for it. */
  isRetired = false;
  /** Whether it has ever reported. */
  wasReady = false;
  readonly #context: PoolContext;
  readonly #pod = new Latest<Pod>();
  readonly #taskSet = new Latest<WorkerTaskSet>();
  #lastPod: Pod | undefined;
  #isPodGone = false;
  #isTaskSetGone = false;
  #read: { from?: WorkerTaskSet; report?: WorkerReport } = {};
  #state: WorkerState | undefined;
  #lookUpAt: number;
  #endedAt: number | undefined;
  #isPodSettled = false;
  #isBusy = false;
  #failures = 0;
  #retryAt = 0;

  constructor(context: PoolContext, name: string) {
    this.#context = context;
    this.name = name;
    this.quietSince = context.clock.monotonic();
    this.#lookUpAt = this.quietSince + unseenMs;
  }

  get pod(): Pod | undefined {
    return this.#isPodGone ? this.#lastPod : this.#pod.value;
  }

  get report(): WorkerReport | undefined {
    const { value } = this.#taskSet;
    if (value && value !== this.#read.from) this.#read = { from: value, report: reportIn(value) };
    this.wasReady ||= this.#read.report !== undefined;
    return this.#read.report;
  }

  /** The same object for as long as nothing has been seen of the worker. */
  get state(): WorkerState {
    return (this.#state ??= this.#currentState());
  }

  #currentState(): WorkerState {
    const { report, pod } = this;
    const { metadata, spec } = this.#taskSet.value ?? this.#read.from ?? {};
    // What was last seen of a TaskSet that has gone may lack a mark.
    const isDoubtful = this.#isTaskSetGone && !spec?.isClosed && !report?.isClosed;
    const isDead = this.hasEnded && (this.#isTaskSetGone || spec?.isClosed === true || report?.isClosed === true);
    // A pod that has gone does not say since when, and the wait for its containers must not begin anew with each controller.
    const { endedAt } = spec ?? {};
    const isLate = this.#isPodGone && endedAt !== undefined && endedAt < (pod?.metadata.deletionTimestamp ?? '');
    const dated = isLate ? { ...pod, metadata: { ...pod?.metadata, deletionTimestamp: endedAt } } : pod;
    return { report: isDoubtful ? undefined : report, generation: metadata?.generation, isDead, pod: dated };
  }

  get hasEnded(): boolean {
    return this.#isPodGone || (this.pod !== undefined && hasWorkerEnded(this.pod));
  }

  /** It will take no further step. */
  get isLeaving(): boolean {
    const isClosed = this.#isTaskSetGone || this.#taskSet.value?.spec?.isClosed || this.report?.isClosed;
    return (
      this.dismissedAt !== undefined ||
      this.#isPodGone ||
      Boolean(isClosed) ||
      (this.pod !== undefined && isWorkerLeaving(this.pod))
    );
  }

  /** Its TaskSet has gone, so only its pod is left to see to. */
  get isBygone(): boolean {
    return this.#isTaskSetGone;
  }

  /** Closes its TaskSet, and tells whether that is done and it has never reported. */
  isSilentForGood(): boolean {
    if (this.#taskSet.value?.spec?.isClosed) return !this.report && !this.wasReady;
    this.#patchSpec({ isClosed: true });
    return false;
  }

  get isReady(): boolean {
    return this.report !== undefined && this.pod !== undefined && !this.isLeaving;
  }

  seePod(pod: Pod, from: 'watch' | 'call'): void {
    this.#state = undefined;
    if (from === 'watch') this.#pod.setFromWatch(pod);
    else this.#pod.set(pod);
    // A create that had timed out can arrive after the look-up.
    if (this.#pod.value && this.#isPodGone) this.#isPodGone = this.#isPodSettled = false;
    this.shape ??= workerFactsOf(pod).shape;
  }

  /** The pod has gone, or is labelled complete. Its containers may outlast it. */
  losePod(last: Pod | undefined = this.pod): void {
    this.#state = undefined;
    if (last) this.#pod.setGone(last);
    if (this.#isPodGone) return;
    const { metadata, ...rest } = last ?? { metadata: {} };
    const isKept = last !== undefined && hasWorkerEnded(last) && !metadata.deletionTimestamp;
    const deletionTimestamp = formatTime(this.#context.clock.now());
    this.#lastPod = isKept
      ? last
      : { ...rest, metadata: { ...metadata, deletionTimestamp, deletionGracePeriodSeconds: 0 } };
    this.#isPodGone = this.#isPodSettled = true;
  }

  seeTaskSet(taskSet: WorkerTaskSet, from: 'watch' | 'call'): void {
    this.#state = undefined;
    if (from === 'watch') this.#taskSet.setFromWatch(taskSet);
    else this.#taskSet.set(taskSet);
    if (this.#taskSet.value) this.#isTaskSetGone = false;
  }

  loseTaskSet(last: WorkerTaskSet | undefined = this.#taskSet.value): void {
    this.#state = undefined;
    if (last) this.#taskSet.setGone(last);
    this.#isTaskSetGone = true;
  }

  /** Rejects with the cluster's refusal. Whatever was made is then cleared away like any worker that has ended. */
  async create(plan: WorkerPlan, shape: string): Promise<void> {
    const { client, config, podFiles, podRate, runtime, share, workflow, signal } = this.#context;
    const { name } = this;
    const signingKey = runtime.secret && agentKeyOf(runtime.secret, workflow.uid, name);
    const pod = namedWorker(plan, shape, { workflow, name, queue: queueNameOf(workflow), signingKey });
    this.shape = shape;
    this.#isBusy = true;
    try {
      await podRate.turn(signal);
      const taskSet = newWorkerTaskSet(workflow, { name, instanceId: config().instanceID, signingKey });
      const makeTaskSet = async (): Promise<void> => {
        await client.create(workerTaskSets, inBucket(share, taskSet, workflow), { signal });
        // Tracking who owns each field would slow every report.
        const body = { metadata: { managedFields: [{}] } };
        this.seeTaskSet(
          await client.patch(workerTaskSets, taskSet.metadata, { type: 'merge', body }, { signal }),
          'call',
        );
      };
      await Promise.all([makeTaskSet(), ...plan.configMaps.map((configMap) => podFiles.ensure(configMap))]);
      this.seePod(slimPod(await client.create(resources.pods, inBucket(share, pod, workflow), { signal })), 'call');
    } catch (error) {
      if (!this.pod && !isAlreadyExists(error)) this.losePod();
      throw error;
    } finally {
      this.#isBusy = false;
      this.#context.wakeAfter(0);
    }
  }

  /** Takes back the steps that it has not marked. */
  recall(): void {
    const { generation } = this.#taskSet.value?.metadata ?? {};
    this.#patchSpec({ recalled: generation });
  }

  /** For a worker that does not do as the queue says. */
  remove(): void {
    const { pod } = this;
    if (pod && !this.hasEnded && !pod.metadata.deletionTimestamp) this.#call(() => this.#deletePod(pod));
  }

  /** Takes the next step towards its end. `isNamed` says that the queue still has a step of its. */
  tend(isNamed: boolean, workflowPhase: WorkflowPhase | undefined): void {
    const { clock } = this.#context;
    const { pod } = this;
    const isKnown = (latest: Latest<Pod> | Latest<WorkerTaskSet>, isGone: boolean): boolean =>
      isGone || (latest.value !== undefined && !latest.isUnwatched);
    if (!isKnown(this.#pod, this.#isPodGone) || !isKnown(this.#taskSet, this.#isTaskSetGone)) {
      if (isDue(this.#context, this.#lookUpAt)) return this.#call(() => this.#lookUp());
    }
    if (!pod) return;
    if (!this.hasEnded) {
      // A node that is gone never confirms a deletion.
      const overdueAt = killedBy(pod);
      if (overdueAt !== undefined && isDue(this.#context, clock.monotonic() + overdueAt - clock.now()))
        return this.losePod();
      const isOverdue =
        !isNamed && this.dismissedAt !== undefined && isDue(this.#context, this.dismissedAt + overdueMs);
      if (isOverdue || (this.isLeaving && !this.wasReady && !isNamed)) this.remove();
      return;
    }
    if (!this.state.isDead) return this.#patchSpec({ isClosed: true, endedAt: formatTime(clock.now()) });
    if (isNamed) return;
    if (!this.#isPodSettled) return this.#settlePod(pod, workflowPhase);
    if (this.#isTaskSetGone) return void (this.isRetired = !this.#isBusy);
    this.#call(async () => {
      await unlessNotFound(this.#context.client.delete(workerTaskSets, this.#ref, { signal: this.#context.signal }));
      this.loseTaskSet();
    });
  }

  /** The pod holds the logs of its steps, so it stays as theirs would. */
  #settlePod(pod: Pod, workflowPhase: WorkflowPhase | undefined): void {
    const { client, clock, config, signal } = this.#context;
    this.#endedAt ??= clock.monotonic();
    const { uid = '' } = pod.metadata;
    // An injected sidecar would run for ever.
    if (stopMethod(pod) && !isBeingEnded(pod)) {
      const body = { metadata: { uid }, spec: { activeDeadlineSeconds: loweredDeadlineSeconds } };
      return this.#call(() =>
        client.patch(resources.pods, this.#ref, { type: 'merge', body }, { signal }).then(
          (patched) => this.seePod(slimPod(patched), 'call'),
          (error: unknown) => (isTransient(error) ? Promise.reject(error) : this.#deletePod(pod)),
        ),
      );
    }
    const fate = workerFate(pod, this.report?.hasFailure === true || !this.report?.isClosed, workflowPhase);
    if (fate === 'undecided') return void (this.#endedAt = undefined);
    if (fate === 'delete' && !isDue(this.#context, this.#endedAt + (workerFactsOf(pod).deleteDelayMs ?? 0))) return;
    this.#call(async () => {
      if (fate === 'keep') await releasePod(client, { ...this.#ref, uid }, true, signal);
      else await this.#deletePod(pod, config().podGCGracePeriodSeconds);
      this.#isPodSettled = true;
    });
  }

  async #deletePod({ metadata: { uid } }: Pod, gracePeriodSeconds?: number): Promise<void> {
    const { client, signal } = this.#context;
    await unlessGone(client.delete(resources.pods, this.#ref, { preconditions: { uid }, gracePeriodSeconds, signal }));
    await this.#lookUpPod();
  }

  #patchSpec(spec: WorkerTaskSet['spec']): void {
    const { client, signal } = this.#context;
    this.#call(async () => {
      const patched = await unlessNotFound(
        client.patch(workerTaskSets, this.#ref, { type: 'merge', body: { spec } }, { signal }),
      );
      if (patched) this.seeTaskSet(patched, 'call');
      else await this.#missTaskSet();
    });
  }

  /** Another controller may have moved its steps on before deleting it, and a call can overtake the watch that says so. */
  async #missTaskSet(): Promise<void> {
    await this.#context.reread();
    this.loseTaskSet();
  }

  async #lookUp(): Promise<void> {
    const { client, clock, signal } = this.#context;
    const [taskSet] = await Promise.all([
      unlessNotFound(client.get(workerTaskSets, this.#ref, { signal })),
      this.#lookUpPod(),
    ]);
    if (taskSet) this.seeTaskSet(taskSet, 'call');
    else await this.#missTaskSet();
    this.#lookUpAt = clock.monotonic() + unseenMs;
  }

  async #lookUpPod(): Promise<void> {
    const { client, signal } = this.#context;
    const found = await unlessNotFound(client.get(resources.pods, this.#ref, { signal }));
    if (found) this.seePod(slimPod(found), 'call');
    if (!found || found.metadata.labels?.[labels.completed] === 'true') this.losePod();
  }

  get #ref(): { namespace: string; name: string } {
    return { namespace: this.#context.workflow.namespace, name: this.name };
  }

  #call(call: () => Promise<unknown>): void {
    const { clock, logger, signal } = this.#context;
    if (this.#isBusy || !isDue(this.#context, this.#retryAt)) return;
    this.#isBusy = true;
    const failed = (error: unknown): void => {
      this.#retryAt = clock.monotonic() + backoffMs(backoff, ++this.#failures, clock);
      if (!signal.aborted) logger.warn({ worker: this.name, cause: messageOf(error) }, 'A call for a worker failed');
    };
    void call()
      .then(() => (this.#failures = 0), failed)
      .then(() => {
        this.#isBusy = false;
        this.#context.wakeAfter(0);
      });
  }
}
