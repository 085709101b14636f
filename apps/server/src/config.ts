import { readConfig, type ControllerConfig } from '@tiphys/core';
import { resources, systemClock, WatchCache, type KubeClient, type Logger, type ObjectRef } from '@tiphys/kube';

/** Keeps up with the controller's ConfigMap. It must be good at the start; a bad edit later is logged and ignored. */
export async function followConfig(
  client: KubeClient,
  ref: ObjectRef,
  logger: Logger,
  signal: AbortSignal,
): Promise<() => ControllerConfig> {
  let { config } = readConfig((await client.get(resources.configMaps, ref)).data);
  const selection = { namespace: ref.namespace, fieldSelector: `metadata.name=${ref.name}` };
  const cache = new WatchCache({ client, resource: resources.configMaps, ...selection, clock: systemClock, logger });
  cache.onChange(({ type, object }) => {
    if (type !== 'deleted') ({ config } = readConfig(object.data));
  });
  void cache.run(signal);
  return () => config;
}
