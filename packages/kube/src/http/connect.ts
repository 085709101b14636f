import { inClusterConnection } from './connection.ts';
import { HttpKubeClient, type HttpClientOptions } from './http-client.ts';
import { kubeconfigConnection, type KubeconfigOptions } from './kubeconfig.ts';

/** Connects with the kubeconfig that is asked for; failing that as the pod that we run in; failing that as kubectl would. */
export async function connect(options: KubeconfigOptions & HttpClientOptions = {}): Promise<HttpKubeClient> {
  const wantsKubeconfig = options.kubeconfig || options.context || process.env.KUBECONFIG;
  const isInPod = process.env.KUBERNETES_SERVICE_HOST && !wantsKubeconfig;
  return new HttpKubeClient(await (isInPod ? inClusterConnection() : kubeconfigConnection(options)), options);
}
