import { type FSWatcher, chmod, watch } from 'node:fs';
import { join } from 'node:path';

/** Where the controller manager's own provisioner makes and deletes volumes. It cannot be told another place. */
export const volumeFolder = '/tmp/hostpath_pv';

/** The default class, under the name that kind gives to its own. */
export const storageClass = {
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  metadata: { name: 'standard', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } },
  provisioner: 'kubernetes.io/host-path',
};

/** The provisioner makes folders for root alone. On kind any user may write to a volume, so the same must hold here. */
export function openNewVolumes(folder = volumeFolder): FSWatcher {
  const opened = new Set<string>();
  return watch(folder, (_, name) => {
    // A change of mode raises the same event as a new folder does, so acting on every event would never end.
    if (!name || opened.has(name)) return;
    opened.add(name);
    chmod(join(folder, name), 0o777, (error) => error && console.error(error.message));
  });
}
