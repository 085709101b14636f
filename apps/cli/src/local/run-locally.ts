import { randomInt, randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { apiVersion, formatTime, type ObjectMeta } from '@tiphys/core';
import { checkBeforeRun, Mocks, openRuntime } from '@tiphys/local';
import { exitCodes } from '../run/outcome.ts';
import { printable } from '../view/text.ts';
import { attend } from './attend.ts';
import { findRun, folders, type Invocation } from './stored-run.ts';
import { specToRun, subjectsOf } from './subjects.ts';

/** Runs the workflows of the files on this machine, one after another, and returns the exit code. */
export async function runLocally(
  files: readonly string[],
  options: Omit<Invocation, 'files' | 'index'>,
): Promise<number> {
  if (files.length === 0) throw new Error('name the file of the workflow.');
  if (options.input && options.only === undefined) throw new Error('--input is for --only. A workflow takes -p.');
  const subjects = await subjectsOf({ ...options, files: [...files] });
  const mocks = new Mocks(options);
  const runtime = await openRuntime(options.runtime);
  folders.create();

  const runs = [];
  for (const [index, subject] of subjects.entries()) {
    const invocation = { ...options, files: files.map((file) => resolve(file)), index };
    const { metadata: written } = subject.workflow;
    // One step alone must not replace the run that it helps to mend.
    const alone = options.only !== undefined && written.name && { name: undefined, generateName: `${written.name}-` };
    const metadata = asCreated({ ...written, ...alone });
    const workflow = {
      apiVersion,
      kind: 'Workflow',
      metadata,
      spec: await specToRun(subject, invocation, metadata.name),
    };
    const setting = { sources: subject.surroundings, folders, runtime, mocks };
    checkBeforeRun(workflow, setting);
    for (const warning of subject.warnings) console.error(`tiphys: warning: ${printable(warning)}`);
    runs.push({ invocation, workflow, setting, earlier: findRun(metadata.name) });
  }

  let exitCode = exitCodes.succeeded;
  for (const { setting, earlier, ...run } of runs) {
    if (earlier?.pid) await runtime.clear(earlier.workflow.metadata.uid ?? '');
    if (earlier) await rm(folders.run(run.workflow.metadata.name), { recursive: true, force: true });
    exitCode = Math.max(exitCode, await attend(run, setting));
    if (exitCode === exitCodes.interrupted) break;
  }
  return exitCode;
}

/** What the API server would add. */
function asCreated(metadata: ObjectMeta): ObjectMeta & { name: string } {
  const letters = 'bcdfghjklmnpqrstvwxz2456789';
  const suffix = Array.from({ length: 5 }, () => letters[randomInt(letters.length)]).join('');
  return {
    ...metadata,
    name: metadata.name || `${(metadata.generateName ?? '').slice(0, 58)}${suffix}`,
    namespace: metadata.namespace || 'default',
    uid: randomUUID(),
    creationTimestamp: formatTime(Date.now()),
  };
}
