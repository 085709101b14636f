import { messageOf, type Workflow } from '@tiphys/core';
import type { Effect, EffectKind, InputOf, Observation } from '@tiphys/engine';
import { keyOf } from '@tiphys/kube';
import { handlersFor, type Handlers } from './effect-handlers.ts';
import { mayPass } from './passing-errors.ts';
import { PodPace } from './pod-pace.ts';
import type { Services } from './services.ts';
import { warmEffect } from './workers/effects.ts';
import type { Supplier } from './workers/index.ts';
import pLimit from 'p-limit';

/** `none` is for effects that make no call to Kubernetes themselves. They must take hold at once and in order. */
const laneOf = {
  getConfigMap: 'foreground',
  getTemplate: 'foreground',
  getEntrypoint: 'foreground',
  getBaseline: 'foreground',
  hasWorkflow: 'foreground',
  getPod: 'foreground',
  listPods: 'foreground',
  createPod: 'foreground',
  expirePod: 'foreground',
  getTaskResult: 'foreground',
  createClaim: 'foreground',
  deleteClaim: 'foreground',
  createBudget: 'foreground',
  deleteBudget: 'foreground',
  saveMemo: 'foreground',
  collectWorkers: 'foreground',
  keepLog: 'background',
  deletePod: 'background',
  releasePod: 'background',
  deleteTaskResult: 'background',
  saveChunk: 'none',
  getChunk: 'none',
  assignTask: 'none',
  dropTask: 'none',
  dismissAgents: 'none',
  expectWorker: 'none',
  restWorkers: 'none',
  admit: 'none',
  acquireLocks: 'none',
  releaseLocks: 'none',
  recordEvent: 'none',
  startGauges: 'none',
  recordMetrics: 'none',
  recordPodLoss: 'none',
  recordSpans: 'none',
} as const satisfies Record<EffectKind, 'foreground' | 'background' | 'none'>;

/** A create that is under way is mostly answered long before its time is up. */
const holdPollMs = 1000;

/** Carries one workflow's effects out. It may fill only part of each shared lane, so a large one starves no other. */
export class EffectRunner {
  readonly #services: Services;
  readonly #workflow: Workflow;
  readonly #handlers: Handlers;
  readonly #signal: AbortSignal;
  readonly #supplier: Supplier;
  readonly #pace = new PodPace();
  readonly #share = { foreground: pLimit(this.#pace.window), background: pLimit(8) };
  /** One of its pods at a time waits for a turn, so workflows take turns. */
  readonly #podLine = pLimit(1);
  /** The pods of steps that were ended while their create waited. */
  readonly #withdrawn = new Set<string>();
  #poll: Promise<void> | undefined;

  constructor(services: Services, workflow: Workflow, supplier: Supplier) {
    const signal = supplier.closed;
    this.#supplier = supplier;
    this.#services = services;
    this.#workflow = workflow;
    this.#handlers = handlersFor(services, workflow, supplier, this.#withdrawn);
    this.#signal = signal;
    services.lanes.join(signal);
  }

  /** Resolves with the reply that the engine expects, if it expects one. It never rejects. */
  async run(effect: Effect): Promise<Observation | undefined> {
    const { kind, id } = effect;
    const { lanes, podRate, telemetry } = this.#services;
    const handle = (): unknown => (kind === 'createPod' ? this.#paced(effect) : this.#handle(effect));
    const lane = laneOf[kind];
    if (kind === 'getPod' && effect.input.withdrawsCreate) this.#withdrawn.add(effect.input.name);
    if (kind === 'createPod') this.#withdrawn.delete(effect.input.pod.metadata.name ?? '');
    try {
      const ofWarmStep = warmEffect(this.#services, this.#workflow, this.#supplier, effect);
      if (ofWarmStep) return id === undefined ? undefined : { kind: 'done', id, result: await ofWarmStep };
      if (kind === 'createPod' && podRate.isLimited) await this.#awaitPodTurn();
      else if (kind === 'createPod') telemetry?.podWaited(0);
      if (kind === 'releasePod') await this.#holdName(effect.input);
      if (kind === 'releasePod' && effect.input.completed) await this.#giveWay();
      const result = await (lane === 'none' ? handle() : this.#share[lane](() => lanes[lane](handle)));
      return id === undefined ? undefined : { kind: 'done', id, result };
    } catch (error) {
      if (this.#signal.aborted) return undefined;
      this.#services.logger.warn(
        { workflow: keyOf(this.#workflow.metadata), effect: kind, cause: messageOf(error) },
        'An effect failed',
      );
      return id === undefined
        ? undefined
        : { kind: 'failed', id, message: messageOf(error), transient: mayPass(error) };
    }
  }

  #handle({ kind, input }: Effect): unknown {
    this.#signal.throwIfAborted();
    return (this.#handlers[kind] as (input: Effect['input']) => unknown)(input);
  }

  async #paced(creation: Extract<Effect, { kind: 'createPod' }>): Promise<unknown> {
    if (this.#withdrawn.has(creation.input.pod.metadata.name ?? '')) return undefined;
    const { clock, lanes } = this.#services;
    const { foreground } = this.#share;
    const since = clock.monotonic();
    const pod = await this.#handle(creation);
    this.#pace.record(clock.monotonic() - since, lanes.areShared);
    foreground.concurrency = this.#pace.window;
    if (this.#pace.restMs > 0 && foreground.pendingCount > 0) await clock.sleep(this.#pace.restMs, this.#signal);
    return pod;
  }

  async #awaitPodTurn(): Promise<void> {
    const { podRate, clock, telemetry } = this.#services;
    const since = clock.monotonic();
    await this.#podLine(() => podRate.turn(this.#signal));
    telemetry?.podWaited(clock.monotonic() - since);
  }

  /** See `PodCreates`. One that the cache lacks is labelled complete and has no finalizer to keep, or is ours and new. */
  async #holdName({ name, completed, wasGranted }: InputOf<'releasePod'>): Promise<void> {
    const { podCreates, caches, clock } = this.#services;
    const ref = { namespace: this.#workflow.metadata.namespace, name };
    for (;;) {
      const pod = caches.pods.get(ref);
      const isLeaving = pod !== undefined && (!completed || Boolean(pod.metadata.deletionTimestamp));
      const holdMs = podCreates.holdMs(ref, this.#workflow, isLeaving && !wasGranted);
      if (holdMs <= 0) return;
      // Thousands may wait, and a signal searches its listeners for each new one.
      await (this.#poll ??= clock.sleep(holdPollMs, this.#signal).finally(() => (this.#poll = undefined)));
    }
  }

  /** Nothing waits for a finished pod's label, so it comes after the pods that are in line, and after a burst. */
  async #giveWay(): Promise<void> {
    await this.#share.foreground(() => {});
    await this.#services.lanes.lull();
  }
}
