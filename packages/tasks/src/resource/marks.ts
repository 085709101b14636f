import { createHash } from 'node:crypto';
import { argoKey, isLabelValue, labels, ownedByWorkflow, type KubernetesObject } from '@tiphys/core';
import type { Step } from './step.ts';

/** On a created object: which run of which step made it. */
export const identityAnnotation = argoKey('monitored-resource-identity');

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

/** A node ID can be longer than a label value. */
export function nodeLabelValue(nodeId: string): string {
  return isLabelValue(nodeId) ? nodeId : `${nodeId.slice(0, 46)}-${digest(nodeId).toString('hex', 0, 8)}`;
}

export function monitorLabels({ workflow, nodeId }: Pick<Step, 'workflow' | 'nodeId'>): Record<string, string> {
  return { [labels.monitoredResource]: workflow.name, [labels.monitoredResourceNodeId]: nodeLabelValue(nodeId) };
}

export function hasMonitorLabels(step: Pick<Step, 'workflow' | 'nodeId'>, { metadata }: KubernetesObject): boolean {
  return Object.entries(monitorLabels(step)).every(([key, value]) => metadata.labels?.[key] === value);
}

export function withMetadata(
  object: KubernetesObject,
  field: 'labels' | 'annotations',
  added: Record<string, string>,
): KubernetesObject {
  return { ...object, metadata: { ...object.metadata, [field]: { ...object.metadata[field], ...added } } };
}

/** The object with the workflow as its owner, if the step asks for that. */
export function withOwner(
  { template, workflow }: Step,
  object: KubernetesObject,
  namespace: string | undefined,
): KubernetesObject {
  if (!template.setOwnerReference) return object;
  if (namespace && namespace !== workflow.namespace) {
    throw new Error(
      `setOwnerReference cannot reach into namespace "${namespace}": Kubernetes would delete the object at once`,
    );
  }
  const others = (object.metadata?.ownerReferences ?? []).filter(({ uid }) => uid !== workflow.uid);
  return { ...object, metadata: { ...object.metadata, ownerReferences: [...others, ownedByWorkflow(workflow)] } };
}

/** The API server's own rule for `generateName`: five of these after at most 58 characters. */
const suffixAlphabet = 'bcdfghjklmnpqrstvwxz2456789';
const candidateCount = 5;

/** The same names each time for one seed. There are several because, among thousands of objects, two suffixes may meet. */
export function generatedNames(prefix: string, seed: string): string[] {
  return Array.from({ length: candidateCount }, (_, index) => {
    const bytes = [...digest(`${seed}/${index}`).subarray(0, 5)];
    return prefix.slice(0, 58) + bytes.map((byte) => suffixAlphabet[byte % suffixAlphabet.length]).join('');
  });
}
