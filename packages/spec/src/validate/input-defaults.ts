import type { Arguments, Artifact, Parameter, Template } from '@tiphys/core';

type Input = Parameter | Artifact;

/**
 * The tags in an input's own value need to resolve only if some call leaves that input out. Generators repeat the
 * argument there, with variables that only the caller has.
 */
export class InputDefaults {
  readonly #checks: [Input, () => void][] = [];
  readonly #isUsed = new Map<Input, boolean>();

  /** A call of the template gives these arguments. */
  called({ inputs }: Template, args: Arguments | undefined): void {
    for (const kind of ['parameters', 'artifacts'] as const) {
      const given = new Set(args?.[kind]?.map(({ name }) => name));
      for (const input of inputs?.[kind] ?? [])
        this.#isUsed.set(input, this.#isUsed.get(input) || !given.has(input.name));
    }
  }

  later(input: Input, check: () => void): void {
    this.#checks.push([input, check]);
  }

  /** A template that nothing calls cannot stop a workflow, so only lint looks at its defaults. */
  check(lint: boolean): void {
    for (const [input, check] of this.#checks) if (this.#isUsed.get(input) ?? lint) check();
  }
}
