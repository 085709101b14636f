import {
  agentContainer,
  argoKey,
  containerSchema,
  decode,
  formatProblems,
  messageOf,
  readYaml,
  type ConfigMap,
  type Container,
  type ExecutorPlugin,
  type LeftOutPlugin,
  type ServiceAccount,
} from '@tiphys/core';

export interface Plugin {
  name: string;
  container: Container;
  port: number;
  wantsKubernetesToken: boolean;
}

/** As whom a plugin talks to Kubernetes. */
export type PluginIdentity = { kind: 'none' } | { kind: 'agent' } | { kind: 'tokenSecret'; name: string };

export interface StartedPlugin extends Plugin {
  identity: PluginIdentity;
}

export function isLeftOut(plugin: object): plugin is LeftOutPlugin {
  return 'reason' in plugin;
}

const suffix = '-executor-plugin';

export function pluginFromConfigMap({ metadata, data }: ConfigMap): Plugin | LeftOutPlugin {
  const { name: fullName = '', namespace } = metadata;
  const name = fullName.endsWith(suffix) ? fullName.slice(0, -suffix.length) : fullName;
  try {
    const { value, problems } = decode(containerSchema, readYaml(data?.['sidecar.container'] ?? '') ?? {});
    if (problems.length > 0) throw new Error(formatProblems(problems));
    return checked(name, value, data?.['sidecar.automountServiceAccountToken'] === 'true');
  } catch (error) {
    return { name, reason: `sidecar.container in ConfigMap ${namespace}/${fullName} is invalid: ${messageOf(error)}` };
  }
}

export function pluginFromWorkflow({
  metadata: { name = '' },
  spec: { sidecar },
}: ExecutorPlugin): Plugin | LeftOutPlugin {
  try {
    return checked(name, sidecar.container, sidecar.automountServiceAccountToken ?? false);
  } catch (error) {
    return { name, reason: `its container in spec.executorPlugins is invalid: ${messageOf(error)}` };
  }
}

function checked(name: string, container: Partial<Container>, wantsKubernetesToken: boolean): Plugin {
  const port = container.ports?.[0]?.containerPort;
  if (!port) throw new Error('at least one port is mandatory');
  if (!container.resources?.requests) throw new Error('resources.requests is mandatory');
  if (!container.resources.limits) throw new Error('resources.limits is mandatory');
  if (!container.securityContext) throw new Error('securityContext is mandatory');
  if (!container.name || !container.image) throw new Error('name and image are mandatory');
  return { name, container: { ...container, name: container.name }, port, wantsKubernetesToken };
}

/**
 * The plugins that a workflow's keys may need, those that it names first. `available` is in order of precedence: an
 * earlier plugin hides a later one of the same name.
 */
export function candidatePlugins(
  available: readonly (Plugin | LeftOutPlugin)[],
  keys: readonly string[],
): (Plugin | LeftOutPlugin)[] {
  const visible = available.filter(
    (plugin, index) => available.findIndex(({ name }) => name === plugin.name) === index,
  );
  const named = visible.filter(({ name }) => keys.includes(name));
  const allAreNamed = keys.every((key) => named.some(({ name }) => name === key));
  return allAreNamed ? named : [...named, ...visible.filter((plugin) => !named.includes(plugin))];
}

export function pluginAccountName(plugin: Plugin): string {
  return `${plugin.name}${suffix}`;
}

export function tokenSecretName({ metadata, secrets }: ServiceAccount): string {
  const annotated = metadata.annotations?.[argoKey('service-account-token.name')];
  return secrets?.[0]?.name || annotated || `${metadata.name}.service-account-token`;
}

/** What was found of a plugin's account in the workflow's namespace; undefined if it has none there. */
export type PluginAccount = { tokenSecret: string; secretExists: boolean } | undefined;

export function identifyPlugin(
  plugin: Plugin,
  account: PluginAccount,
  keys: readonly string[],
): StartedPlugin | LeftOutPlugin {
  const { name } = plugin;
  const accountName = pluginAccountName(plugin);
  if (!plugin.wantsKubernetesToken) return { ...plugin, identity: { kind: 'none' } };
  if (account?.secretExists) return { ...plugin, identity: { kind: 'tokenSecret', name: account.tokenSecret } };
  if (account) {
    const remedy = `Create the Secret "${account.tokenSecret}" of type kubernetes.io/service-account-token.`;
    return { name, reason: `its service account "${accountName}" has no token. ${remedy}` };
  }
  if (keys.includes(name)) return { ...plugin, identity: { kind: 'agent' } };
  return { name, reason: `it wants a token, but the workflow's namespace has no service account "${accountName}"` };
}

/** Leaves out each plugin whose port or container name an earlier one has taken. */
export function withoutClashes(plugins: readonly (StartedPlugin | LeftOutPlugin)[]): (StartedPlugin | LeftOutPlugin)[] {
  const holders = new Map([[`container name "${agentContainer}"`, 'the agent']]);
  return plugins.map((plugin) => {
    if (isLeftOut(plugin)) return plugin;
    const claims = [`container name "${plugin.container.name}"`, `port ${plugin.port}`];
    const taken = claims.find((claim) => holders.has(claim));
    if (taken) return { name: plugin.name, reason: `its ${taken} is taken by ${holders.get(taken)}` };
    for (const claim of claims) holders.set(claim, `plugin "${plugin.name}"`);
    return plugin;
  });
}

export function startedPlugins(plugins: readonly (StartedPlugin | LeftOutPlugin)[]): StartedPlugin[] {
  return plugins.flatMap((plugin) => (isLeftOut(plugin) ? [] : [plugin]));
}
