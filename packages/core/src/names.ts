import type { KubernetesObject, OwnerReference } from './kubernetes.ts';
import { annotations } from './labels.ts';
import type { NodeStatus } from './schema/status.ts';

// The web UI derives pod names too, and a browser has no Buffer.
const utf8 = new TextEncoder();

/** FNV-1a, 32 bits, in decimal. Clients derive node IDs and pod names with it, so it cannot change. */
export function nameHash(text: string): string {
  let hash = 0x811c9dc5;
  for (const byte of utf8.encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return String(hash >>> 0);
}

export function nodeId(workflowName: string, nodeName: string): string {
  return nodeName === workflowName ? workflowName : `${workflowName}-${nameHash(nodeName)}`;
}

export function templateNameOf(node: Pick<NodeStatus, 'templateName' | 'templateRef'>): string {
  return node.templateRef?.template ?? node.templateName ?? '';
}

const longestPodPrefix = 242;

export function podName(
  workflow: KubernetesObject,
  node: Pick<NodeStatus, 'name' | 'templateName' | 'templateRef'>,
): string {
  const name = workflow.metadata.name ?? '';
  if (node.name === name || workflow.metadata.annotations?.[annotations.podNameFormat] === 'v1') {
    return nodeId(name, node.name);
  }
  const template = templateNameOf(node);
  const prefix = template ? `${name}-${template}` : name;
  return `${prefix.slice(0, longestPodPrefix)}-${nameHash(node.name)}`;
}

/** The name of a container's archived log. Pod names repeat after a manual retry, so later runs add their number. */
export function logFileName(container: string, attempt = '0'): string {
  const [run] = attempt.split('.');
  return run === '0' ? `${container}.log` : `${container}.retry-${run}.log`;
}

export function exitHandlerName(nodeName: string): string {
  return `${nodeName}.onExit`;
}

export interface WorkflowIdentity {
  name: string;
  namespace: string;
  uid: string;
}

export function identityOf({ metadata }: KubernetesObject): WorkflowIdentity {
  return { name: metadata.name ?? '', namespace: metadata.namespace ?? '', uid: metadata.uid ?? '' };
}

export function ownedByWorkflow({ name, uid }: WorkflowIdentity): OwnerReference {
  return {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Workflow',
    name,
    uid,
    controller: true,
    blockOwnerDeletion: true,
  };
}

/** The workflow that controls a pod, TaskSet or task result. */
export function owningWorkflow({ metadata }: KubernetesObject): WorkflowIdentity | undefined {
  const owner = metadata.ownerReferences?.find((reference) => reference.kind === 'Workflow');
  return owner && { name: owner.name, namespace: metadata.namespace ?? '', uid: owner.uid };
}
