import { randomInt } from 'node:crypto';
import type { CreateOptions, WorkflowLintRequest } from '@tiphys/api';
import { isFailure, type Workflow } from '@tiphys/core';
import { resubmit } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import { may } from '../../auth/access.ts';
import { invalid, required } from '../../errors.ts';
import type { Call, Operation } from '../../operation.ts';
import { createObject, namespaceFor, placed, stamped } from '../objects.ts';
import { validated } from '../validation.ts';
import { chunksOf, withAllNodes } from './chunks.ts';
import { findWorkflow, withNodes } from './find.ts';
import { asOriginal } from './original.ts';

const { workflows } = resources;

interface StartOptions extends Omit<CreateOptions, 'dryRun'> {
  dryRun?: boolean;
  serverDryRun?: boolean;
}

/** The one way in which the server starts a workflow. */
export async function startWorkflow(workflow: Workflow, options: StartOptions, call: Call): Promise<Workflow> {
  const checked = await validated(workflow, call);
  // As in Argo, only a server dry run asks Kubernetes, whose reply has a name, a UID and a time.
  if (options.dryRun) return stamped(checked, call);
  return createObject(workflows, checked, { ...options, dryRun: options.serverDryRun ? ['All'] : undefined }, call);
}

function workflowIn({ workflow, namespace }: WorkflowLintRequest): Workflow {
  return placed(workflows, required('workflow', workflow), namespace);
}

export const createWorkflow: Operation<'CreateWorkflow'> = {
  access: ({ namespace, workflow }) => may('create', workflows, { namespace: namespaceFor(namespace, workflow) }),
  async run(request, call) {
    if (request.instanceID && request.instanceID !== call.installation.config.instanceID) {
      throw invalid(`This server does not serve instance "${request.instanceID}". Use that instance's server.`);
    }
    const { createOptions, serverDryRun } = request;
    const dryRun = createOptions?.dryRun !== undefined;
    return startWorkflow(workflowIn(request), { ...createOptions, dryRun, serverDryRun }, call);
  },
};

export const lintWorkflow: Operation<'LintWorkflow'> = {
  access: ({ namespace, workflow }) =>
    may(['get', 'create'], workflows, { namespace: namespaceFor(namespace, workflow) }),
  run: async (request, call) => validated(workflowIn(request), call, { lint: true }),
};

export const resubmitWorkflow: Operation<'ResubmitWorkflow'> = {
  access: ({ namespace }) => may('create', workflows, { namespace }),
  run: async (request, call) => resubmitFrom(await findWorkflow(request, call), request, call),
};

export async function resubmitFrom(
  original: Workflow,
  { memoized, parameters }: { memoized?: boolean; parameters?: string[] },
  call: Call,
): Promise<Workflow> {
  if (memoized && !isFailure(original.status?.phase)) {
    throw invalid('workflow must be Failed/Error to resubmit in memoized mode');
  }
  const whole = memoized ? await withAllNodes(original, call) : withNodes(original);
  if (memoized && chunksOf(whole).length > 0)
    throw invalid('The workflow has too many steps for a memoized resubmit to carry their results. Retry it.');
  const again = resubmit(await asOriginal(whole, call), {
    parameters,
    memoized: memoized ? { nameSuffix: randomSuffix() } : undefined,
  });
  return startWorkflow(again, {}, call);
}

function randomSuffix(): string {
  return randomInt(36 ** 4, 36 ** 5).toString(36);
}
