import type { KubernetesObject, ResourceAction, ResourceFlags, ResourceTemplate, WorkflowIdentity } from '@tiphys/core';
import type { Clock, KubeClient, ObjectRef, Resource } from '@tiphys/kube';
import type { TaskContext } from '../task.ts';
import type { Catalog } from './ports.ts';

/** One run of a resource template: all that its actions need, shared with no other task. */
export interface Step extends TaskContext {
  template: ResourceTemplate;
  action: ResourceAction;
  flags: ResourceFlags;
  workflow: WorkflowIdentity;
  /** Differs between any two runs of any two steps. */
  identity: string;
  clock: Clock;
  /** Makes a call to Kubernetes when its turn comes, and repeats it after a transient error or one that `alsoOn` picks. */
  call<T>(
    send: (api: { client: KubeClient; catalog: Catalog; signal: AbortSignal }) => Promise<T>,
    alsoOn?: (error: unknown) => boolean,
  ): Promise<T>;
  /** Adds a line to the step's own log. */
  log(line: string): void;
}

export interface Target {
  resource: Resource;
  ref: ObjectRef;
}

/** An object as an action left it. */
export interface Subject extends Target {
  object: KubernetesObject;
}

/** Such as `job.batch/backup`, as kubectl prints it. */
export function nameOf({ resource, ref }: Target): string {
  const [group, version] = resource.apiVersion.split('/');
  return `${resource.kind.toLowerCase()}${version ? `.${group}` : ''}/${ref.name}`;
}

export function read(step: Step, { resource, ref }: Target, subresource?: string): Promise<KubernetesObject> {
  return step.call(({ client, signal }) => client.get(resource, ref, { subresource, signal }));
}
