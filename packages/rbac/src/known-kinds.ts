import { apiGroup, kinds } from '@tiphys/core';

export interface KnownKind {
  group: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  shortNames: readonly string[];
}

/** By group, in the order in which kubectl looks. Each is `Kind`, or `Kind:short` with its short name. */
const namespaced = {
  '': `ConfigMap:cm Endpoints:ep Event:ev LimitRange:limits PersistentVolumeClaim:pvc Pod:po PodTemplate
    ReplicationController:rc ResourceQuota:quota Secret Service:svc ServiceAccount:sa`,
  apps: 'ControllerRevision DaemonSet:ds Deployment:deploy ReplicaSet:rs StatefulSet:sts',
  autoscaling: 'HorizontalPodAutoscaler:hpa',
  batch: 'CronJob:cj Job',
  'networking.k8s.io': 'Ingress:ing NetworkPolicy:netpol',
  policy: 'PodDisruptionBudget:pdb',
  'rbac.authorization.k8s.io': 'Role RoleBinding',
  'storage.k8s.io': 'CSIStorageCapacity',
  'coordination.k8s.io': 'Lease',
  'discovery.k8s.io': 'EndpointSlice',
  'events.k8s.io': 'Event:ev',
  'resource.k8s.io': 'ResourceClaim ResourceClaimTemplate',
};

const clusterWide = {
  '': 'Namespace:ns Node:no PersistentVolume:pv',
  'apiregistration.k8s.io': 'APIService',
  'certificates.k8s.io': 'CertificateSigningRequest:csr',
  'networking.k8s.io': 'IngressClass IPAddress:ip ServiceCIDR',
  'rbac.authorization.k8s.io': 'ClusterRole ClusterRoleBinding',
  'storage.k8s.io': 'CSIDriver CSINode StorageClass:sc VolumeAttachment VolumeAttributesClass:vac',
  'admissionregistration.k8s.io': `MutatingWebhookConfiguration ValidatingAdmissionPolicy
    ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration`,
  'apiextensions.k8s.io': 'CustomResourceDefinition:crd:crds',
  'scheduling.k8s.io': 'PriorityClass:pc',
  'node.k8s.io': 'RuntimeClass',
  'resource.k8s.io': 'DeviceClass ResourceSlice',
  'flowcontrol.apiserver.k8s.io': 'FlowSchema PriorityLevelConfiguration',
};

/** The plural that nearly every kind has. */
export function usualPlural(kind: string): string {
  const word = kind.toLowerCase();
  if (word === 'endpoints') return word;
  if (/(?:s|x|z|ch|sh)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}

function read(table: Record<string, string>, isNamespaced: boolean): KnownKind[] {
  return Object.entries(table).flatMap(([group, list]) =>
    list.split(/\s+/).map((entry) => {
      const [kind = '', ...shortNames] = entry.split(':');
      return { group, kind, plural: usualPlural(kind), namespaced: isNamespaced, shortNames };
    }),
  );
}

/** What every cluster with Tiphys serves. */
export const knownKinds: readonly KnownKind[] = [
  ...read(namespaced, true),
  ...read(clusterWide, false),
  ...Object.entries(kinds).map(([kind, { plural, namespaced: isNamespaced, shortNames }]) => ({
    group: apiGroup,
    kind,
    plural,
    namespaced: isNamespaced,
    shortNames,
  })),
];

/** The kind that kubectl would take `po`, `Pod`, `deployments.apps` or `deployments.v1.apps` for. */
export function kindNamed(text: string, among: readonly KnownKind[]): KnownKind | undefined {
  const { name, group } = splitType(text);
  return among.find(
    (each) =>
      (group === undefined || group === each.group) &&
      [each.plural, each.kind.toLowerCase(), ...each.shortNames].includes(name),
  );
}

export function splitType(text: string): { name: string; group?: string } {
  const [name = '', ...rest] = text.toLowerCase().split('.');
  return { name, group: rest.join('.').replace(/^v\d+(?:(?:alpha|beta)\d+)?\./, '') || undefined };
}
