import { didYouMean } from '@tiphys/core';
import { endsWith, exactness, formatPath, parsePath, type StepPath } from './step-path.ts';

export class PlanError extends Error {
  override readonly name = 'PlanError';
}

export interface ChoiceTexts {
  /** Each is `STEP`. */
  fail?: readonly string[];
  /** Each is `STEP.NAME=VALUE`. */
  output?: readonly string[];
}

interface Choice {
  /** As typed, less its value. */
  flag: string;
  step: StepPath;
  output: string;
  value: string;
  /** The outputs of the steps that it has matched. */
  offered: Set<string>;
}

export const exitCode = 'exitCode';

/** The outcomes that the user has chosen. It remembers which were used, so that a slip does not pass in silence. */
export class Choices {
  readonly #all: Choice[];
  readonly #byStepName: ReadonlyMap<string | undefined, Choice[]>;
  readonly #names = new Set<string>();
  readonly #reached: StepPath[] = [];
  #mayReachMore = false;

  constructor({ fail = [], output = [] }: ChoiceTexts) {
    this.#all = [...fail.map(readFailure), ...output.map(readOutput)];
    const weakestFirst = this.#all.toSorted((a, b) => exactness(a.step) - exactness(b.step));
    this.#byStepName = Map.groupBy(weakestFirst, ({ step }) => step.at(-1)?.name);
  }

  /** The values given for a step that has these outputs. Every step has an exit code. */
  take(path: StepPath, outputs: readonly string[] = []): Map<string, string> {
    const offered = [...outputs, exitCode];
    const matching = this.#byStepName.get(path.at(-1)?.name)?.filter(({ step }) => endsWith(path, step)) ?? [];
    for (const choice of matching) for (const name of offered) choice.offered.add(name);
    return new Map(matching.map(({ output, value }) => [output, value]));
  }

  /** Takes note of the names in a workflow's text, and of the steps that its plan has reached. */
  saw(names: Iterable<string>, reached: Iterable<StepPath>, isComplete: boolean): void {
    for (const name of names) this.#names.add(name);
    for (const path of reached) this.#reached.push(path);
    this.#mayReachMore ||= !isComplete;
  }

  /** Throws `PlanError` for a choice that names nothing, and gives a warning for each whose step did not run. */
  review(): string[] {
    const unused = this.#all.filter(({ offered, output }) => !offered.has(output));
    for (const choice of unused) {
      const fault = this.#faultOf(choice);
      if (fault) throw new PlanError(`${choice.flag}: ${fault}`);
    }
    return unused.map(({ flag }) => `${flag} has no effect, since that step does not run in this plan.`);
  }

  #faultOf({ step, output, offered }: Choice): string | undefined {
    if (offered.size > 0) return `the step has no output "${output}".${suggest(output, offered, 'It has')}`;
    const stranger = step.find(({ name }) => !this.#names.has(name));
    if (stranger) return `no step is named "${stranger.name}".${suggest(stranger.name, this.#names, 'The steps are')}`;
    if (this.#mayReachMore || this.#reached.some((path) => endsWith(path, step))) return undefined;
    const namesakes = this.#reached.filter((path) => path.at(-1)?.name === step.at(-1)?.name);
    const written = new Set(namesakes.map((path) => formatPath(path.slice(-step.length))));
    return written.size > 0 ? `no step matches.${suggest(formatPath(step), written, 'There are')}` : undefined;
  }
}

const longestList = 12;

function suggest(name: string, candidates: ReadonlySet<string>, lead: string): string {
  const listed = [...candidates].slice(0, longestList).join(', ');
  return didYouMean(name, candidates) || ` ${lead} ${listed}${candidates.size > longestList ? ' and more' : ''}.`;
}

function readFailure(text: string): Choice {
  const step = parsePath(text);
  if (step.length === 0) throw new PlanError(`--fail ${text}: write a step as NAME, OUTER.NAME or 'NAME(0:item)'.`);
  return { flag: `--fail ${text}`, step, output: exitCode, value: '1', offered: new Set() };
}

function readOutput(text: string): Choice {
  // An item's label may hold an equals sign.
  const [, target = '', value = ''] = /^((?:[^=(]|\([^()]*\))*)=(.*)$/s.exec(text) ?? [];
  const flag = `--output ${target || text}`;
  const path = parsePath(target);
  const output = path.at(-1)?.name;
  if (!output || path.length < 2) {
    throw new PlanError(`${flag}: write it as STEP.NAME=VALUE, where NAME is an output parameter, result or exitCode.`);
  }
  if (output === exitCode && !(/^\d{1,3}$/.test(value) && Number(value) <= 255)) {
    throw new PlanError(`${flag}: an exit code is a number from 0 to 255, not "${value}".`);
  }
  return { flag, step: path.slice(0, -1), output, value, offered: new Set() };
}
