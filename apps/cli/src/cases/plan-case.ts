import {
  didYouMean,
  parseDuration,
  parseStepPath,
  storeOf,
  withParameters,
  type Artifact,
  type Path,
  type StepPath,
  type Workflow,
} from '@tiphys/core';
import { callingAlone, Choices, PlanError, planWorkflow, specIn, traits, type Choice, type Plan } from '@tiphys/plan';
import type { Subject } from '../offline/project.ts';
import { asText, type Case, type Outcome, type Values } from './format.ts';
import type { RealRuns } from './real-runs.ts';

/** Gives `file:line:column` for a path in the case. */
export type Locate = (...path: Path) => string;

/** Runs the engine with the case's outcomes. Throws `PlanError`, with its place, if the case names what is not there. */
export async function planCase(
  { workflow, surroundings }: Subject,
  given: Case,
  at: Locate,
  real: RealRuns,
): Promise<Plan> {
  const { parameters = {}, template, steps = {}, expect } = given;
  const whole = specIn(surroundings, workflow);
  const entry = whole.templates?.find(({ name }) => name === whole.entrypoint);
  const declared = [...(whole.arguments?.parameters ?? []), ...(entry?.inputs?.parameters ?? [])];
  // A template may read parameters that only its callers declare.
  if (!template) checkNames(parameters, declared, 'the workflow has no parameter', (name) => at('parameters', name));
  const assignments = Object.entries(parameters).map(([name, value]) => `${name}=${asText(value)}`);
  const spec = withParameters(template ? forTemplate(whole, given, at) : workflow.spec, assignments);

  const chosen = Object.entries(steps).flatMap(([name, { attempts = [], run, ...outcome }]) => {
    const step = parseStepPath(name);
    if (run) return [{ source: at(), step, output: traits.runs, value: '' }];
    const ofAttempts = attempts.flatMap((each, number) =>
      choicesOf(withMark(step, `(${number})`), { fail: false, ...each }, (...path) =>
        at('steps', name, 'attempts', number, ...path),
      ),
    );
    return [...choicesOf(step, outcome, (...path) => at('steps', name, ...path)), ...ofAttempts];
  });
  const choices = new Choices({}, chosen);
  let plan: Plan;
  try {
    const planner = Object.values(steps).some(({ run }) => run) ? real.plan : planWorkflow;
    plan = await planner({ ...workflow, spec }, surroundings, choices, { openArguments: template !== undefined });
  } catch (error) {
    throw error instanceof PlanError ? new PlanError(`${at()}: ${error.message}`) : error;
  }

  const check = (name: string, output: string | undefined, ...path: Path): void => {
    const fault = choices.faultOf(parseStepPath(name), output);
    if (fault) throw new PlanError(`${at(...path)}: ${fault}`);
  };
  for (const [name, { outputs = {}, attempts = [] }] of Object.entries(steps)) {
    check(name, undefined, 'steps', name);
    for (const output of Object.keys(outputs)) check(name, output, 'steps', name, 'outputs', output);
    for (const [number, each] of attempts.entries())
      for (const output of Object.keys(each.outputs ?? {})) check(name, output, 'steps', name, 'attempts', number);
    // A step that has run has a first attempt only if it has a retryStrategy.
    const lacksAttempts =
      attempts.length > 0 &&
      choices.hasRun(parseStepPath(name)) &&
      !choices.hasRun(withMark(parseStepPath(name), '(0)'));
    if (lacksAttempts)
      throw new PlanError(`${at('steps', name, 'attempts')}: the step has no retryStrategy, so it makes one attempt.`);
  }
  for (const name of Object.keys(expect.steps ?? {})) check(name, undefined, 'expect', 'steps', name);
  return plan;
}

function withMark(step: StepPath, mark: string): StepPath {
  return step.map((segment, index) =>
    index < step.length - 1 ? segment : { ...segment, marks: [...segment.marks, mark] },
  );
}

function choicesOf(step: StepPath, outcome: Outcome, at: Locate): Choice[] {
  const { outputs = {}, fail, exitCode, oomKilled, error, message = '', takes } = outcome;
  const hasEnd = [fail, exitCode, oomKilled, error].some((each) => each !== undefined);
  const values = {
    ...Object.fromEntries(Object.entries(outputs).map(([name, value]) => [name, asText(value)])),
    ...(takes !== undefined && { [traits.takesMs]: String(parseDuration(takes)) }),
    ...(hasEnd && {
      [traits.exitCode]: String(exitCode ?? (oomKilled ? 137 : Number(Boolean(fail || error)))),
      [traits.ending]: oomKilled ? 'OOMKilled' : error ? 'Error' : '',
      [traits.message]: message,
    }),
  };
  return Object.entries(values).map(([output, value]) => ({ source: at(), step, output, value }));
}

function checkNames(
  given: Values,
  declared: readonly { name: string }[],
  fault: string,
  at: (name: string) => string,
): void {
  const names = declared.map(({ name }) => name);
  const stranger = Object.keys(given).find((name) => !names.includes(name));
  if (stranger !== undefined)
    throw new PlanError(`${at(stranger)}: ${fault} "${stranger}".${didYouMean(stranger, names)}`);
}

function forTemplate(spec: Workflow['spec'], { template: name = '', inputs = {} }: Case, at: Locate): Workflow['spec'] {
  const { templates = [] } = spec;
  checkNames(
    { [name]: '' },
    templates.map((each) => ({ name: each.name ?? '' })),
    'there is no template',
    () => at('template'),
  );
  const { parameters: declared = [], artifacts = [] } = templates.find((each) => each.name === name)?.inputs ?? {};
  checkNames(inputs, declared, 'the template has no input', (input) => at('inputs', input));
  const given = {
    parameters: Object.entries(inputs).map(([input, value]) => ({ name: input, value: asText(value) })),
    artifacts: artifacts.filter(isAwaited).map((artifact) => ({ name: artifact.name, s3: { key: artifact.name } })),
  };
  return callingAlone(spec, { name, template: name, arguments: given });
}

function isAwaited(artifact: Artifact): boolean {
  return !artifact.optional && !storeOf(artifact);
}
