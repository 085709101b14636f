import { kubernetesSchemas } from '../generated/kubernetes-schemas.ts';
import type * as k8s from '../kubernetes.ts';
import { flag, ref, struct, text, type Schema } from './builder.ts';

const kubernetes = <T>(name: keyof typeof kubernetesSchemas): Schema<T> => ref<T>(name);

export const affinity = kubernetes<k8s.Affinity>('Affinity');
export const hostAlias = kubernetes<k8s.HostAlias>('HostAlias');
export const labelSelector = kubernetes<k8s.LabelSelector>('LabelSelector');
export const objectMeta = kubernetes<k8s.ObjectMeta>('ObjectMeta');
export const objectReference = kubernetes<k8s.ObjectReference>('ObjectReference');
export const persistentVolumeClaim = kubernetes<k8s.PersistentVolumeClaim>('PersistentVolumeClaim');
export const podDisruptionBudgetSpec = kubernetes<k8s.PodDisruptionBudgetSpec>('PodDisruptionBudgetSpec');
export const podDnsConfig = kubernetes<k8s.PodDNSConfig>('PodDNSConfig');
export const podResourceClaim = kubernetes<k8s.PodResourceClaim>('PodResourceClaim');
export const podSecurityContext = kubernetes<k8s.PodSecurityContext>('PodSecurityContext');
export const podSpecSchema = kubernetes<Partial<k8s.PodSpec>>('PodSpec');
export const resourceRequirements = kubernetes<k8s.ResourceRequirements>('ResourceRequirements');
export const toleration = kubernetes<k8s.Toleration>('Toleration');
export const volume = kubernetes<k8s.Volume>('Volume');
export const volumeMount = kubernetes<k8s.VolumeMount>('VolumeMount');

/** A workflow's main container needs no name. */
export const containerSchema: Schema<Partial<k8s.Container>> = kubernetesSchemas.Container;
export const localReference = struct({ name: text });
export const keySelector: Schema<k8s.KeySelector> = struct({ name: text, optional: flag }, { key: text });

/** Whether a later Kubernetes may add fields to it. A reference must have been followed. */
export function isKubernetesType(schema: Schema): boolean {
  return schema.isOpen === true || schema.properties === keySelector.properties || schema === localReference;
}
