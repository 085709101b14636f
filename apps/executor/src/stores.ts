import { mountedSecrets, type StoreOptions } from '@tiphys/artifacts';
import { own, relocate, type ArtifactLocation } from '@tiphys/core';
import { paths, type ExecutorStep } from '@tiphys/step-protocol';

export function storeOptions(signal?: AbortSignal): StoreOptions {
  return { readSecret: mountedSecrets(paths.secrets), signal };
}

/** The location with all that the repository and the controller's configuration add to it. */
export function completed<T extends ArtifactLocation>(location: T, step: ExecutorStep): T {
  const relocated = relocate(location, step.archiveLocation);
  const { plugin } = relocated;
  if (!plugin) return relocated;
  const connectionTimeoutSeconds = plugin.connectionTimeoutSeconds || own(step.pluginTimeouts, plugin.name ?? '');
  return { ...relocated, plugin: { ...plugin, connectionTimeoutSeconds } };
}
