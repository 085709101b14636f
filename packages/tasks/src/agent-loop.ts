import {
  isFinished,
  own,
  owningWorkflow,
  type AgentSettings,
  type AgentTask,
  type StepSecrets,
  type WorkflowTaskSet,
} from '@tiphys/core';
import {
  isForbidden,
  resources,
  WatchCache,
  withoutManagedFields,
  type Clock,
  type KubeClient,
  type Logger,
} from '@tiphys/kube';
import { Results } from './results.ts';
import { explain } from './rights.ts';
import { maskedResult, secretsOf } from './secrets.ts';
import type { TaskContext, TaskResult, TaskRunners } from './task.ts';

export interface AgentOptions {
  client: KubeClient;
  clock: Clock;
  logger: Logger;
  settings: AgentSettings;
  runners: TaskRunners;
}

/** The agent lacks a right without which it can run no task. Starting it again will not help. */
export class AgentForbiddenError extends Error {
  override readonly name = 'AgentForbiddenError';
  constructor(cause: unknown) {
    super(explain(cause), { cause });
  }
}

/** Runs the tasks of one TaskSet until the signal aborts. Throws `AgentForbiddenError`. */
export function runAgent(options: AgentOptions, signal: AbortSignal): Promise<void> {
  return new AgentLoop(options, signal).run();
}

class AgentLoop {
  readonly #options: AgentOptions;
  readonly #forbidden = new AbortController();
  readonly #signal: AbortSignal;
  readonly #results: Results;
  /** Every task that this process has started and that is still in the TaskSet. */
  readonly #started = new Map<string, { attempt: string; cancel: AbortController }>();

  constructor(options: AgentOptions, signal: AbortSignal) {
    this.#options = options;
    this.#signal = AbortSignal.any([signal, this.#forbidden.signal]);
    this.#results = new Results({ ...options, onError: (error) => this.#stopIfForbidden(error) });
  }

  async run(): Promise<void> {
    const { client, clock, logger, settings } = this.#options;
    const cache = new WatchCache({
      client,
      clock,
      logger,
      resource: resources.workflowTaskSets,
      namespace: settings.workflow.namespace,
      fieldSelector: `metadata.name=${settings.taskSet}`,
      transform: withoutManagedFields,
      onError: (error) => this.#stopIfForbidden(error),
    });
    cache.onChange(({ type, object }) => {
      const isOurs = type !== 'deleted' && owningWorkflow(object)?.uid === settings.workflow.uid;
      this.#follow(isOurs ? object : undefined);
    });
    // A task whose result cannot be reported must not be run.
    await this.#results.checkRight(this.#signal);
    await Promise.all([cache.run(this.#signal), this.#results.run(this.#signal)]);
    this.#follow(undefined);
    this.#forbidden.signal.throwIfAborted();
  }

  #stopIfForbidden(error: unknown): void {
    if (isForbidden(error)) this.#forbidden.abort(new AgentForbiddenError(error));
  }

  #follow(taskSet: WorkflowTaskSet | undefined): void {
    const tasks = taskSet?.spec?.tasks ?? {};
    for (const [nodeId, { attempt, cancel }] of this.#started) {
      if (own(tasks, nodeId)?.attempt === attempt) continue;
      cancel.abort();
      this.#started.delete(nodeId);
      this.#results.forget(nodeId);
    }
    this.#results.see(taskSet);
    for (const [nodeId, task] of Object.entries(tasks)) {
      const { attempt } = task;
      if (attempt === undefined || this.#started.has(nodeId)) continue;
      const cancel = new AbortController();
      this.#started.set(nodeId, { attempt, cancel });
      const earlier = this.#results.stored(nodeId);
      const isResumed = earlier?.attempt === attempt;
      const attemptId = `${this.#options.settings.workflow.uid}/${nodeId}/${attempt}`;
      if (isResumed && isFinished(earlier.phase)) this.#results.adopt(nodeId, earlier);
      else void this.#runTask(task, { nodeId, attemptId, isResumed, signal: cancel.signal });
    }
  }

  async #runTask(task: AgentTask, context: Omit<TaskContext, 'report'>): Promise<void> {
    const { client, clock, runners, logger, settings } = this.#options;
    const { nodeId, signal } = context;
    let secrets: StepSecrets | undefined;
    const masked = (result: TaskResult): TaskResult => (secrets ? maskedResult(result, secrets) : result);
    const record = (result: TaskResult): void => {
      if (!signal.aborted) this.#results.record(nodeId, { ...result, attempt: task.attempt });
    };
    const runner = task.http ? runners.http : task.resource ? runners.resource : runners.plugin;
    const run = async (): Promise<TaskResult> => {
      if (task.secrets)
        secrets = await secretsOf({ client, clock, namespace: settings.workflow.namespace }, task, signal);
      return runner(task, { ...context, secrets, report: (interim) => record(masked(interim)) });
    };
    const result = masked(await run().catch((error: unknown) => ({ phase: 'Failed', message: explain(error) })));
    record(result);
    const outcome = signal.aborted ? { phase: 'cancelled' } : { phase: result.phase, reason: result.message };
    logger.info({ nodeId, template: task.name, ...outcome }, 'A task ended');
  }
}
