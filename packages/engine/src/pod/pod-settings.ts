import { isRecord, type Affinity, type PodSpec, type Template, type WorkflowSpec } from '@tiphys/core';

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

const osLabels = ['kubernetes.io/os', 'beta.kubernetes.io/os'];

/** Whether the pod can run on Windows alone. */
export function isForWindows({ os, nodeSelector, affinity }: Partial<PodSpec>): boolean {
  const isWindows = (key: string, values: readonly string[] = []): boolean =>
    key === 'node.kubernetes.io/windows-build' ||
    (osLabels.includes(key) && values.every((value) => value === 'windows'));
  const terms = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  return (
    os?.name === 'windows' ||
    Object.entries(nodeSelector ?? {}).some(([key, value]) => isWindows(key, [value])) ||
    (terms.length > 0 &&
      terms.every((term) =>
        term.matchExpressions?.some(({ key, operator, values }) => operator === 'In' && isWindows(key, values)),
      ))
  );
}

/** The agent and artifact GC need Linux, wherever the workflow's steps run. */
export function onLinux<T extends Partial<PodSpec>>(settings: T): T {
  if (!isForWindows(settings)) return settings;
  const { os: _os, affinity: _affinity, runtimeClassName: _runtime, ...others } = settings;
  return { ...others, nodeSelector: { 'kubernetes.io/os': 'linux' } } as unknown as T;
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
