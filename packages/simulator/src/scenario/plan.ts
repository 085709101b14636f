import type { ControllerConfig, RequestOptions, Template, Workflow } from '@tiphys/core';

export const namespace = 'simulation';

/** On a step's pod, task or resource: `<template> <input> <node name>`, by which its script is found. */
export const callAnnotation = 'simulator/call';

/** On a step's pod: how often its WorkflowTemplate had been edited. */
export const revisionAnnotation = 'simulator/revision';

/** What a step does when it runs. It depends on nothing that a fault can change. */
export interface Script {
  fails: 'never' | 'always' | 'in the first run' | 'at the first attempt' | 'on an odd output';
  /** Infinite for a daemon, and for a step that hangs until its timeout. */
  durationMs: number;
  /** The outputs do not fit in the termination message. */
  usesTaskResult: boolean;
}

/** What the checks know of a step or task without asking the engine. */
export interface StepFacts {
  /** The steps of the same template that must have settled before it starts. */
  after: readonly string[];
  /** Of the template that it is in. */
  parallelism: number | undefined;
  isDaemon: boolean;
}

export interface PlannedRetry {
  by: 'label' | 'stock CLI';
  /** It goes on as a memoized resubmit, under another name. By label then means as the server does it. */
  isResubmit?: boolean;
  options: RequestOptions<'retry'>;
}

/** One workflow, and what its owner will do with it in any case. Step names are unique in it. */
export interface Plan {
  workflow: Workflow;
  templates: Map<string, Template>;
  scripts: Map<string, Script>;
  steps: Map<string, StepFacts>;
  submitAfterMs: number;
  /** Asked for in turn, each time that the workflow has failed. */
  retries: PlannedRetry[];
  /** How often its owner tries to repair it, when a step has failed or at any other time. */
  repairs?: number;
  /** Its templates are in a WorkflowTemplate, which is edited now and then. */
  hasTemplate?: boolean;
  /** It fails fast or has a deadline, so a delay may rightly change how it ends. */
  dependsOnTiming: boolean;
}

export interface Scenario {
  /** Of the controller, if there are several. */
  replicas?: number;
  /** There is a database, and nodes move into it as soon as they can. */
  hasChunks?: boolean;
  config: ControllerConfig;
  /** By the workflow's name. */
  plans: Map<string, Plan>;
}

/** A resubmitted workflow's name is its original's, a dash and more. */
export function planOf({ plans }: Scenario, workflowName = ''): Plan {
  const plan = plans.get(workflowName.split('-')[0] ?? '');
  if (!plan) throw new Error(`the workflow ${workflowName} has no plan`);
  return plan;
}

/** Locks are taken from the outermost level inwards, so no generated workflow can deadlock by itself. */
export type LockLevel = 'workflow' | 'template' | 'step';

/** The workflow's parameter `items`, unless a retry has changed it. */
export const firstItems = '[1,2]';

export const semaphores = { configMap: 'limits', limit: 2 } as const;
