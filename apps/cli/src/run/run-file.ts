import { readFile } from 'node:fs/promises';
import { withParameters, type Workflow } from '@tiphys/core';
import { argoResource, isAlreadyExists, resources } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';
import { commandLine, openTarget, type TargetOptions } from '../target.ts';
import { displayFor } from '../view/displays.ts';
import { describeFailedSteps } from './failed-logs.ts';
import { workflowsToRun } from './from-template.ts';
import { follow } from './follow.ts';
import { describeOutcome, exitCodes } from './outcome.ts';
import { undeclaredParameters } from './parameters.ts';
import { readSubmission } from './submission.ts';

interface RunOptions extends TargetOptions {
  parameter?: string[];
  from?: string;
  entrypoint?: string;
}

/** Applies a file's templates, runs its workflows one after another, and returns the exit code. */
export async function runFile(file: string | undefined, options: RunOptions): Promise<number> {
  const { parameter: assignments = [], entrypoint } = options;
  const text = file ? await readFile(file, 'utf8') : '';
  const { client, namespace, isSealed } = await openTarget(options);
  const submission = readSubmission(file ?? '', text, { chosen: options.namespace, fallback: namespace });
  const { templates, warnings } = submission;
  const workflows = workflowsToRun(submission, options.from, namespace).map((workflow) =>
    entrypoint ? { ...workflow, spec: { ...workflow.spec, entrypoint } } : workflow,
  );
  warnings.push(...workflows.flatMap((workflow) => undeclaredParameters(workflow, assignments)));
  for (const warning of warnings) console.error(`tiphys: warning: ${warning}`);

  for (const { kind, template } of templates) {
    const patch = { type: 'apply', body: template, force: true } as const;
    await client.patch(argoResource(kind), template.metadata, patch);
    console.log(`Applied ${kind} ${template.metadata.name}`);
  }

  const interrupt = new AbortController();
  process.once('SIGINT', () => interrupt.abort());
  let exitCode = exitCodes.succeeded;
  for (const workflow of workflows) {
    const created = await submit(client, { ...workflow, spec: withParameters(workflow.spec, assignments) });
    console.log(`Submitted workflow ${created.metadata.name} in namespace ${created.metadata.namespace}`);

    const display = displayFor(process.stdout);
    const ended = await follow(created, { client, isSealed, display, signal: interrupt.signal }).finally(() =>
      display.close(),
    );
    if (!ended) {
      console.error(`The workflow goes on. To stop it: ${commandLine('stop', created.metadata, options)}`);
      return exitCodes.interrupted;
    }
    if (ended.status?.phase !== 'Succeeded') {
      exitCode = exitCodes.failed;
      for (const line of await describeFailedSteps(client, ended)) console.error(line);
    }
    console.log(describeOutcome(ended));
  }
  return exitCode;
}

async function submit(client: LibraryClient, workflow: Workflow): Promise<Workflow> {
  try {
    return await client.create(resources.workflows, workflow);
  } catch (cause) {
    if (!isAlreadyExists(cause)) throw cause;
    const remedy = 'Delete it, or use metadata.generateName in place of metadata.name.';
    throw new Error(`workflow "${workflow.metadata.name}" already exists. ${remedy}`, { cause });
  }
}
