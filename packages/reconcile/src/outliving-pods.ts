import type { Pod } from '@tiphys/core';
import { locksOfPod } from '@tiphys/engine';
import { workflowKeyOf } from './caches.ts';

/** One workflow's place among those that run, or one holder's locks. */
export type Holding = { owner: string } & ({ namespace: string } | { holder: string; locks: string[] });

export interface Holdings {
  take(holding: Holding): void;
  giveBack(owner: string): void;
}

/** Step pods that still run although their workflow is deleted or has ended. What they ran under stays taken. */
export class OutlivingPods {
  readonly #holdings: Holdings;
  /** By the pod's UID. */
  readonly #pods = new Map<string | undefined, { pod: Pod; owners: string[] }>();
  /** How many pods keep each holding. */
  readonly #keepers = new Map<string, number>();

  constructor(holdings: Holdings) {
    this.#holdings = holdings;
  }

  list(): Pod[] {
    return Array.from(this.#pods.values(), ({ pod }) => pod);
  }

  has({ metadata }: Pod): boolean {
    return this.#pods.has(metadata.uid);
  }

  /** Does nothing for a pod that has neither a lock nor a place to keep. */
  keep(pod: Pod, hasPlace: boolean): void {
    const { uid, namespace = '' } = pod.metadata;
    const known = this.#pods.get(uid);
    if (known) return void (known.pod = pod);
    const holdings: Holding[] = [
      ...(hasPlace ? [{ owner: workflowKeyOf(pod), namespace }] : []),
      // The database knows a claim by its holder, and a new workflow of the same name must not pass for this one.
      ...locksOfPod(pod).map(({ holder, locks }) => ({
        owner: JSON.stringify([holder, locks]),
        holder: `${holder}~`,
        locks,
      })),
    ];
    if (holdings.length > 0) this.#pods.set(uid, { pod, owners: holdings.map(({ owner }) => owner) });
    for (const holding of holdings) {
      const others = this.#keepers.get(holding.owner) ?? 0;
      this.#keepers.set(holding.owner, others + 1);
      if (others === 0) this.#holdings.take(holding);
    }
  }

  /** Returns whether the pod was kept. */
  drop({ metadata: { uid } }: Pod): boolean {
    for (const owner of this.#pods.get(uid)?.owners ?? []) {
      const others = (this.#keepers.get(owner) ?? 1) - 1;
      if (others > 0) {
        this.#keepers.set(owner, others);
      } else {
        this.#keepers.delete(owner);
        this.#holdings.giveBack(owner);
      }
    }
    return this.#pods.delete(uid);
  }
}
