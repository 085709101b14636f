import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { getProxyForUrl } from 'proxy-from-env';
import { chosenKubeconfig, isInPod, isLoopback, type KubeconfigOptions } from '../http/kubeconfig.ts';
import { LibraryClient } from './client.ts';

export interface Connected {
  client: LibraryClient;
  /** The context's, or the pod's own. */
  namespace: string;
  /** Absent in a pod. */
  context?: { name: string; server: string };
}

/** Connects with the kubeconfig that is asked for; failing that as the pod that we run in; failing that as kubectl would. */
export async function connectLibrary(options: KubeconfigOptions, inPod = isInPod(options)): Promise<Connected> {
  if (inPod) {
    const config = new KubeConfig();
    config.loadFromCluster();
    const namespace = config.getContextObject(config.currentContext)?.namespace ?? 'default';
    return { client: new LibraryClient(config), namespace };
  }
  const { config, cluster, namespace } = await chosenKubeconfig(options);
  const context = { name: config.currentContext, server: cluster.server };
  const proxyUrl = cluster.proxyUrl || (isLoopback(cluster.server) ? undefined : getProxyForUrl(cluster.server));
  // Without TLS, as with `kubectl proxy`, no credential is sent. The library allows that only with skipTLSVerify.
  const isPlain = new URL(cluster.server).protocol === 'http:';
  const server = cluster.server.replace(/\/$/, '');
  const user = (!isPlain && config.getCurrentUser()) || { name: 'anonymous' };
  config.loadFromClusterAndUser(
    { ...cluster, server, proxyUrl, skipTLSVerify: isPlain || cluster.skipTLSVerify },
    user,
  );
  return { client: new LibraryClient(config), namespace, context };
}
