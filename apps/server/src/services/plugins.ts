import type { PluginList } from '@tiphys/api';
import { annotations, labels, type ConfigMap } from '@tiphys/core';
import { pluginFromConfigMap } from '@tiphys/engine';
import { isForbidden, resources } from '@tiphys/kube';
import type { Route } from '../operation.ts';

const labelSelector = `${labels.configMapType}=ExecutorPlugin`;

/** The plugins that a namespace's workflows can use: its own, and those of the installation's namespace. */
export const pluginsRoute: Route = {
  verb: 'GET',
  path: '/api/v1/plugins/:namespace',
  // The ConfigMaps are listed as the caller.
  access: 'anyCaller',
  async handle({ parameters: { namespace } }, { kube, signal, installation }): Promise<PluginList> {
    const artifactPlugins = (installation.config.artifactDrivers ?? []).map(({ name, image }) => ({ name, image }));
    const list: PluginList = { executorPlugins: [], artifactPlugins, forbidden: [] };
    for (const place of namespace ? new Set([namespace, installation.namespace]) : [undefined]) {
      try {
        const { items } = await kube.list(resources.configMaps, { namespace: place, labelSelector, signal });
        list.executorPlugins.push(...items.map(described));
      } catch (error) {
        if (!isForbidden(error)) throw error;
        list.forbidden.push(place ?? '');
      }
    }
    return list;
  },
};

function described(configMap: ConfigMap): PluginList['executorPlugins'][number] {
  const { namespace = '', annotations: notes } = configMap.metadata;
  const plugin = pluginFromConfigMap(configMap);
  const state = 'reason' in plugin ? { fault: plugin.reason } : { image: plugin.container.image };
  return { name: plugin.name, namespace, description: notes?.[annotations.description], ...state };
}
