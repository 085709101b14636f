import { dirname, isAbsolute, join } from 'node:path';
import { isFinished, messageOf } from '@tiphys/core';
import { PlanError, type Plan } from '@tiphys/plan';
import { describeFailure } from '../failure.ts';
import { readText } from '../files.ts';
import { needsOf, treeOf } from '../offline/plan-report.ts';
import { readSources, subjectsIn } from '../offline/project.ts';
import type { Coverage } from './coverage.ts';
import { unmet } from './expectations.ts';
import { readSuites, type Case, type Suite } from './format.ts';
import { planCase, type Locate } from './plan-case.ts';
import { RealRuns } from './real-runs.ts';
import { differencesFromSnapshot, writeSnapshot } from './snapshot.ts';

export interface CaseResult {
  name: string;
  /** None if it has passed. */
  failures: string[];
  /** The steps of a case that has failed, and the last lines of those that really ran. */
  tree?: string[];
}

export interface FileResult {
  file: string;
  cases: CaseResult[];
  /** Why its cases could not be run. */
  error?: string;
  /** The other files that its result rests on. */
  uses: string[];
}

interface RunOptions {
  update?: boolean;
  coverage?: Coverage;
  real?: RealRuns;
}

export async function runFile(file: string, options: RunOptions): Promise<FileResult> {
  const result: FileResult = { file, cases: [], uses: [] };
  try {
    const [source] = await readSources([file]);
    for (const suite of readSuites(file, source?.text ?? '')) await runSuite(suite, options, result);
  } catch (error) {
    result.error = describeFailure(error);
  }
  return result;
}

/** False for a file that cannot be read, which `runFile` reports. */
export function runsSteps(file: string): Promise<boolean> {
  return readText(file)
    .then((text) =>
      readSuites(file, text).flatMap(({ tests }) => tests.flatMap(({ steps = {} }) => Object.values(steps))),
    )
    .then(
      (steps) => steps.some(({ run }) => run),
      () => false,
    );
}

async function runSuite(
  suite: Suite,
  { update, coverage, real = new RealRuns(undefined) }: RunOptions,
  { cases, uses }: FileResult,
): Promise<void> {
  const near = (name: string): string => (isAbsolute(name) ? name : join(dirname(suite.file), name));
  const files = suite.workflow.map(near);
  uses.push(...files);
  const subjects = await readSources(files)
    .then((sources) => subjectsIn(sources, suite))
    .catch((cause: unknown) => {
      throw new Error(`${suite.placeOf(['workflow'])}: ${messageOf(cause)}`, { cause });
    });
  const runnable = subjects.filter(({ workflow: { spec } }) => spec.entrypoint ?? spec.workflowTemplateRef);
  const [subject, second] = runnable.length > 0 ? runnable : subjects.slice(0, 1);
  if (!subject || second)
    throw new Error(`${suite.placeOf(['workflow'])}: the files hold several workflows. Test one at a time.`);
  const cover = coverage?.follow(subject.documents, subject.document);

  for (const [index, given] of suite.tests.entries()) {
    const at: Locate = (...path) => suite.placeOf(['tests', index, ...path]);
    const snapshot = given.expect.pods && near(given.expect.pods);
    try {
      if (snapshot && uses.includes(snapshot))
        throw new PlanError(`${at('expect', 'pods')}: another case has this file.`);
      if (snapshot) uses.push(snapshot);
      real.log = [];
      const plan = await planCase(subject, given, at, real);
      cover?.(plan);
      const failures = failuresOf(plan, given, at);
      const tree = failures.length > 0 ? [...treeOf(plan), ...real.log] : undefined;
      if (snapshot && !tree && update) await writeSnapshot(snapshot, plan);
      if (snapshot && !tree) failures.push(...(await differencesFromSnapshot(snapshot, plan)));
      cases.push({ name: given.name, failures, tree });
    } catch (error) {
      if (!(error instanceof PlanError)) throw error;
      cases.push({ name: given.name, failures: [error.message] });
    }
  }
}

function failuresOf(plan: Plan, given: Case, at: Locate): string[] {
  if (!isFinished(plan.workflow.status?.phase))
    return [`${at()}: the workflow hangs on ${needsOf(plan).join(', ')}. Give a step's outputs under steps.`];
  return unmet(plan, given).map(({ path, message }) => `${at('expect', ...path)}: ${message}`);
}
