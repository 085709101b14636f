import { formatTime, logVariables, type ConfigMap, type ControllerConfig } from '@tiphys/core';
import { followConfig, resources, type KubeClient, type LiveConfigOptions } from '@tiphys/kube';
import type { Flags } from './flags.ts';

type Surroundings = Pick<LiveConfigOptions, 'clock' | 'logger'> & { client: KubeClient };

/** The ConfigMap's current settings, under those of the flags. */
export async function loadConfiguration(
  surroundings: Surroundings,
  { configmap: name, executorImagePullPolicy: imagePullPolicy, ignored, loglevel, logFormat }: Flags,
  namespace: string,
  signal: AbortSignal,
): Promise<() => ControllerConfig> {
  const { client, clock, logger } = surroundings;
  if (ignored.length > 0) logger.warn({ settings: ignored }, 'Tiphys does not act on these flags and variables');

  // Whoever made the edit is more likely to describe the ConfigMap than to read our log.
  function onInvalidEdit({ metadata: { uid } }: ConfigMap, cause: string): void {
    const event = {
      metadata: { namespace, generateName: `${name}.` },
      involvedObject: { apiVersion: 'v1', kind: 'ConfigMap', namespace, name, uid },
      type: 'Warning',
      reason: 'InvalidConfiguration',
      message: `Keeping the last good configuration. ${cause}`.slice(0, 1000),
      source: { component: 'workflow-controller' },
      lastTimestamp: formatTime(clock.now()),
    };
    client
      .create(resources.events, event, { signal })
      .catch((err) => logger.warn({ err }, 'Could not record an Event'));
  }

  const config = await followConfig({ ...surroundings, configMap: { namespace, name }, onInvalidEdit }, signal);
  const logging = Object.entries(logVariables({ level: loglevel, format: logFormat }));
  if (!imagePullPolicy && logging.length === 0) return config;
  return () => {
    const { env = [], ...executor } = config().executor ?? {};
    const added = logging.filter(([key]) => !env.some((given) => given.name === key));
    const allEnv = [...env, ...added.map(([key, value]) => ({ name: key, value }))];
    return { ...config(), executor: { ...executor, ...(imagePullPolicy && { imagePullPolicy }), env: allEnv } };
  };
}
