import { posix } from 'node:path';
import type { Container, Template, Volume, VolumeMount } from '@tiphys/core';
import type { Draft } from './draft.ts';

export function isAtOrBelow(path: string, folder: string): boolean {
  return posix.join(path, '/').startsWith(posix.join(folder, '/'));
}

/** The innermost mount that holds the path. */
export function mountOf({ volumeMounts = [] }: Container, path: string): VolumeMount | undefined {
  return volumeMounts
    .filter(({ mountPath }) => isAtOrBelow(path, mountPath))
    .sort((a, b) => b.mountPath.length - a.mountPath.length)[0];
}

/** That mount, unless Kubernetes fills its volume. The container itself may only read it. */
export function writableMountOf(draft: Draft, container: Container, path: string): VolumeMount | undefined {
  const mount = mountOf(container, path);
  return mount && isWritable(volumeOf(draft, mount)) ? mount : undefined;
}

/** The volumes that the container can write to. */
export function writtenVolumes(draft: Draft, { volumeMounts = [] }: Container): Volume[] {
  return volumeMounts.flatMap((mount) => (mount.readOnly ? [] : (volumeOf(draft, mount) ?? []))).filter(isWritable);
}

export function mirrorsMain({ name }: Container, { initContainers = [], sidecars = [] }: Template): boolean {
  return [...initContainers, ...sidecars].some((declared) => declared.name === name && declared.mirrorVolumeMounts);
}

function volumeOf({ spec }: Draft, mount: VolumeMount): Volume | undefined {
  return spec.volumes?.find(({ name }) => name === mount.name);
}

function isWritable(volume: Volume | undefined): boolean {
  const { configMap, secret, projected, downwardAPI, image } = volume ?? {};
  return !(configMap ?? secret ?? projected ?? downwardAPI ?? image);
}
