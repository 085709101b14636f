import { databaseFaults, lockDatabaseSchema, persistenceSchema } from './database-config.ts';
import { isRecord, type JsonValue } from './json.ts';
import { metricsConfigFaults, metricsConfigSchema } from './metrics-config.ts';
import { notificationsFaults, notificationsSchema } from './notifications.ts';
import { formatProblems, messageOf } from './problems.ts';
import { artifactRepositorySchema } from './schema/artifacts.ts';
import { anyJson, decimal, flag, integer, list, map, struct, text, type Infer } from './schema/builder.ts';
import { decode } from './schema/decode.ts';
import { containerSchema, objectMeta } from './schema/kubernetes.ts';
import { workflowSpecSchema } from './schema/spec.ts';
import { ssoSchema } from './sso-config.ts';
import { parseDuration } from './time.ts';
import { readYaml } from './yaml.ts';

/** The keys of `workflow-controller-configmap` that Tiphys acts on. docs/configuration.md describes them. */
const configSchema = struct({
  instanceID: text,
  namespace: text,
  parallelism: integer,
  namespaceParallelism: integer,
  workflowDefaults: struct({ metadata: objectMeta, spec: workflowSpecSchema }),
  workflowRestrictions: struct({ templateReferencing: text }),
  nodeEvents: struct({ enabled: flag }),
  workflowEvents: struct({ enabled: flag }),
  failedPodRestart: struct({ enabled: flag, maxRestarts: integer }),
  podGCDeleteDelayDuration: text,
  podGCGracePeriodSeconds: integer,
  resourceRateLimit: struct({ limit: decimal, burst: integer }),
  retentionPolicy: struct({ completed: integer, failed: integer, errored: integer }),

  executor: containerSchema,
  mainContainer: containerSchema,
  initContainers: text,
  images: map(struct({ entrypoint: list(text), cmd: list(text) })),
  artifactRepository: artifactRepositorySchema,
  artifactDrivers: list(struct({ connectionTimeoutSeconds: integer }, { name: text, image: text })),
  resourceNodeType: text,
  persistence: persistenceSchema,
  synchronization: lockDatabaseSchema,
  metricsConfig: metricsConfigSchema,
  notifications: notificationsSchema,

  sso: ssoSchema,
  links: list(map(anyJson)),
  columns: list(map(anyJson)),
  navColor: text,
});

export interface ControllerConfig extends Infer<typeof configSchema> {}

export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

/**
 * Reads the ConfigMap's data in either of Argo's forms: one YAML text per key, or all of them under `config`.
 * `ignored` lists the keys that Tiphys does not act on. Throws `ConfigError`.
 */
export function readConfig(data: Record<string, string> = {}): { config: ControllerConfig; ignored: string[] } {
  const { config: whole = {}, ...separate } = Object.fromEntries(
    Object.entries(data).map(([key, yaml]) => [key, readKey(key, yaml)]),
  );
  if (whole !== null && !isRecord(whole)) throw new ConfigError('config: must be a map of settings');

  const given = Object.entries({ ...whole, ...separate });
  const isKnown = ([key]: [string, unknown]): boolean => Object.hasOwn(configSchema.properties ?? {}, key);
  const { value: config, problems } = decode(configSchema, Object.fromEntries(given.filter(isKnown)));
  if (problems.length > 0) throw new ConfigError(formatProblems(problems));
  checkValues(config);
  checkAmounts(config);
  checkRestrictions(config);
  const faults = [
    ...databaseFaults(config),
    ...metricsConfigFaults(config.metricsConfig),
    ...notificationsFaults(config.notifications),
  ];
  if (faults.length > 0) throw new ConfigError(faults.join('\n'));
  const unknown = given.filter((entry) => !isKnown(entry)).map(([key]) => key);
  return { config, ignored: [...unknown, ...inertFields(config)] };
}

/** Fields of known keys that only mean something to Argo. */
function inertFields({ executor, metricsConfig, synchronization }: ControllerConfig): string[] {
  return keysWhere<unknown>(Boolean, {
    'executor.image': executor?.image,
    'executor.command': executor?.command,
    'executor.args': executor?.args,
    'metricsConfig.disableLegacy': metricsConfig?.disableLegacy,
    'metricsConfig.ignoreErrors': metricsConfig?.ignoreErrors,
    'metricsConfig.options': metricsConfig?.options,
    'synchronization.semaphoreLimitCacheSeconds': synchronization?.semaphoreLimitCacheSeconds,
  });
}

function checkAmounts(config: ControllerConfig): void {
  const { parallelism, namespaceParallelism, podGCGracePeriodSeconds, resourceRateLimit, retentionPolicy } = config;
  const [negative] = keysWhere((amount: number | undefined) => (amount ?? 0) < 0, {
    parallelism,
    namespaceParallelism,
    podGCGracePeriodSeconds,
    'resourceRateLimit.limit': resourceRateLimit?.limit,
    'resourceRateLimit.burst': resourceRateLimit?.burst,
    'retentionPolicy.completed': retentionPolicy?.completed,
    'retentionPolicy.failed': retentionPolicy?.failed,
    'retentionPolicy.errored': retentionPolicy?.errored,
  });
  if (negative) throw new ConfigError(`${negative}: must not be negative`);
}

function keysWhere<T>(test: (value: T) => boolean, values: Record<string, T>): string[] {
  return Object.entries(values).flatMap(([key, value]) => (test(value) ? [key] : []));
}

function readKey(key: string, yaml: string): JsonValue {
  try {
    return readYaml(yaml);
  } catch (error) {
    throw new ConfigError(`${key}: ${messageOf(error)}`, { cause: error });
  }
}

function checkRestrictions({ workflowRestrictions }: ControllerConfig): void {
  const mode = workflowRestrictions?.templateReferencing;
  if (!mode || mode === 'Strict' || mode === 'Secure') return;
  throw new ConfigError(`workflowRestrictions.templateReferencing: must be Strict or Secure, but is "${mode}"`);
}

function checkValues(config: ControllerConfig): void {
  const { initContainers = 'IfNeeded', resourceNodeType = 'Plugin', podGCDeleteDelayDuration = '0s' } = config;
  if (initContainers !== 'IfNeeded' && initContainers !== 'Never') {
    throw new ConfigError(`initContainers: must be IfNeeded or Never, but is "${initContainers}"`);
  }
  if (resourceNodeType !== 'Plugin' && resourceNodeType !== 'ResourceMonitor') {
    throw new ConfigError(`resourceNodeType: must be Plugin or ResourceMonitor, but is "${resourceNodeType}"`);
  }
  try {
    parseDuration(podGCDeleteDelayDuration);
  } catch (error) {
    throw new ConfigError(`podGCDeleteDelayDuration: ${messageOf(error)}`, { cause: error });
  }
}
