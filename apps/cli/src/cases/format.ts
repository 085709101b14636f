// The format of a `*.test.yaml`. docs/workflow-tests.md gives it to users.
import {
  decode,
  didYouMean,
  DurationError,
  formatProblem,
  parseDuration,
  parseStepPath,
  readManifests,
  schemas,
  YamlError,
  type Infer,
  type Path,
  type Position,
} from '@tiphys/core';

const { anyJson, anyText, both, flag, integer, list, map, struct, text } = schemas;
const values = map(anyJson);
const outcomeSchema = struct({
  outputs: values,
  fail: flag,
  exitCode: integer,
  oomKilled: flag,
  error: flag,
  message: text,
  takes: anyText,
});
const ofAnyEnd = struct({ phase: text, message: text, outputs: values, duration: anyText });
const ofStep = both(ofAnyEnd, struct({ inputs: values, attempts: integer, count: integer }));
const caseSchema = struct(
  {
    parameters: values,
    template: text,
    inputs: values,
    steps: map(both(outcomeSchema, struct({ attempts: list(outcomeSchema), run: flag }))),
  },
  { name: anyText, expect: both(ofAnyEnd, struct({ steps: map(ofStep), pods: text })) },
);
export const suiteSchema = struct({ namespace: text }, { workflow: list(text), tests: list(caseSchema) });

/** By the end of a field's path. */
export const suiteDescriptions: Record<string, string> = {
  Test: 'Cases that `tiphys test` runs with no cluster.',
  workflow: 'The file of the workflow, then those of its templates and ConfigMaps, relative to this file.',
  namespace: "The workflow's namespace, if its file names none.",
  tests: 'The cases.',
  name: 'What the case shows.',
  parameters: "Values for the workflow's parameters.",
  template: 'The name of a template to test alone.',
  'tests.inputs': "Values for that template's input parameters.",
  'tests.steps': 'How steps end, by their names as in `tiphys plan`. Any other step succeeds at once.',
  outputs: 'Output parameters and the result, by name.',
  fail: 'It fails, with exit code 1.',
  exitCode: 'Its exit code. It fails unless that is 0.',
  oomKilled: 'It fails for want of memory, with exit code 137.',
  error: 'It ends in Error, as when its pod is deleted.',
  message: 'The message that it fails with.',
  takes: 'How long it takes, in virtual time.',
  'tests.steps.attempts': 'An outcome for each of its first attempts.',
  run: 'It really runs, as in `tiphys run --local`.',
  expect: 'What must come of it.',
  'expect.steps': 'What must come of steps. Every step that a name matches must agree.',
  phase: 'The phase that it ends in.',
  'expect.message': 'A part of its message.',
  'expect.steps.message': 'A part of its message.',
  duration: 'How long it has taken, in virtual time.',
  inputs: 'Input parameters, by name.',
  attempts: 'How many attempts it has made.',
  count: 'How many steps the name matches, as the members of a loop do.',
  pods: 'A file, ending in .snap, that holds the pods. `tiphys test --update` writes it.',
};

export type Case = Infer<typeof caseSchema>;
export type Outcome = Infer<typeof outcomeSchema>;
export type Expectation = Infer<typeof ofStep>;
export type Values = Infer<typeof values>;

export interface Suite extends Infer<typeof suiteSchema> {
  file: string;
  /** As `file:line:column`. */
  placeOf(path: Path): string;
}

/** Something that is wrong, at a place in a suite. */
export interface Fault {
  path: Path;
  message: string;
}

/** Throws an error with a line for each fault. */
export function readSuites(file: string, content: string): Suite[] {
  const placed = ({ line, column }: Position): string => `${file}:${line}:${column}`;
  try {
    const manifests = readManifests(content);
    if (manifests.length === 0) throw new YamlError('the file holds no document', { line: 1, column: 1 });
    return manifests.map((manifest) => {
      const placeOf = (path: Path): string => placed(manifest.locate(path));
      const { value, problems } = decode(suiteSchema, manifest.value);
      const faults = problems.length > 0 ? problems : [...faultsIn(value)];
      const lines = [
        ...manifest.repeatedKeys.map(({ key, position }) => `${placed(position)}: the key "${key}" appears twice.`),
        ...faults.map((fault) => `${placeOf(fault.path)}: ${formatProblem({ ...fault, kind: 'error' })}`),
      ];
      if (lines.length > 0) throw new Error(lines.join('\n'));
      return { ...value, file, placeOf };
    });
  } catch (error) {
    throw error instanceof YamlError ? new Error(`${placed(error.position)}: ${error.reason}`) : error;
  }
}

/** A list or a map stands for its JSON. */
export function asText(value: Values[string]): string {
  return typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value);
}

function* faultsIn({ workflow, tests }: Infer<typeof suiteSchema>): Iterable<Fault> {
  if (workflow.length === 0) yield { path: ['workflow'], message: 'names no file.' };
  if (tests.length === 0) yield { path: ['tests'], message: 'holds no case.' };
  for (const [index, { template, inputs, steps = {}, expect }] of tests.entries()) {
    const at = (...path: Path): Path => ['tests', index, ...path];
    if (inputs && !template) yield { path: at('inputs'), message: 'needs `template`. A workflow takes `parameters`.' };
    for (const [name, { attempts = [], run, ...outcome }] of Object.entries(steps)) {
      yield* faultsInName(name, at('steps', name));
      if (run && Object.keys(outcome).length + attempts.length > 0)
        yield { path: at('steps', name, 'run'), message: 'leaves the outcome to the step. Remove the other keys.' };
      yield* faultsInOutcome(outcome, at('steps', name));
      for (const [number, each] of attempts.entries())
        yield* faultsInOutcome(each, at('steps', name, 'attempts', number));
    }
    const { steps: ofSteps = {}, pods, ...ofWorkflow } = expect;
    if (pods !== undefined && !pods.endsWith('.snap'))
      yield { path: at('expect', 'pods'), message: 'must end in .snap.' };
    yield* faultsInExpectation(ofWorkflow, at('expect'), pods !== undefined || Object.keys(ofSteps).length > 0);
    for (const [name, expected] of Object.entries(ofSteps)) {
      yield* faultsInName(name, at('expect', 'steps', name));
      yield* faultsInExpectation(expected, at('expect', 'steps', name), false);
    }
  }
}

function* faultsInName(name: string, path: Path): Iterable<Fault> {
  if (parseStepPath(name).length === 0) yield { path, message: "write a step as NAME, OUTER.NAME or 'NAME(0:item)'." };
}

function* faultsInOutcome({ fail, exitCode, oomKilled, error, message, takes }: Outcome, path: Path): Iterable<Fault> {
  if (exitCode !== undefined && (exitCode < 0 || exitCode > 255))
    yield { path: [...path, 'exitCode'], message: 'must be from 0 to 255.' };
  const failures = [oomKilled, error, exitCode !== undefined].filter(Boolean).length;
  if (failures > 1 || (fail && exitCode === 0) || (fail === false && (oomKilled || error || exitCode)))
    yield { path, message: 'has two ends. Keep one of fail, exitCode, oomKilled and error.' };
  if (message !== undefined && !(fail || exitCode || oomKilled || error))
    yield { path: [...path, 'message'], message: 'is for a step that fails. Add `fail: true`.' };
  yield* faultsInDuration(takes, [...path, 'takes']);
}

const phases = ['Succeeded', 'Failed', 'Error', 'Skipped', 'Omitted'];

function* faultsInExpectation(expected: Expectation, path: Path, hasOthers: boolean): Iterable<Fault> {
  const { inputs, outputs, ...plain } = expected;
  if (!hasOthers && Object.keys({ ...inputs, ...outputs, ...plain }).length === 0)
    yield { path, message: 'expects nothing, so it could not fail. Give a phase, or an output.' };
  const { phase, message, duration } = expected;
  if (phase !== undefined && !phases.includes(phase))
    yield {
      path: [...path, 'phase'],
      message: `is no phase.${didYouMean(phase, phases) || ` Use ${phases.join(', ')}.`}`,
    };
  if (message === '') yield { path: [...path, 'message'], message: 'is empty, and so a part of every message.' };
  yield* faultsInDuration(duration, [...path, 'duration']);
}

function* faultsInDuration(given: string | undefined, path: Path): Iterable<Fault> {
  try {
    if (given !== undefined && parseDuration(given) < 0) yield { path, message: 'may not be negative.' };
  } catch (error) {
    if (!(error instanceof DurationError)) throw error;
    yield { path, message: error.message };
  }
}
