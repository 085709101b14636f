import type { Workflow, WorkflowRequest } from '@tiphys/core';
import { metadataOf, RequestError, resources, sendRequest, type ObjectRef } from '@tiphys/kube';
import { may, type Permission } from '../../auth/access.ts';
import { actorLabels, type Identity } from '../../auth/identity.ts';
import { ApiError, type Status } from '../../errors.ts';
import type { Call, Operations } from '../../operation.ts';
import { ownInstance } from '../objects.ts';
import { resolveName } from './find.ts';

const access = (request: ObjectRef): Permission => may('patch', resources.workflows, request);

/** The server changes no workflow by itself. It leaves a request for the controller, and waits for the answer. */
export const requestOperations: Operations = {
  RetryWorkflow: {
    access,
    run: ({ restartSuccessful, nodeFieldSelector, parameters, ...ref }, call) =>
      ask(ref, 'Retry', { kind: 'retry', options: { restartSuccessful, nodeFieldSelector, parameters } }, call),
  },
  StopWorkflow: {
    access,
    run: ({ nodeFieldSelector, message, ...ref }, call) =>
      ask(ref, 'Stop', { kind: 'stop', value: 'Stop', options: { nodeFieldSelector, message } }, call),
  },
  TerminateWorkflow: {
    access,
    run: (ref, call) => ask(ref, 'Terminate', { kind: 'stop', value: 'Terminate', options: {} }, call),
  },
  SuspendWorkflow: {
    access,
    run: (ref, call) => ask(ref, 'Suspend', { kind: 'suspend', options: {} }, call),
  },
  ResumeWorkflow: {
    access,
    run: ({ nodeFieldSelector, ...ref }, call) =>
      ask(ref, 'Resume', { kind: 'resume', options: { nodeFieldSelector, message: resumedBy(call.identity) } }, call),
  },
  SetWorkflow: {
    access,
    run: ({ nodeFieldSelector, message, phase, outputParameters, ...ref }, call) =>
      ask(ref, 'Update', { kind: 'set', options: { nodeFieldSelector, message, phase, outputParameters } }, call),
  },
};

/** As Argo has Go print a map, since people and programs look for this text. */
export function resumedBy({ email, preferredUsername, subject }: Identity): string {
  const known = Object.entries({ Email: email, PreferredUsername: preferredUsername, User: subject });
  return `Resumed by: map[${known.flatMap(([key, value]) => (value ? `${key}:${value}` : [])).join(' ')}]`;
}

const statuses: Record<RequestError['outcome'], Status> = {
  refused: 'InvalidArgument',
  busy: 'Aborted',
  gone: 'NotFound',
  unanswered: 'DeadlineExceeded',
};

export async function ask(named: ObjectRef, action: string, request: WorkflowRequest, call: Call): Promise<Workflow> {
  const { kube, signal, identity, installation } = call;
  const ref = await resolveName(named, call);
  // An empty patch reads the workflow with no right but the one that a request needs.
  const empty = { type: 'merge', body: {} } as const;
  const { metadata } = ownInstance(
    await kube.patch(metadataOf(resources.workflows), ref, empty, { dryRun: true, signal }),
    call,
  );
  if ((request.options.uid ?? metadata.uid) !== metadata.uid) {
    throw new ApiError('NotFound', `Workflow "${ref.name}" has been deleted, and another has its name now.`);
  }
  try {
    const options = { timeoutMs: installation.answerTimeoutMs, labels: actorLabels(identity, action), signal };
    const signed = { ...request, options: { ...request.options, by: identity.email ?? identity.subject } };
    return await sendRequest(kube, { ...ref, uid: metadata.uid }, signed, options);
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    const lead = error.outcome === 'unanswered' ? 'The request is stored and pending. ' : '';
    throw new ApiError(statuses[error.outcome], lead + error.message);
  }
}
