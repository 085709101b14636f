import { messageOf, parseDuration } from '@tiphys/core';
import { onActivity, type Activities, type Clock } from '@tiphys/kube';
import { running } from './running.ts';

/** Something that has not moved, and for how long. */
export interface Stall {
  what: string;
  forMs: number;
}

/** A watch that fails for less than this is only reconnecting. */
const unreadyAfterMs = 30_000;
/** A sound watch may be silent for 90 s before it is opened again, and opening it may take a minute. */
const longestSoundSilenceMs = 180_000;

/** Reads Argo's `HEALTHZ_AGE`: how long a thing must stand still to count as stuck. */
export function stuckAfterMs(env: NodeJS.ProcessEnv): number {
  try {
    const ms = parseDuration(env.HEALTHZ_AGE || '5m');
    if (ms <= 0) throw new Error('it must be above zero');
    return ms;
  } catch (cause) {
    throw new Error(`HEALTHZ_AGE: ${messageOf(cause)}`, { cause });
  }
}

/** Judges every watch and queue that the process starts after this was made. */
export class Health {
  readonly limitMs: number;
  readonly #clock: Clock;
  readonly #queues: ReadonlySet<Activities['queueStarted']>;
  readonly #caches: ReadonlySet<Activities['cacheStarted']>;
  readonly #checks: (() => Stall | undefined)[] = [];
  /** The latest stretch of time in which the API server kept answering. */
  #answers = { since: -Infinity, until: -Infinity };

  constructor(clock: Clock, limitMs: number, signal: AbortSignal) {
    this.limitMs = limitMs;
    this.#clock = clock;
    this.#queues = running('queueStarted', signal);
    this.#caches = running('cacheStarted', signal);
    onActivity('request', ({ status }) => status > 0 && status < 500 && this.#answered(), signal);
  }

  alsoCheck(check: () => Stall | undefined): void {
    this.#checks.push(check);
  }

  /**
   * What a restart would mend: things that stood still although the API server was answering. While it is not,
   * everything stands still, and a new process would only add to its load.
   */
  stuck(): string[] {
    const now = this.#clock.monotonic();
    const { since, until } = this.#answers;
    if (this.#isSilence(now - until) || now - since < this.limitMs) return [];
    return this.#stalls()
      .filter(({ forMs }) => forMs >= this.limitMs)
      .map(({ what, forMs }) => `${what} for ${Math.round(forMs / 1000)} s`);
  }

  /** Why the process does not see the cluster as it is, whoever is to blame. */
  unready(): string[] {
    const now = this.#clock.now();
    return [...this.#caches].flatMap(({ resource, optional, health }) => {
      const { synced, failing } = health();
      if (optional) return [];
      if (failing && (!synced || now - failing.since >= unreadyAfterMs)) {
        return [`the watch of ${resource} fails: ${messageOf(failing.error)}`];
      }
      return synced ? [] : [`${resource} have not been listed yet`];
    });
  }

  #stalls(): Stall[] {
    const ofQueues = [...this.#queues].flatMap(({ name, stats }) => {
      const { longestActiveMs, stalledMs } = stats();
      return [
        { what: `the queue "${name}" has been working on one key`, forMs: longestActiveMs },
        { what: `the queue "${name}" has started none of its waiting keys`, forMs: stalledMs },
      ];
    });
    const ofCaches = [...this.#caches]
      .map(({ resource, health }) => ({ what: `the watch of ${resource} has had no answer`, forMs: health().silentMs }))
      .filter(({ forMs }) => forMs >= longestSoundSilenceMs);
    return [...ofQueues, ...ofCaches, ...this.#checks.flatMap((check) => check() ?? [])];
  }

  #answered(): void {
    const now = this.#clock.monotonic();
    if (this.#isSilence(now - this.#answers.until)) this.#answers.since = now;
    this.#answers.until = now;
  }

  #isSilence(gapMs: number): boolean {
    return gapMs > this.limitMs / 2;
  }
}

/** The status and body of a probe's response. */
export function probeAnswer(problems: readonly string[]): { status: number; body: string } {
  return problems.length === 0 ? { status: 200, body: 'ok\n' } : { status: 503, body: `${problems.join('\n')}\n` };
}
