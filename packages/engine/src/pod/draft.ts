import type { ConfigMap, Container, PodSpec, Volume, VolumeMount } from '@tiphys/core';
import type { ExecutorStep } from '@tiphys/step-protocol';

/** Argo's names, which patches use. */
export const inputsVolume = 'input-artifacts';
export const stagingVolume = 'argo-staging';
export const sharedVolume = 'var-run-argo';
export const scratchVolume = 'tmp-dir-argo';

/** A pod in the making. The builders change it in place, but replace the lists and maps that it shares with the request. */
export interface Draft {
  spec: PodSpec;
  configMaps: ConfigMap[];
  /** The containers of `spec` that run the step's commands, and the user's others. */
  mains: Container[];
  sidecars: Container[];
  inits: Container[];
  virtual: boolean;
  /** Argo's own volumes as the patches want them, should the pod need them. */
  spareVolumes?: Volume[];
  /** Folders whose files the executor must put together, with the mounts that it needs for that. */
  joins?: { mounts: VolumeMount[]; files: NonNullable<ExecutorStep['joinedFiles']> }[];
}

/** A volume that the pod already has stays. */
export function addVolume({ spec, spareVolumes }: Draft, volume: Volume): void {
  const isNamesake = ({ name }: Volume): boolean => name === volume.name;
  if (!spec.volumes?.some(isNamesake))
    spec.volumes = [...(spec.volumes ?? []), spareVolumes?.find(isNamesake) ?? volume];
}

/** A mount that the container already has at that path stays. */
export function addMounts(container: Container, ...mounts: VolumeMount[]): void {
  const taken = new Set(container.volumeMounts?.map(({ mountPath }) => mountPath));
  const added = mounts.filter(({ mountPath }) => !taken.has(mountPath));
  if (added.length > 0) container.volumeMounts = [...(container.volumeMounts ?? []), ...added];
}

/** A variable that the container already has stays. */
export function addVariables(container: Container, variables: Record<string, string | undefined>): void {
  const taken = new Set(container.env?.map(({ name }) => name));
  const added = Object.entries(variables).flatMap(([name, value]) =>
    value === undefined || taken.has(name) ? [] : [{ name, value: literal(value) }],
  );
  container.env = [...(container.env ?? []), ...added];
}

/** Keeps the kubelet from expanding `$(NAME)` and `$$` in a command, argument or variable. */
export function literal(text: string): string {
  return text.replaceAll('$', () => '$$');
}
