import {
  checkResourceTemplate,
  formatProblems,
  formatTime,
  logFileName,
  messageOf,
  parseResourceFlags,
  resourceActionOf,
} from '@tiphys/core';
import type { AgentTask, KubernetesObject } from '@tiphys/core';
import pLimit, { type LimitFunction } from 'p-limit';
import { retrying } from '../retrying.ts';
import { explain } from '../rights.ts';
import type { TaskContext, TaskResult, TaskRunner } from '../task.ts';
import { act } from './actions.ts';
import { conditionsOf, type Verdict } from './conditions.ts';
import { Monitor } from './monitor.ts';
import { extractParameters, readsObject } from './outputs.ts';
import type { ResourceRunnerOptions } from './ports.ts';
import type { Step } from './step.ts';
import { Watches } from './watches.ts';

/** Each call in flight holds a connection, and the API server would queue more anyway. */
const concurrentCalls = 16;

interface Shared extends ResourceRunnerOptions {
  limit: LimitFunction;
  watches: Watches;
}

export function resourceRunner(options: ResourceRunnerOptions): TaskRunner {
  const { clock, files, logger } = options;
  const shared: Shared = { ...options, limit: pLimit(concurrentCalls), watches: new Watches(options) };

  return async (task, context) => {
    const { archiveLocation } = task;
    const lines: string[] = [];
    const log = (text: string): void => {
      const line = context.secrets?.mask(text) ?? text;
      // The server finds a step's lines by this field.
      logger.info({ nodeId: context.nodeId }, line);
      if (archiveLocation) lines.push(`${formatTime(clock.now())} ${line}\n`);
    };
    const result = await run(shared, task, { ...context, log }).catch((error: unknown): TaskResult => ({
      phase: 'Failed',
      message: explain(error),
    }));
    context.signal.throwIfAborted();
    log(result.message ? `${result.phase}: ${result.message}` : `${result.phase}`);
    if (!archiveLocation) return result;

    try {
      const name = logFileName('main', task.attempt);
      const artifact = await files.saveLog(archiveLocation, name, lines.join(''), context.signal);
      return { ...result, outputs: { ...result.outputs, artifacts: [artifact] } };
    } catch (error) {
      const unsaved = `the step's log was not saved: ${messageOf(error)}`;
      return result.message
        ? { ...result, message: `${result.message}; and ${unsaved}` }
        : { ...result, phase: 'Error', message: unsaved };
    }
  };
}

async function run(shared: Shared, task: AgentTask, context: TaskContext & Pick<Step, 'log'>): Promise<TaskResult> {
  const step = stepOf(shared, task, context);
  const declared = task.outputs?.parameters ?? [];
  const { object, verdict } = await actAndWait(shared, step, declared.some(readsObject));
  if (verdict.phase === 'Failed') return { phase: 'Failed', message: verdict.reason };
  const parameters = await extractParameters(declared, object, shared.jq, step.signal);
  return { phase: 'Succeeded', outputs: parameters.length > 0 ? { parameters } : undefined };
}

function stepOf(shared: Shared, task: AgentTask, context: TaskContext & Pick<Step, 'log'>): Step {
  const { client, clock, catalog, workflow, limit } = shared;
  const { signal } = context;
  const { resource: template = { action: '' } } = task;
  const action = resourceActionOf(template);
  const problems = checkResourceTemplate(task, { substituted: true });
  if (!action || problems.length > 0) throw new Error(formatProblems(problems));
  return {
    ...context,
    template,
    action,
    flags: parseResourceFlags(action, template.flags),
    workflow,
    identity: context.attemptId,
    clock,
    call: (send, alsoOn) => retrying(() => limit(() => send({ client, catalog, signal })), { clock, signal, alsoOn }),
  };
}

async function actAndWait(
  { files, watches }: Shared,
  step: Step,
  hasOutputs: boolean,
): Promise<{ verdict: Verdict; object?: KubernetesObject }> {
  const { template, signal } = step;
  const conditions = conditionsOf(template);
  const source = template.manifestFrom?.artifact;
  const manifest = source ? await files.readManifest(source, signal) : (template.manifest ?? '');
  const subject = await act(step, manifest, conditions !== undefined || hasOutputs);
  if (!conditions) return { verdict: { phase: 'Succeeded' }, object: subject?.object };
  if (!subject) throw new Error('no object was found, so there is none for the conditions to read');
  // Not awaited here, which would hold the manifest and the object for as long as the step waits.
  return new Monitor(step, conditions, watches, subject).decision;
}
