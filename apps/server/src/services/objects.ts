import type { CreateOptions, DeleteOptions, GetOptions, ListOptions } from '@tiphys/api';
import { instanceSelector, labels, type KubernetesObject, type ObjectMeta } from '@tiphys/core';
import type * as kube from '@tiphys/kube';
import { withCreator } from '../auth/identity.ts';
import { invalid } from '../errors.ts';
import type { Call } from '../operation.ts';

// What every kind of Argo object has in common: it belongs to one installation, and is handled as the caller.

export function ownInstance<T extends KubernetesObject>(object: T, { installation }: Call): T {
  const theirs = object.metadata.labels?.[labels.instanceId] || undefined;
  if (theirs === (installation.config.instanceID || undefined)) return object;
  const remedy = theirs ? `Use the server of instance "${theirs}".` : 'Use a server that has no instance ID.';
  throw invalid(`'${object.metadata.name}' is not managed by the current Argo Server. ${remedy}`);
}

export function labelSelectorFor(selector: string | undefined, { installation }: Call): string {
  return [selector, instanceSelector(installation.config.instanceID)].filter(Boolean).join(',');
}

export function withInstance(given: Record<string, string>, { installation }: Call): Record<string, string> {
  const { [labels.instanceId]: _, ...others } = given;
  const { instanceID } = installation.config;
  return instanceID ? { ...others, [labels.instanceId]: instanceID } : others;
}

/** Where a request about a whole object acts. Its access is checked there. */
export function namespaceFor(namespace: string | undefined, object: KubernetesObject | undefined): string | undefined {
  const own = object?.metadata?.namespace;
  if (namespace && own && namespace !== own) {
    throw invalid(`The object's namespace "${own}" is not the request's, "${namespace}". Leave one of them out.`);
  }
  return namespace ?? own;
}

/** An object as a client sent it, with the type that protobuf does not carry and the namespace that the request names. */
export function placed<T extends KubernetesObject>(resource: kube.Resource<T>, given: T, namespace?: string): T {
  const { apiVersion, kind } = resource;
  if ((given.kind ?? kind) !== kind) throw invalid(`The object is a ${given.kind}, and this call takes a ${kind}.`);
  const { namespace: _, ...metadata }: ObjectMeta = given.metadata ?? {};
  const where = resource.namespaced && { namespace: namespaceFor(namespace, given) };
  return { ...given, apiVersion, kind, metadata: { ...metadata, ...where } };
}

export function createObject<T extends KubernetesObject>(
  resource: kube.Resource<T>,
  object: T,
  { dryRun, fieldManager }: CreateOptions,
  call: Call,
): Promise<T> {
  const options = { dryRun: dryRun !== undefined, fieldManager, signal: call.signal };
  return call.kube.create(resource, stamped(object, call), options);
}

/** The object as it is to be created, with the labels of its creator and its installation. */
export function stamped<T extends KubernetesObject>(object: T, call: Call): T {
  // Without these, what was read can be created again.
  const { resourceVersion: _version, managedFields: _managed, ...metadata } = object.metadata;
  return {
    ...object,
    metadata: { ...metadata, labels: withInstance(withCreator(metadata.labels, call.identity), call) },
  };
}

export async function getObject<T extends KubernetesObject>(
  resource: kube.Resource<T>,
  { namespace, name, getOptions }: kube.ObjectRef & { getOptions?: GetOptions },
  call: Call,
): Promise<T> {
  const options = { resourceVersion: getOptions?.resourceVersion, signal: call.signal };
  return ownInstance(await call.kube.get(resource, { namespace, name }, options), call);
}

/** Lists with Kubernetes's own selectors and pages. */
export function listObjects<T extends KubernetesObject>(
  resource: kube.Resource<T>,
  { namespace, listOptions = {} }: { namespace?: string; listOptions?: ListOptions },
  call: Call,
): Promise<kube.ObjectList<T>> {
  const { labelSelector, fieldSelector, limit, resourceVersion, resourceVersionMatch } = listOptions;
  return call.kube.list(resource, {
    namespace,
    labelSelector: labelSelectorFor(labelSelector, call),
    fieldSelector,
    limit,
    continue: listOptions.continue,
    resourceVersion,
    resourceVersionMatch,
    signal: call.signal,
  });
}

const propagationPolicies = ['Background', 'Foreground', 'Orphan'] as const;

/** Deletes the very object that was read, and not a later one of the same name. */
export async function deleteObject(
  resource: kube.Resource,
  { metadata }: KubernetesObject,
  options: DeleteOptions = {},
  call: Call,
): Promise<void> {
  const { propagationPolicy: policy = options.orphanDependents ? 'Orphan' : 'Background' } = options;
  const propagationPolicy = propagationPolicies.find((known) => known === policy);
  if (!propagationPolicy) throw invalid(`propagationPolicy must be one of ${propagationPolicies.join(', ')}`);
  await call.kube.delete(resource, metadata, {
    preconditions: { uid: metadata.uid, ...options.preconditions },
    propagationPolicy,
    gracePeriodSeconds: options.gracePeriodSeconds,
    dryRun: options.dryRun !== undefined,
    signal: call.signal,
  });
}
