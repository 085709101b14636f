import { KubeConfig } from '@kubernetes/client-node';
import { chosenKubeconfig, type KubeconfigOptions } from '@tiphys/kube';
import { getProxyForUrl } from 'proxy-from-env';
import { Client } from './client.ts';

export interface Connected {
  client: Client;
  /** The context's, or the pod's own. */
  namespace: string;
}

/** Connects as kubectl would with this kubeconfig. */
export async function connect(options: KubeconfigOptions): Promise<Connected> {
  const { config, cluster, namespace } = await chosenKubeconfig(options);
  const { protocol, hostname } = new URL(cluster.server);
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
  const proxyUrl = cluster.proxyUrl || (isLoopback ? undefined : getProxyForUrl(cluster.server));
  // Without TLS, as with `kubectl proxy`, no credential is sent. The library allows that only with skipTLSVerify.
  const isPlain = protocol === 'http:';
  const server = cluster.server.replace(/\/$/, '');
  const user = (!isPlain && config.getCurrentUser()) || { name: 'anonymous' };
  config.loadFromClusterAndUser(
    { ...cluster, server, proxyUrl, skipTLSVerify: isPlain || cluster.skipTLSVerify },
    user,
  );
  return { client: new Client(config), namespace };
}

/** Connects as the pod that this runs in. */
export function connectInCluster(): Connected {
  const config = new KubeConfig();
  config.loadFromCluster();
  return {
    client: new Client(config),
    namespace: config.getContextObject(config.currentContext)?.namespace ?? 'default',
  };
}
