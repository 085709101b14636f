import type { AgentTask, NodeResult, StepSecrets } from '@tiphys/core';

export type TaskResult = Omit<NodeResult, 'attempt'>;

export interface TaskContext {
  nodeId: string;
  /** Names this attempt of this node of this workflow, and is the same for every agent that runs it. */
  attemptId: string;
  /** Aborts when the task is cancelled or the agent stops. No result is wanted then. */
  signal: AbortSignal;
  /** An earlier agent got as far as reporting on this attempt. */
  isResumed: boolean;
  /** The values of its secret parameters. What it reports and returns is masked for it. */
  secrets?: StepSecrets;
  /** Tells how an unfinished task is getting on. */
  report(interim: TaskResult): void;
}

/** Runs one task to its end. If it throws, the step fails with the error's message. */
export type TaskRunner = (task: AgentTask, context: TaskContext) => Promise<TaskResult>;

export type TaskRunners = Record<'http' | 'plugin' | 'resource', TaskRunner>;
