import { randomBytes } from 'node:crypto';
import { labels, messageOf, pluginKeyOf, Secret, type LeftOutPlugin, type Pod } from '@tiphys/core';
import {
  adaptedTo,
  buildAgentPod,
  candidatePlugins,
  identifyPlugin,
  isLeftOut,
  pluginAccountName,
  pluginFromConfigMap,
  pluginFromWorkflow,
  sidecarSecrets,
  startedPlugins,
  tokenSecretName,
  withoutClashes,
} from '@tiphys/engine';
import type { Adaptations, Plugin, PluginAccount, StartedPlugin, TaskRequest } from '@tiphys/engine';
import { isAlreadyExists, metadataOf, resources, unlessNotFound } from '@tiphys/kube';
import type { OpenAssignment } from './assignment.ts';
import { signingKeyOf, type AgentContext } from './owned-objects.ts';

type Chosen = StartedPlugin | LeftOutPlugin;

/** An agent's pod before it exists, with the plugins that it is to hold. */
export class PodDraft {
  readonly #context: AgentContext;
  readonly #first: OpenAssignment;
  readonly #keys: string[];
  #plugins: Chosen[];
  #adaptations: Adaptations = {};

  private constructor(context: AgentContext, first: OpenAssignment, keys: string[], plugins: Chosen[]) {
    this.#context = context;
    this.#first = first;
    this.#keys = keys;
    this.#plugins = plugins;
  }

  static async prepare(
    context: AgentContext,
    first: OpenAssignment,
    open: readonly OpenAssignment[],
    signal: AbortSignal,
  ): Promise<PodDraft> {
    const mentioned = open.flatMap(({ request }) => request.pluginKeys.concat(pluginKeyOf(request.template) ?? []));
    const keys = first.placement.profile.runsPlugins ? [...new Set(mentioned)].sort() : [];
    const available = keys.length > 0 ? await availablePlugins(context, first.request, signal) : [];
    const identified = candidatePlugins(available, keys).map(async (plugin) =>
      isLeftOut(plugin) ? plugin : identifyPlugin(plugin, await findAccount(context, plugin, signal), keys),
    );
    return new PodDraft(context, first, keys, withoutClashes(await Promise.all(identified)));
  }

  /** Throws `StepError`. */
  pod(plugins: readonly Chosen[] = this.#plugins): Pod {
    const { agentImage, config } = this.#context;
    const { request, placement } = this.#first;
    const signingKey = signingKeyOf(this.#context, placement.taskSet);
    const podRequest = { request, placement, pluginKeys: this.#keys, plugins, agentImage, signingKey };
    return buildAgentPod({ ...podRequest, ...this.#adaptations, config: config() });
  }

  /** Returns whether the pod will now be another, which the cluster may take. */
  adaptTo(refusal: string): boolean {
    const adapted = adaptedTo(refusal, this.#adaptations);
    this.#adaptations = adapted ?? this.#adaptations;
    return adapted !== undefined;
  }

  async createSecrets(signal: AbortSignal): Promise<void> {
    const { client, workflow } = this.#context;
    const { artifactPlugins } = this.#first.placement.profile;
    const plugins = startedPlugins(this.#plugins);
    const newToken = (): Secret => new Secret(randomBytes(16).toString('hex'));
    for (const secret of sidecarSecrets(workflow, { plugins, artifactPlugins }, newToken)) {
      await client.create(resources.secrets, secret, { signal }).catch((error: unknown) => {
        if (!isAlreadyExists(error)) throw error;
      });
    }
  }

  /** After a refusal, finds the plugins that cause it by adding them one at a time to a dry run. Returns whether any did. */
  async leaveOutRefusedPlugins(isRefusal: (error: unknown) => boolean, signal: AbortSignal): Promise<boolean> {
    const refusalOf = async (plugins: readonly Chosen[]): Promise<string | undefined> => {
      try {
        await this.#context.client.create(resources.pods, this.pod(plugins), { dryRun: true, signal });
        return undefined;
      } catch (error) {
        if (!isRefusal(error)) throw error;
        return messageOf(error);
      }
    };
    if (this.#plugins.every(isLeftOut) || (await refusalOf([]))) return false;
    const accepted: Chosen[] = [];
    for (const plugin of this.#plugins) {
      const reason = isLeftOut(plugin) ? plugin.reason : await refusalOf([...accepted, plugin]);
      accepted.push(reason ? { name: plugin.name, reason } : plugin);
    }
    this.#plugins = accepted;
    return true;
  }

  recordEvents(): void {
    const { workflow } = this.#context;
    const account = this.#first.placement.profile.serviceAccountName;
    for (const plugin of this.#plugins) {
      if (isLeftOut(plugin)) {
        const message = `Plugin "${plugin.name}" is left out: ${plugin.reason}`;
        this.#context.recordEvent(workflow, { type: 'Warning', reason: 'PluginLeftOut', message });
      } else if (plugin.identity.kind === 'agent') {
        const message = `Plugin "${plugin.name}" runs as service account "${account}", since this namespace has no "${pluginAccountName(plugin)}".`;
        this.#context.recordEvent(workflow, { type: 'Normal', reason: 'PluginUsesWorkflowAccount', message });
      }
    }
  }
}

/** They are listed when a pod is made, not cached, so a plugin that was installed a moment ago is found. */
async function availablePlugins(
  context: AgentContext,
  { spec }: TaskRequest,
  signal: AbortSignal,
): Promise<(Plugin | LeftOutPlugin)[]> {
  const { client, workflow, controllerNamespace, pluginsEnabled, workflowPluginsEnabled = pluginsEnabled } = context;
  if (spec.executorPlugins?.length) return workflowPluginsEnabled ? spec.executorPlugins.map(pluginFromWorkflow) : [];
  if (!pluginsEnabled) return [];
  const labelSelector = `${labels.configMapType}=ExecutorPlugin`;
  const namespaces = [...new Set([workflow.namespace, controllerNamespace])];
  const lists = await Promise.all(
    namespaces.map((namespace) => client.list(resources.configMaps, { namespace, labelSelector, signal })),
  );
  return lists.flatMap(({ items }) => items.map(pluginFromConfigMap));
}

async function findAccount(
  { client, workflow }: AgentContext,
  plugin: Plugin,
  signal: AbortSignal,
): Promise<PluginAccount> {
  if (!plugin.wantsKubernetesToken) return undefined;
  const { namespace } = workflow;
  const account = await unlessNotFound(
    client.get(resources.serviceAccounts, { namespace, name: pluginAccountName(plugin) }, { signal }),
  );
  if (!account) return undefined;
  const name = tokenSecretName(account);
  const secret = await unlessNotFound(client.get(metadataOf(resources.secrets), { namespace, name }, { signal }));
  return { tokenSecret: name, secretExists: secret !== undefined };
}
