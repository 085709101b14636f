import type { Entry } from './catalog.ts';
import { Place, type Report } from './place.ts';

/** Finds the templates that are sure to run. A mistake that does harm only when run refuses a workflow only in those. */
export class SureCalls {
  readonly #callees = new Map<Entry | undefined, Set<Entry>>();
  readonly #held: { entry: Entry; problem: Report }[] = [];
  #caller: Entry | undefined;

  /** Notes a call that has no condition, by the template last entered or, before any, by the workflow itself. */
  called(callee: Entry): void {
    const callees = this.#callees.get(this.#caller) ?? new Set();
    this.#callees.set(this.#caller, callees.add(callee));
  }

  /** Gives the entry to check the template by. It holds such mistakes back until `report`. */
  enter(entry: Entry): Entry {
    this.#caller = entry;
    const place = new Place((problem) =>
      problem.ifRun ? void this.#held.push({ entry, problem }) : entry.place.report(problem),
    );
    return { ...entry, place };
  }

  report(): void {
    const sure = new Set<Entry | undefined>([undefined]);
    for (const caller of sure) for (const callee of this.#callees.get(caller) ?? []) sure.add(callee);
    for (const { entry, problem } of this.#held)
      (sure.has(entry) ? entry.place : entry.place.optional()).report(problem);
  }
}
