import type * as k8s from '@kubernetes/client-node';

/** The client's models hold `Date`s; we keep the API's JSON as it is. */
export type Wire<T> = T extends Date
  ? string
  : T extends (infer Item)[]
    ? Wire<Item>[]
    : T extends object
      ? { [K in keyof T]: Wire<T[K]> }
      : T;

export type ObjectMeta = Wire<k8s.V1ObjectMeta>;

export interface KubernetesObject {
  apiVersion?: string;
  kind?: string;
  metadata: ObjectMeta;
}

type Stored<T> = Omit<Wire<T>, 'metadata'> & KubernetesObject;

export type ConfigMap = Stored<k8s.V1ConfigMap>;
export type KubernetesEvent = Stored<k8s.CoreV1Event>;
export type KubernetesSecret = Stored<k8s.V1Secret>;
export type Lease = Stored<k8s.V1Lease>;
export type Namespace = Stored<k8s.V1Namespace>;
export type PersistentVolumeClaim = Stored<k8s.V1PersistentVolumeClaim>;
export type Pod = Stored<k8s.V1Pod>;
export type PodDisruptionBudget = Stored<k8s.V1PodDisruptionBudget>;
export type ServiceAccount = Stored<k8s.V1ServiceAccount>;

export type Affinity = Wire<k8s.V1Affinity>;
export type Container = Wire<k8s.V1Container>;
export type ContainerStatus = Wire<k8s.V1ContainerStatus>;
export type EnvVar = k8s.V1EnvVar;
export type HostAlias = k8s.V1HostAlias;
export type LabelSelector = k8s.V1LabelSelector;
export type ObjectReference = k8s.V1ObjectReference;
export type OwnerReference = Wire<k8s.V1OwnerReference>;
export type PodDisruptionBudgetSpec = Wire<k8s.V1PodDisruptionBudgetSpec>;
export type PodDNSConfig = k8s.V1PodDNSConfig;
export type PodResourceClaim = k8s.V1PodResourceClaim;
export type PodSecurityContext = k8s.V1PodSecurityContext;
export type PodSpec = Wire<k8s.V1PodSpec>;
export type PodStatus = Wire<k8s.V1PodStatus>;
export type ResourceRequirements = k8s.V1ResourceRequirements;
export type SecurityContext = k8s.V1SecurityContext;
export type Toleration = k8s.V1Toleration;
export type Volume = Wire<k8s.V1Volume>;
export type VolumeMount = k8s.V1VolumeMount;

/** Names one key of a Secret or ConfigMap. */
export interface KeySelector {
  name?: string;
  key: string;
  optional?: boolean;
}
