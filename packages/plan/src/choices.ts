import { didYouMean, endsWithSteps, exactnessOf, formatStepPath, parseStepPath, type StepPath } from '@tiphys/core';
import type { Name } from './names.ts';

export class PlanError extends Error {
  override readonly name = 'PlanError';
}

export interface ChoiceTexts {
  /** Each is `STEP`. */
  fail?: readonly string[];
  /** Each is `STEP.NAME=VALUE`. */
  output?: readonly string[];
}

export interface Choice {
  /** How an error names it: a flag less its value, or a place in a file. */
  source: string;
  step: StepPath;
  /** The name of an output, or one of `traits`. */
  output: string;
  value: string;
}

export const exitCode = 'exitCode';
/** What can be chosen of every step. `ending` is Error, OOMKilled or empty. */
export const traits = {
  exitCode,
  ending: '(ending)',
  message: '(message)',
  takesMs: '(takes)',
  runs: '(runs)',
} as const;
const isTrait = (output: string): boolean => Object.values<string>(traits).includes(output);

/** The outcomes that the user has chosen. It remembers which were used, so that a slip does not pass in silence. */
export class Choices {
  readonly #all: Choice[];
  readonly #byStepName: ReadonlyMap<string | undefined, Choice[]>;
  /** With the outputs that a step of each name can have. */
  readonly #names = new Map<string, Set<string>>();
  readonly #used = new Set<Choice>();
  readonly #begun: StepPath[] = [];
  readonly #reached: StepPath[] = [];
  #mayReachMore = false;

  constructor(texts: ChoiceTexts, others: readonly Choice[] = []) {
    this.#all = [...readChoices(texts), ...others];
    const weakestFirst = this.#all.toSorted((a, b) => exactnessOf(a.step) - exactnessOf(b.step));
    this.#byStepName = Map.groupBy(weakestFirst, ({ step }) => step.at(-1)?.name);
  }

  /** The values given for a step that has these outputs. Every step has an exit code. */
  take(path: StepPath, outputs: readonly string[] = []): Map<string, string> {
    this.#begun.push(path);
    const matching = this.#byStepName.get(path.at(-1)?.name)?.filter(({ step }) => endsWithSteps(path, step)) ?? [];
    for (const choice of matching)
      if (isTrait(choice.output) || outputs.includes(choice.output)) this.#used.add(choice);
    return new Map(matching.map(({ output, value }) => [output, value]));
  }

  /** Whether a step that the path matches has begun an attempt. */
  hasRun(step: StepPath): boolean {
    return this.#begun.some((path) => endsWithSteps(path, step));
  }

  /** Takes note of the names in a workflow's text, and of the steps that its plan has reached. */
  saw(names: Iterable<Name>, reached: Iterable<StepPath>, isComplete: boolean): void {
    for (const [word, outputs] of names) {
      this.#names.set(word, new Set([...(this.#names.get(word) ?? []), ...outputs, exitCode]));
    }
    for (const path of reached) this.#reached.push(path);
    this.#mayReachMore ||= !isComplete;
  }

  /** Throws `PlanError` for a choice that names nothing, and gives a warning for each whose step did not run. */
  review(): string[] {
    const unused = this.#all.filter((choice) => !this.#used.has(choice));
    for (const { source, step, output } of unused) {
      const fault = this.faultOf(step, output);
      if (fault) throw new PlanError(`${source}: ${fault}`);
    }
    return unused.map(({ source }) => `${source} has no effect, since that step does not run in this plan.`);
  }

  /** Why the plans that it saw can have no such step, or no such output of it. */
  faultOf(step: StepPath, output: string = exitCode): string | undefined {
    const stranger = step.find(({ name }) => !this.#names.has(name))?.name;
    if (stranger)
      return `no step is named "${stranger}".${suggest(stranger, new Set(this.#names.keys()), 'The steps are')}`;
    const outputs = this.#names.get(step.at(-1)?.name ?? '') ?? new Set();
    if (!outputs.has(output) && !isTrait(output))
      return `the step has no output "${output}".${suggest(output, outputs, 'It has')}`;
    if (this.#mayReachMore || this.#reached.some((path) => endsWithSteps(path, step))) return undefined;
    const namesakes = this.#reached.filter((path) => path.at(-1)?.name === step.at(-1)?.name);
    const written = new Set(namesakes.map((path) => formatStepPath(path.slice(-step.length))));
    return written.size > 0 ? `no step matches.${suggest(formatStepPath(step), written, 'There are')}` : undefined;
  }
}

const longestList = 12;

function suggest(name: string, candidates: ReadonlySet<string>, lead: string): string {
  const listed = [...candidates].slice(0, longestList).join(', ');
  return didYouMean(name, candidates) || ` ${lead} ${listed}${candidates.size > longestList ? ' and more' : ''}.`;
}

export function readChoices({ fail = [], output = [] }: ChoiceTexts): Choice[] {
  return [...fail.map(readFailure), ...output.map(readOutput)];
}

function readFailure(text: string): Choice {
  const step = parseStepPath(text);
  if (step.length === 0) throw new PlanError(`--fail ${text}: write a step as NAME, OUTER.NAME or 'NAME(0:item)'.`);
  return { source: `--fail ${text}`, step, output: exitCode, value: '1' };
}

function readOutput(text: string): Choice {
  // An item's label may hold an equals sign.
  const [, target = '', value = ''] = /^((?:[^=(]|\([^()]*\))*)=(.*)$/s.exec(text) ?? [];
  const flag = `--output ${target || text}`;
  const path = parseStepPath(target);
  const output = path.at(-1)?.name;
  if (!output || path.length < 2) {
    throw new PlanError(`${flag}: write it as STEP.NAME=VALUE, where NAME is an output parameter, result or exitCode.`);
  }
  if (output === exitCode && !(/^\d{1,3}$/.test(value) && Number(value) <= 255)) {
    throw new PlanError(`${flag}: an exit code is a number from 0 to 255, not "${value}".`);
  }
  return { source: flag, step: path.slice(0, -1), output, value };
}
