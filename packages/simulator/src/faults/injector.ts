import type { Resource } from '@tiphys/kube';
import type { Random } from '../random.ts';
import type { Timeline } from '../timeline.ts';

/** Faults that may strike any one call or watch event, with their likelihoods in a run that has them. */
const faultKinds = {
  slowCall: [0.1, 0.4],
  refusedCall: [0.03, 0.15],
  lostReply: [0.03, 0.2],
  lateWrite: [0.02, 0.1],
  conflict: [0.1, 0.3],
  crashAfterWrite: [0.03, 0.1],
  staleWatch: [0.05, 0.3],
  expiredWatch: [0.02, 0.1],
  brokenWatch: [0.02, 0.1],
  spentWorker: [0.1, 0.5],
} as const;

export type Fault = keyof typeof faultKinds;

/** Which faults strike, and how often. After a number of them it turns calm, so that the run can end. */
export class FaultInjector {
  /** From when on no fault that has struck so far still holds anything up. */
  calmFrom = 0;
  readonly #random: Random;
  readonly #timeline: Timeline;
  readonly #likelihoods = new Map<string, number>();
  readonly #outageEnds = new Map<string, number>();
  #faultsLeft: number;

  constructor(random: Random, timeline: Timeline, isDisturbed: boolean) {
    this.#random = random;
    this.#timeline = timeline;
    this.#faultsLeft = isDisturbed ? random.pick([2, 5, 10, 20]) : 0;
    for (const [trouble, likelihoods] of Object.entries(faultKinds)) {
      if (random.chance(0.4)) this.#likelihoods.set(trouble, random.pick<number>(likelihoods) ?? 0);
    }
  }

  strikes(trouble: Fault): boolean {
    if (this.#faultsLeft === 0 || !this.#random.chance(this.#likelihoods.get(trouble) ?? 0)) return false;
    this.#faultsLeft--;
    this.disturbFor(0);
    return true;
  }

  /** Refuses all writes to one resource for a while, as a broken admission webhook does. */
  beginOutage({ plural }: Resource, durationMs: number): void {
    this.#outageEnds.set(plural, this.#timeline.now + this.disturbFor(durationMs));
  }

  hasOutage({ plural }: Resource): boolean {
    return this.#timeline.now < (this.#outageEnds.get(plural) ?? 0);
  }

  /** Records that a fault lasts this long, and gives the time back. */
  disturbFor(durationMs: number): number {
    this.calmFrom = Math.max(this.calmFrom, this.#timeline.now + durationMs);
    return durationMs;
  }
}
