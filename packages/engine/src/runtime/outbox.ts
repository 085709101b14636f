import { StepError } from '../step-error.ts';
import {
  storedBefore,
  type EffectAfter,
  type Effect,
  type EffectKind,
  type InputOf,
  type Observation,
  type ResultOf,
} from './effects.ts';
import type { Guard } from './guard.ts';
import type { Journal } from './journal.ts';
import { Signal, type Process, type Scheduler } from './scheduler.ts';

type Reply = Extract<Observation, { id: number }>;

interface Question {
  readonly answered: Signal;
  readonly sharedAs?: string;
  readonly isCleanUp: boolean;
  reply?: Reply;
}

export interface AskOptions {
  /** Ends the wait when the workflow is stopped or the step's time is up. */
  guard?: Guard;
  /** Try again after any failure, not only a transient one. Clean-up has nobody to report to. */
  persist?: boolean;
  /** Counts towards `isBehind`. Nothing waits for a clean-up, so they can pile up, and each holds its pod in memory. */
  isCleanUp?: boolean;
  onRetry?: (message: string) => void;
}

/** A loop's members all read the same things at the same moment, so these are asked once. */
const sharedReads: ReadonlySet<EffectKind> = new Set(['getConfigMap', 'getTemplate', 'getEntrypoint', 'listPods']);
/** Calls that a new engine makes on its way back to where the one before it was. */
const onTheWay: ReadonlySet<EffectKind> = new Set([
  'getConfigMap',
  'getTemplate',
  'getBaseline',
  'hasWorkflow',
  'getPod',
  'listPods',
  'getTaskResult',
  'getChunk',
  'saveMemo',
  'createClaim',
  'createBudget',
]);
const mostCleanUps = 5000;
const firstRetryMs = 250;
const longestRetryMs = 10_000;

function* resultOf<K extends EffectKind>(question: Question): Process<ResultOf<K> | undefined> {
  while (!question.reply) yield [question.answered];
  return question.reply.kind === 'done' ? (question.reply.result as ResultOf<K>) : undefined;
}

/**
 * Collects effects for the controller, and hands its replies to the processes that wait for them. It holds each effect
 * back until what `storedBefore` asks for is stored, so no caller has to.
 */
export class Outbox {
  /** Fires when `isBehind` ends. */
  readonly caughtUp = new Signal();
  readonly #scheduler: Scheduler;
  readonly #open = new Map<number, Question>();
  readonly #shared = new Map<string, Question>();
  readonly #journal: Journal;
  /** Oldest first, each with the revision that it waits for. */
  readonly #held: { revision: number; effect: Effect }[] = [];
  #effects: Effect[] = [];
  #lastId = 0;
  #callsOnTheWay = 0;
  #cleanUps = 0;

  constructor(scheduler: Scheduler, journal: Journal) {
    this.#scheduler = scheduler;
    this.#journal = journal;
    journal.onSaved((saved) => {
      const due = this.#held.findLastIndex(({ revision }) => revision <= saved) + 1;
      for (const { effect } of this.#held.splice(0, due)) this.#effects.push(effect);
    });
  }

  /** Whether a reply may yet lead to steps that have begun already. */
  get isOnTheWay(): boolean {
    return this.#callsOnTheWay > 0;
  }

  /** Whether steps end faster than they are cleaned up after. */
  get isBehind(): boolean {
    return this.#cleanUps > mostCleanUps;
  }

  take(): Effect[] {
    const effects = this.#effects;
    this.#effects = [];
    return effects;
  }

  /** Sends an effect that has no reply, as soon as it may leave. */
  tell<K extends EffectAfter<'nothing' | 'status'>>(kind: K, input: InputOf<K>): void {
    const { revision, savedRevision } = this.#journal;
    const effect = { kind, input } as Effect;
    if (storedBefore[kind] === 'status' && savedRevision < revision) this.#held.push({ revision, effect });
    else this.#effects.push(effect);
  }

  /** The same for one that starts work, which a cutoff may call off while it waits. */
  *start<K extends EffectAfter<'decisions'>>(kind: K, input: InputOf<K>, guard: Guard): Process {
    yield* this.#journal.decisionsStored();
    guard.check();
    this.#effects.push({ kind, input } as Effect);
  }

  /** Sends the effect at once, and only once. The process gives its result, or nothing if it failed. */
  send<K extends EffectAfter<'nothing'>>(kind: K, input: InputOf<K>): Process<ResultOf<K> | undefined> {
    return resultOf<K>(this.#send(kind, input));
  }

  /** Carries an effect out, with backoff after transient failures. Any other failure throws `StepError`. */
  *ask<K extends EffectKind>(kind: K, input: InputOf<K>, options: AskOptions = {}): Process<ResultOf<K>> {
    const count = Number(onTheWay.has(kind));
    this.#callsOnTheWay += count;
    try {
      return yield* this.#ask(kind, input, options);
    } finally {
      this.#callsOnTheWay -= count;
    }
  }

  *#ask<K extends EffectKind>(kind: K, input: InputOf<K>, options: AskOptions): Process<ResultOf<K>> {
    const { guard, persist, isCleanUp, onRetry } = options;
    yield* this.#untilMayLeave(kind, guard);
    for (let delayMs = firstRetryMs; ; delayMs = Math.min(delayMs * 2, longestRetryMs)) {
      const question = this.#send(kind, input, isCleanUp);
      while (!question.reply) {
        guard?.check();
        yield [question.answered, guard?.deadline, guard?.aborted];
      }
      const { reply } = question;
      if (reply.kind === 'done') return reply.result as ResultOf<K>;
      if (!reply.transient && !persist) throw new StepError(reply.message);
      onRetry?.(reply.message);
      const retryAt = this.#scheduler.now + delayMs;
      yield* guard?.sleepUntil(retryAt) ?? [[retryAt]];
    }
  }

  receive(reply: Reply): void {
    const question = this.#open.get(reply.id);
    if (!question) return;
    this.#open.delete(reply.id);
    if (question.sharedAs) this.#shared.delete(question.sharedAs);
    if (question.isCleanUp && --this.#cleanUps === mostCleanUps) this.caughtUp.notify();
    question.reply = reply;
    question.answered.notify();
  }

  *#untilMayLeave(kind: EffectKind, guard: Guard | undefined): Process {
    if (storedBefore[kind] === 'nothing') return;
    if (storedBefore[kind] === 'status') this.#journal.hurry();
    yield* storedBefore[kind] === 'status' ? this.#journal.stored() : this.#journal.decisionsStored();
    guard?.check();
  }

  #send<K extends EffectKind>(kind: K, input: InputOf<K>, isCleanUp = false): Question {
    const sharedAs = sharedReads.has(kind) ? JSON.stringify([kind, input]) : undefined;
    const underWay = sharedAs && this.#shared.get(sharedAs);
    if (underWay) return underWay;

    const question: Question = { answered: new Signal(), sharedAs, isCleanUp };
    if (isCleanUp) this.#cleanUps++;
    if (sharedAs) this.#shared.set(sharedAs, question);
    this.#open.set(++this.#lastId, question);
    this.#effects.push({ kind, input, id: this.#lastId } as Effect);
    return question;
  }
}
