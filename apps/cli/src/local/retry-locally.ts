import { rm } from 'node:fs/promises';
import type { RequestOptions } from '@tiphys/core';
import { checkBeforeRun, Mocks, openRuntime, retriedWorkflow, type RuntimeName } from '@tiphys/local';
import { forStep } from '../requests/ask.ts';
import { selectorFor } from '../requests/step-names.ts';
import { attend } from './attend.ts';
import { folders, readRun } from './stored-run.ts';
import { specToRun, subjectsOf } from './subjects.ts';

/** Goes on with a stored run from its failures, under its files as they now read. Returns the exit code. */
export async function retryLocally(
  name: string | undefined,
  step: string | undefined,
  { parameters = [], ...options }: RequestOptions<'retry'>,
  runtimeName: RuntimeName | undefined,
): Promise<number> {
  const { workflow: stored, pid, invocation: earlier } = readRun(name);
  const invocation = {
    ...earlier,
    runtime: runtimeName ?? earlier.runtime,
    parameter: [...(earlier.parameter ?? []), ...parameters],
  };
  const subject = (await subjectsOf(invocation))[invocation.index];
  if (!subject) throw new Error(`${stored.metadata.name} is no longer in ${invocation.files.join(', ')}.`);
  const spec = await specToRun(subject, invocation, stored.metadata.name ?? '');
  const runtime = await openRuntime(invocation.runtime);
  const setting = { sources: subject.surroundings, folders, runtime, mocks: new Mocks(invocation) };
  checkBeforeRun({ ...stored, spec }, setting);
  if (pid) {
    await runtime.clear(stored.metadata.uid ?? '');
    await rm(folders.pods(stored.metadata.name ?? ''), { recursive: true, force: true }).catch(() => {});
  }

  const asked = { kind: 'retry', options } as const;
  const request = step === undefined ? asked : forStep(asked, selectorFor(stored, step));
  const workflow = await retriedWorkflow(stored, spec, request.options, { ...setting, onLine() {} });
  return attend({ invocation, workflow }, setting);
}
