import {
  annotations,
  identityOf,
  isFinished,
  owningWorkflow,
  pendingRequests,
  type ChunkSummary,
  type KubernetesObject,
  type Workflow,
  type WorkflowIdentity,
} from '@tiphys/core';
import {
  mentionsWarm,
  needsAllSteps,
  WorkflowRun,
  type Observation,
  type Snapshot,
  type StepResult,
} from '@tiphys/engine';
import { isConflict, isNotFound, keyOf, withoutManagedFields } from '@tiphys/kube';
import { EffectRunner } from './effect-runner.ts';
import type { Services } from './services.ts';
import { WorkflowPace } from './workflow-pace.ts';
import { fingerprintOf, isUnstorable, storeWorkflow, wasApplied } from './workflow-store.ts';

/** How long a repair waits for a new engine to catch up with the steps that have begun. */
const longestCatchUpMs = 10_000;

/** The engine reads these once. */
function holdsOf({ metadata }: Workflow): string {
  return JSON.stringify([annotations.onFailure, annotations.breakBefore].map((key) => metadata.annotations?.[key]));
}

export interface Opened {
  stored: Workflow;
  chunks: ReadonlyMap<string, ChunkSummary> | undefined;
}

/** One workflow in memory: its engine, the effects under way, and the writing of its status. */
export class ActiveWorkflow {
  readonly identity: WorkflowIdentity;
  /** The version that the next write builds on: our own last write, not the cache. */
  resourceVersion: string | undefined;
  isSaving = false;
  /** A write was turned down because the workflow has changed or is gone. */
  isOutdated = false;
  /** Why the status cannot be stored, if it cannot. */
  fault: unknown;
  readonly #services: Services;
  readonly #wake: (delayMs?: number) => void;
  readonly #run: WorkflowRun;
  readonly #effects: EffectRunner;
  readonly #pace: WorkflowPace;
  readonly #closed = new AbortController();
  #inbox: Observation[];
  #fingerprint: string;
  #isApplied: boolean;
  #holds: string;
  /** While a repair is pending: when to stop waiting for the engine to know all steps. */
  #handOverBy: number | undefined;
  /** The engine takes no further step, so the status that is stored next has every step that has begun. */
  #isFrozen = false;

  constructor(
    services: Services,
    { stored, chunks }: Opened,
    wake: (delayMs?: number) => void,
    previous?: ActiveWorkflow,
  ) {
    const { config, runtime, openFields, controllerNamespace, namespace: managedNamespace, telemetry } = services;
    this.identity = identityOf(stored);
    this.resourceVersion = stored.metadata.resourceVersion;
    this.#services = services;
    this.#wake = wake;
    this.#pace = new WorkflowPace(services.clock);
    this.#fingerprint = fingerprintOf(stored);
    this.#isApplied = wasApplied(stored);
    const settings = {
      config,
      runtime,
      openFields,
      controllerNamespace,
      managedNamespace,
      liveSteps: services.liveSteps,
      chunking: services.chunking,
      chunks,
      isTraced: telemetry?.isTraced,
    };
    this.#run = new WorkflowRun(withoutManagedFields(stored), settings, previous && previous.#run);
    const { uid, name, namespace, creationTimestamp } = stored.metadata;
    const summary = { metadata: { uid, name, namespace, creationTimestamp }, spec: {} };
    this.#effects = new EffectRunner(services, summary, {
      closed: AbortSignal.any([services.signal, this.#closed.signal]),
      version: () => this.resourceVersion,
      mayHaveWorkers: stored.status?.phase !== undefined && mentionsWarm(stored),
    });
    this.#inbox = this.#evidence();
    this.#holds = holdsOf(stored);
    this.#expectRepair(stored);
  }

  /** Whether this is the status with which the engine has stopped for a repair. */
  hasHandedOver(stored: Workflow): boolean {
    return this.#isFrozen && !this.isSaving && this.#isSame(stored);
  }

  observe(observation: Observation): void {
    this.#inbox.push(observation);
    this.#wake(this.#pace.untilNextStepMs);
  }

  /** Goes on from a newer version if only its metadata has changed. Otherwise the engine must be rebuilt. */
  rebase(newer: Workflow): boolean {
    if (this.#isFrozen || !this.#isSame(newer) || newer.metadata.deletionTimestamp) return false;
    this.#expectRepair(newer);
    if (this.#handOverBy === undefined && (pendingRequests(newer).length > 0 || holdsOf(newer) !== this.#holds))
      return false;
    this.#isFrozen = this.#mayHandOver && !this.#run.hasUnsavedChanges;
    if (this.#isFrozen) return false;
    this.#buildOn(newer);
    this.isOutdated = false;
    return true;
  }

  #isSame(newer: Workflow): boolean {
    return newer.metadata.uid === this.identity.uid && fingerprintOf(newer) === this.#fingerprint;
  }

  #expectRepair(stored: Workflow): void {
    const by = this.#handOverBy ?? this.#services.clock.now() + longestCatchUpMs;
    this.#handOverBy = needsAllSteps(stored) ? by : undefined;
  }

  get #mayHandOver(): boolean {
    return (
      this.#handOverBy !== undefined && (this.#run.knowsAllSteps || this.#services.clock.now() >= this.#handOverBy)
    );
  }

  /** One step of the engine. Its effects and its write go on in the background, and wake the workflow when done. */
  advance(): StepResult['state'] {
    if (this.#isFrozen) return 'waiting';
    const { clock, lanes } = this.#services;
    const now = clock.now();
    const since = clock.monotonic();
    const pace = this.#pace;
    if (pace.untilNextStepMs > 0) {
      this.#wake(pace.untilNextStepMs);
      return 'busy';
    }
    const observations = this.#inbox;
    this.#inbox = [];
    const { effects, wakeAt, save, state } = this.#run.step(observations, now, pace.stepLimit(lanes.areShared));
    for (const effect of effects) void this.#effects.run(effect).then((reply) => reply && this.observe(reply));

    if (lanes.areShared && this.#run.knowsAllSteps) pace.restAfterStep(since);
    if (state === 'busy') this.#wake();
    if (wakeAt !== undefined) this.#wake(wakeAt - now);
    if (this.#handOverBy !== undefined && this.#handOverBy > now) this.#wake(this.#handOverBy - now);
    if (this.#mayHandOver && !this.isSaving && now >= pace.retryAt) {
      this.#handOver();
      return 'waiting';
    }
    if (save !== 'none' && !this.isSaving) {
      const dueAt = pace.saveDueAt(save === 'now', now);
      if (dueAt <= now) this.#beginSave();
      else this.#wake(dueAt - now);
    }
    return state;
  }

  #beginSave(): void {
    const { clock } = this.#services;
    const since = clock.monotonic();
    void this.#save(this.#run.snapshot());
    this.#pace.saveBegan(clock.monotonic() - since);
  }

  #handOver(): void {
    this.#isFrozen = this.isOutdated = true;
    if (this.#run.hasUnsavedChanges) this.#beginSave();
    else this.#wake();
  }

  close(): void {
    for (const effect of this.#run.close(this.#inbox.splice(0))) void this.#effects.run(effect);
    this.#closed.abort();
  }

  async #save({ workflow, revision }: Snapshot): Promise<void> {
    const { logger, sharing, signal } = this.#services;
    this.isSaving = true;
    try {
      const { stored, plainBytes } = await storeWorkflow(this.#services, workflow, this.#isApplied);
      this.#fingerprint = fingerprintOf(stored);
      this.#holds = holdsOf(stored);
      this.#buildOn(stored);
      this.#pace.saved(plainBytes);
      this.#inbox.push({ kind: 'saved', revision });
      if (isFinished(stored.status?.phase)) sharing.forget(this.identity.uid);
    } catch (error) {
      this.#isFrozen = false;
      if (isConflict(error) || isNotFound(error)) this.isOutdated = true;
      else if (isUnstorable(error)) this.fault = error;
      else if (!signal.aborted) {
        this.#pace.saveFailed();
        logger.warn({ workflow: keyOf(this.identity), err: error }, 'Could not store the status; trying again');
      }
    }
    this.isSaving = false;
    this.#wake();
  }

  #buildOn(stored: Workflow): void {
    this.resourceVersion = stored.metadata.resourceVersion;
    this.#isApplied = wasApplied(stored);
    this.#run.rebase(withoutManagedFields(stored).metadata);
  }

  #evidence(): Observation[] {
    const { caches, stepPods, agents } = this.#services;
    const key = keyOf(this.identity);
    const isOwn = (object: KubernetesObject): boolean => owningWorkflow(object)?.uid === this.identity.uid;
    const pods = stepPods.of(key).filter(isOwn);
    const results = caches.taskResults.byIndex('workflow', key).filter(isOwn);
    return [
      ...pods.map((pod): Observation => ({ kind: 'pod', name: pod.metadata.name ?? '', pod })),
      ...results.map((result): Observation => ({ kind: 'taskResult', nodeId: result.metadata.name ?? '', result })),
      ...Array.from(agents.entries(this.identity), ([nodeId, entry]): Observation => ({ kind: 'task', nodeId, entry })),
    ];
  }
}
