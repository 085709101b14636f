import { isRecord, own, type Affinity, type PodSpec, type Template, type WorkflowSpec } from '@tiphys/core';

export type PodSettings = Omit<PodSpec, 'containers'>;

/** The pod-level fields that a workflow sets, less those that a template overrides. Volumes are not among them. */
export function podSettings(spec: WorkflowSpec, template: Template = {}): PodSettings {
  const either = <Field extends keyof WorkflowSpec & keyof Template>(field: Field): Template[Field] =>
    isSet(template[field]) ? template[field] : (spec[field] as Template[Field]);
  return withoutUnset({
    serviceAccountName: either('serviceAccountName'),
    automountServiceAccountToken: either('automountServiceAccountToken'),
    nodeSelector: either('nodeSelector'),
    affinity: either('affinity'),
    tolerations: either('tolerations'),
    schedulerName: either('schedulerName'),
    securityContext: either('securityContext'),
    resources: either('podResources'),
    resourceClaims: either('resourceClaims'),
    priorityClassName: template.priorityClassName || spec.podPriorityClassName,
    hostAliases: [...(spec.hostAliases ?? []), ...(template.hostAliases ?? [])],
    imagePullSecrets: spec.imagePullSecrets,
    hostNetwork: spec.hostNetwork,
    dnsPolicy: spec.dnsPolicy,
    dnsConfig: spec.dnsConfig,
  });
}

/** Go clients write a field that the user left out as an empty string, list or map. */
export function withoutUnset<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => isSet(value))) as T;
}

function isSet(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  if (isRecord(value)) return Object.keys(value).length > 0;
  return value !== undefined && value !== '';
}

export function toleratesVirtualNodes({ tolerations = [] }: Pick<PodSpec, 'tolerations'>): boolean {
  return tolerations.some(({ key }) => key === 'virtual-kubelet.io/provider');
}

export function isForWindows({ os, nodeSelector }: PodSpec): boolean {
  return (os?.name ?? own(nodeSelector, 'kubernetes.io/os')) === 'windows';
}

/** Terms are alternatives, so each of them must exclude the hosts. */
export function avoidingHosts(affinity: Affinity | undefined, hosts: readonly string[]): Affinity {
  const exclusion = { key: 'kubernetes.io/hostname', operator: 'NotIn', values: [...new Set(hosts)] };
  const terms = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  const nodeSelectorTerms = (terms?.length ? terms : [{}]).map((term) => ({
    ...term,
    matchExpressions: [...(term.matchExpressions ?? []), exclusion],
  }));
  return {
    ...affinity,
    nodeAffinity: { ...affinity?.nodeAffinity, requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } },
  };
}
