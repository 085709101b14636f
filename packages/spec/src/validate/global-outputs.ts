import { didYouMean, type Outputs } from '@tiphys/core';
import { hasTags, type Reference } from '@tiphys/expr';
import { Names } from './names.ts';
import type { Place } from './place.ts';

/** Any template may export a `workflow.outputs.…` variable, so uses are checked once all have been seen. */
export class GlobalOutputs {
  readonly #declared: string[] = [];
  readonly #used: [Reference, Place][] = [];

  /** `undefined` stands for a template that is chosen at run time, which may export anything. */
  declare(outputs: Outputs | undefined): void {
    for (const kind of ['parameters', 'artifacts'] as const) {
      for (const { globalName } of outputs ? (outputs[kind] ?? []) : [{ globalName: '*' }]) {
        if (globalName) this.#declared.push(`workflow.outputs.${kind}.${hasTags(globalName) ? '*' : globalName}`);
      }
    }
  }

  require(reference: Reference, place: Place): void {
    this.#used.push([reference, place]);
  }

  check(): void {
    const names = new Names(this.#declared);
    const lastPart = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
    for (const [{ name, inExpression }, place] of this.#used) {
      if (names.has(name, inExpression)) continue;
      const advice = didYouMean(lastPart(name), Array.from(names, lastPart)) || ' No output has this globalName.';
      place.error(`failed to resolve {{${name}}}.${advice}`);
    }
  }
}
