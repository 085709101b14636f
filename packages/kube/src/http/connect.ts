import { inClusterConnection } from './connection.ts';
import { HttpKubeClient, type HttpClientOptions } from './http-client.ts';
import { isInPod, kubeconfigConnection, type KubeconfigOptions } from './kubeconfig.ts';

/** Connects with the kubeconfig that is asked for; failing that as the pod that we run in; failing that as kubectl would. */
export async function connect(options: KubeconfigOptions & HttpClientOptions = {}): Promise<HttpKubeClient> {
  return new HttpKubeClient(await (isInPod(options) ? inClusterConnection() : kubeconfigConnection(options)), options);
}
