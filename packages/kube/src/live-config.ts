import { messageOf, readConfig, type ConfigMap, type ControllerConfig } from '@tiphys/core';
import type { KubeClient } from './client.ts';
import type { Clock } from './clock.ts';
import type { Logger } from './logger.ts';
import { resources } from './resources.ts';
import { WatchCache } from './watch-cache.ts';

export interface LiveConfigOptions {
  client: Pick<KubeClient, 'list' | 'watch'>;
  clock: Clock;
  logger: Logger;
  configMap: { namespace: string; name: string };
  onInvalidEdit?: (edited: ConfigMap, cause: string) => void;
}

/** These choose what is watched, so they are read only at the start. */
const fixedKeys = ['instanceID', 'namespace'] as const;

/**
 * Follows the controller's ConfigMap until the signal aborts, and gives a function that returns its current content.
 * One that is invalid at the start is an error; an invalid edit keeps the last good configuration.
 */
export async function followConfig(options: LiveConfigOptions, signal: AbortSignal): Promise<() => ControllerConfig> {
  const { client, clock, logger, configMap: ref } = options;
  const selection = { namespace: ref.namespace, fieldSelector: `metadata.name=${ref.name}` };
  const cache = new WatchCache({ client, clock, logger, resource: resources.configMaps, ...selection });
  void cache.run(signal);
  await cache.synced;

  const read = (configMap: ConfigMap | undefined): ControllerConfig => {
    const { config, ignored } = readConfig(configMap?.data);
    if (!configMap) logger.warn({ configMap: ref.name }, 'The ConfigMap does not exist, so the defaults apply');
    if (ignored.length > 0) logger.warn({ keys: ignored }, 'Tiphys does not act on these configuration keys');
    return config;
  };
  const first = read(cache.get(ref));
  let current = first;
  cache.onChange(({ type, object }) => {
    if (type === 'deleted') return;
    try {
      const edited = read(object);
      const needRestart = fixedKeys.filter((key) => edited[key] !== first[key]);
      if (needRestart.length > 0) logger.warn({ keys: needRestart }, 'These keys take effect at the next start');
      current = { ...edited, instanceID: first.instanceID, namespace: first.namespace };
      logger.info({ configMap: ref.name }, 'Loaded the edited configuration');
    } catch (error) {
      logger.error(
        { configMap: ref.name, cause: messageOf(error) },
        'The edit is invalid; keeping the last good configuration',
      );
      options.onInvalidEdit?.(object, messageOf(error));
    }
  });
  return () => current;
}
