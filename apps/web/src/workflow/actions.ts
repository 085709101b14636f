import {
  annotations,
  isFailure,
  isFinished,
  runNumber,
  type NodeStatus,
  type RequestOptions,
  type Workflow,
} from '@tiphys/core';
import { Copy, OctagonX, Pause, Play, RotateCcw, Square, Trash2, type LucideIcon } from 'lucide-react';
import { call, hasStatus, post, route } from '../api/client.ts';
import type { Verb } from '../api/rights.ts';
import { isArchived } from '../shell/paths.ts';

// Each of these acts on the very workflow and run that it is given, or on nothing.

export function ask(workflow: Workflow, request: string, options: RequestOptions = {}): Promise<unknown> {
  const { namespace, name, uid } = workflow.metadata;
  const path = route`api/v1/workflows/${namespace}/${name}/requests/${request}`;
  return post(path, { ...options, uid, run: runNumber(workflow) });
}

export function retry(workflow: Workflow, options: RequestOptions<'retry'> = {}): Promise<unknown> {
  const { namespace, name, uid } = workflow.metadata;
  if (!isArchived(workflow)) return ask(workflow, 'retry', options);
  return call('RetryArchivedWorkflow', { ...options, namespace, name, uid });
}

/** The workflow as it is now, in the cluster or in the archive, less its status. */
export function readAgain({ metadata: { namespace, name, uid } }: Workflow): Promise<Workflow> {
  return call('GetWorkflow', { namespace, name, uid, fields: 'metadata,spec' });
}

export async function resubmit(
  workflow: Workflow,
  options: { memoized?: boolean; parameters?: string[] } = {},
): Promise<Workflow> {
  const { namespace, name, uid } = workflow.metadata;
  if (isArchived(await readAgain(workflow)))
    return call('ResubmitArchivedWorkflow', { ...options, namespace, name, uid });
  return call('ResubmitWorkflow', { ...options, namespace, name });
}

async function remove(workflow: Workflow, { alsoRecord }: Choices): Promise<void> {
  const { namespace, name, uid = '', annotations: notes } = workflow.metadata;
  // The cluster comes first, since a workflow that has just ended is archived as it goes.
  if (!isArchived(workflow)) {
    await call('DeleteWorkflow', { namespace, name, deleteOptions: { preconditions: { uid } } }).catch(
      (error: unknown) => {
        if (!hasStatus(error, 404, 409)) throw error;
        if (!alsoRecord) throw new Error('It has left the cluster meanwhile, so nothing was deleted.');
      },
    );
    if (!alsoRecord) return;
  }
  // Anybody can write the annotation, so only a record of the same name is taken for an earlier one.
  for (const each of [...(notes?.[annotations.retriedFrom]?.split(',') ?? []), uid]) {
    await call('DeleteArchivedWorkflow', { namespace, name, uid: each }).catch((error: unknown) => {
      if (!hasStatus(error, 404)) throw error;
    });
  }
}

interface Choices {
  alsoRecord?: boolean;
}

interface Action {
  icon: LucideIcon;
  effect: string;
  isDestructive?: boolean;
  needs: (workflow: Workflow) => Verb[];
  appliesTo: (workflow: Workflow) => unknown;
  run: (workflow: Workflow, choices: Choices) => Promise<unknown>;
}

export type ActionName = 'Retry' | 'Resume' | 'Suspend' | 'Stop' | 'Terminate' | 'Resubmit' | 'Delete';

const isOver = ({ status }: Workflow): boolean => isFinished(status?.phase);
const isFailedStep = ({ phase, nodeFlag }: NodeStatus): boolean => isFailure(phase) && !nodeFlag?.retried;
const toPatch = (): Verb[] => ['patch'];

export const actions: Record<ActionName, Action> = {
  Retry: {
    icon: RotateCcw,
    effect: 'Failed steps run again, with all that depends on them.',
    needs: (workflow) => (isArchived(workflow) ? ['create', 'patch'] : ['patch']),
    appliesTo: (workflow) =>
      isOver(workflow) || (!workflow.spec?.shutdown && Object.values(workflow.status?.nodes ?? {}).some(isFailedStep)),
    run: (workflow) => retry(workflow),
  },
  Resume: {
    icon: Play,
    effect: 'Steps may start again. No step that waits for approval is approved.',
    needs: toPatch,
    appliesTo: (workflow) => !isOver(workflow) && workflow.spec?.suspend,
    run: (workflow) => ask(workflow, 'resume', { workflowOnly: true }),
  },
  Suspend: {
    icon: Pause,
    effect: 'Running steps go on, and no other starts.',
    needs: toPatch,
    appliesTo: (workflow) => !isOver(workflow) && !workflow.spec?.suspend,
    run: (workflow) => ask(workflow, 'suspend'),
  },
  Stop: {
    icon: Square,
    effect: 'Running steps are stopped and no other starts. Exit handlers still run.',
    isDestructive: true,
    needs: toPatch,
    appliesTo: (workflow) => !isOver(workflow) && !workflow.spec?.shutdown,
    run: (workflow) => ask(workflow, 'stop'),
  },
  Terminate: {
    icon: OctagonX,
    effect: 'Everything is stopped at once. Exit handlers do not run, so what they would clean up stays.',
    isDestructive: true,
    needs: toPatch,
    appliesTo: (workflow) => !isOver(workflow),
    run: (workflow) => ask(workflow, 'terminate'),
  },
  Resubmit: {
    icon: Copy,
    effect: 'This starts a new workflow with the same spec.',
    needs: () => ['create'],
    appliesTo: () => true,
    run: (workflow) => resubmit(workflow),
  },
  Delete: {
    icon: Trash2,
    effect: 'Pods and their logs are deleted too.',
    isDestructive: true,
    needs: () => ['delete'],
    appliesTo: () => true,
    run: remove,
  },
};

export function isOffered(name: ActionName, workflow: Workflow, may: (verb: Verb) => unknown): boolean {
  return Boolean(actions[name].appliesTo(workflow)) && actions[name].needs(workflow).every((verb) => may(verb));
}
