import { agentKeyOf, owningWorkflow, type KubernetesObject, type WorkflowIdentity } from '@tiphys/core';
import { StepError } from '@tiphys/engine';
import { isAlreadyExists, metadataOf, resources, unlessNotFound, type Resource } from '@tiphys/kube';
import type { Latest } from '../latest.ts';
import { inBucket } from '../replicas/share.ts';
import type { AgentsOptions } from './options.ts';

export interface AgentContext extends AgentsOptions {
  workflow: WorkflowIdentity;
  /** Asks for another pass over the workflow's agents. */
  wakeAfter(delayMs: number): void;
}

/** The key of the agents that this process starts for a TaskSet. */
export function signingKeyOf({ runtime: { secret }, workflow }: AgentContext, taskSet: string): string | undefined {
  return secret && agentKeyOf(secret, workflow.uid, taskSet);
}

export class WorkflowGoneError extends Error {
  override readonly name = 'WorkflowGoneError';
  constructor({ namespace, name }: WorkflowIdentity) {
    super(`workflow ${namespace}/${name} is gone, so its agent is dismissed`);
  }
}

export interface OwnedObject<T extends KubernetesObject> {
  resource: Resource<T>;
  name: string;
  latest: Latest<T>;
}

/** Asks the API server, for when a reply was lost or the watch cannot be relied on. */
export function reread<T extends KubernetesObject>(
  { client, workflow }: AgentContext,
  { resource, name, latest }: OwnedObject<T>,
  signal: AbortSignal,
): Promise<T | undefined> {
  return latest.reread(
    () => client.get(resource, { namespace: workflow.namespace, name }, { signal }),
    (found) => owningWorkflow(found)?.uid === workflow.uid,
  );
}

const nameReuseDelayMs = 500;

/** Creates the object. If its name is taken, it adopts its own or clears away a leftover, and asks for another pass. */
export async function createOwned<T extends KubernetesObject>(
  context: AgentContext,
  owned: OwnedObject<T>,
  object: T,
  signal: AbortSignal,
): Promise<void> {
  const { client, share, workflow } = context;
  // The garbage collector may be why it went, and would take each new one too.
  if (owned.latest.hasExisted) await checkWorkflowExists(context, signal);
  try {
    owned.latest.set(await client.create(owned.resource, inBucket(share, object, workflow), { signal }));
  } catch (error) {
    if (!isAlreadyExists(error)) throw error;
    const holder = await reread(context, owned, signal);
    const isLeftover = holder !== undefined && owningWorkflow(holder)?.uid !== workflow.uid;
    if (isLeftover) await clearAway(context, owned.resource, holder, signal);
    context.wakeAfter(isLeftover ? nameReuseDelayMs : 0);
  }
}

/** Deletes what an earlier workflow of the same name left behind. */
async function clearAway(
  context: AgentContext,
  resource: Resource,
  holder: KubernetesObject,
  signal: AbortSignal,
): Promise<void> {
  const { name, uid } = holder.metadata;
  if (owningWorkflow(holder)?.name !== context.workflow.name) {
    throw new StepError(
      `the ${resource.kind} "${name}" exists and is not this workflow's. Delete it, or rename the workflow.`,
    );
  }
  await checkWorkflowExists(context, signal);
  await unlessNotFound(context.client.delete(resource, holder.metadata, { preconditions: { uid }, signal }));
}

async function checkWorkflowExists({ client, workflow }: AgentContext, signal: AbortSignal): Promise<void> {
  const found = await unlessNotFound(client.get(metadataOf(resources.workflows), workflow, { signal }));
  const awaitsDependents = found?.metadata.finalizers?.includes('foregroundDeletion');
  if (found?.metadata.uid !== workflow.uid || awaitsDependents) throw new WorkflowGoneError(workflow);
}
