import { didYouMean, endsWithSteps, exactnessOf, parseStepPath, type StepPath } from '@tiphys/core';
import { StepError } from '@tiphys/engine';
import type { Kind, KindTable, Outcome, Process, Work } from '@tiphys/engine/offline';
import { substituteDeep } from '@tiphys/expr';
import {
  outputNames,
  performedBy,
  pretendedOutputs,
  readChoices,
  stepPathOf,
  type Choice,
  type ChoiceTexts,
} from '@tiphys/plan';
import { nameOf, type Call } from './steps.ts';

export interface MockTexts extends ChoiceTexts {
  mock?: readonly string[];
}

/** The steps that do not run, and how they end instead. */
export class Mocks {
  readonly #choices: Choice[];

  constructor({ mock = [], ...texts }: MockTexts) {
    const plain = mock.map((text) => ({
      source: `--mock ${text}`,
      step: parseStepPath(text),
      output: 'exitCode',
      value: '0',
    }));
    const malformed = plain.find(({ step }) => step.length === 0);
    if (malformed) throw new Error(`${malformed.source}: write a step as NAME, OUTER.NAME or 'NAME(0:item)'.`);
    this.#choices = [...plain, ...readChoices(texts)].sort((a, b) => exactnessOf(a.step) - exactnessOf(b.step));
  }

  /** The most names in the path of any. */
  get depth(): number {
    return Math.max(0, ...this.#choices.map(({ step }) => step.length));
  }

  /** Empty for a step that really runs. */
  of(path: StepPath): Map<string, string> {
    return new Map(
      this.#choices.flatMap(({ step, output, value }) => (endsWithSteps(path, step) ? [[output, value]] : [])),
    );
  }

  /** A slip would run the very step that was to be left out, so this throws for one. */
  check(calls: readonly Call[]): void {
    for (const { source, step, output } of this.#choices) {
      const named = calls.filter(({ path }) =>
        endsWithSteps(
          path,
          step.map(({ name }) => ({ name, marks: [] })),
        ),
      );
      if (named.length === 0)
        throw new Error(
          `${source}: no step has that name.${didYouMean(
            step.at(-1)?.name ?? '',
            calls.map(({ path }) => path.at(-1)?.name ?? ''),
          )}`,
        );
      if (output !== 'exitCode' && named.every(({ template }) => template && !outputNames(template).includes(output)))
        throw new Error(`${source}: the step has no output "${output}".`);
    }
  }

  around(real: KindTable): KindTable {
    return performedBy(real, (work, kind) => this.#perform(work, kind));
  }

  *#perform(work: Work, kind: Kind): Process<Outcome> {
    const { run, node, template, site, env } = work;
    const path = this.#choices.length > 0 ? stepPathOf(run, node.name) : [];
    const given = this.of(path);
    if (given.size === 0) return yield* kind.perform(work);
    const exitCode = given.get('exitCode') ?? '0';
    if (Number(exitCode) !== 0)
      return { phase: 'Failed', message: `mocked, with exit code ${exitCode}`, outputs: { exitCode } };

    const declared = substituteDeep(template.outputs?.parameters, env, { keep: () => true });
    const valueOf = (name: string): string => {
      const value = given.get(name) ?? declared?.find((each) => each.name === name)?.valueFrom?.default;
      if (value === undefined) throw new StepError(lacksOutput({ path }, name));
      return value;
    };
    const result =
      site.needsResult && outputNames(template).includes('result') ? valueOf('result') : given.get('result');
    return {
      phase: 'Succeeded',
      message: 'mocked',
      outputs: pretendedOutputs({ parameters: declared }, valueOf, { result, exitCode }),
    };
  }
}

export function lacksOutput(call: Pick<Call, 'path'>, name: string): string {
  return `it is mocked, so it needs --output ${nameOf(call)}.${name}=VALUE.`;
}
