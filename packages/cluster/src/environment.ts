import { delimiter, join } from 'node:path';
import { tool } from '@tiphys/scripts';
import type { Cluster } from './cluster.ts';
import { kubectl } from './kubectl.ts';

/** The variables that point kubectl, the stock argo and tiphys at a running cluster. */
export async function clientEnvironment(cluster: Cluster): Promise<Record<string, string>> {
  return {
    KUBECONFIG: cluster.kubeconfig,
    KUBECACHEDIR: join(cluster.folder, 'kubectl'),
    ARGO_NAMESPACE: 'default',
  };
}

/** The further variables that send the stock argo through the API server. Without them it talks to Kubernetes. */
export async function serverEnvironment(cluster: Cluster): Promise<Record<string, string>> {
  const token = await kubectl(cluster, ['create', 'token', 'developer', '--namespace=argo', '--duration=720h']);
  return {
    ARGO_SERVER: await cluster.address('server'),
    ARGO_TOKEN: `Bearer ${token.trim()}`,
    ARGO_SECURE: 'true',
    // The server makes its own certificate.
    ARGO_INSECURE_SKIP_VERIFY: 'true',
  };
}

/** The folder that has kubectl and the stock argo. */
export async function clientPrograms(): Promise<string> {
  return join(await tool('clients'), 'bin');
}

/** The same as lines for a POSIX shell's `eval`. */
export function shellExports(variables: Record<string, string>, programs: string): string {
  const quote = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;
  const lines = Object.entries(variables).map(([name, value]) => `export ${name}=${quote(value)}`);
  return [...lines, `export PATH=${quote(programs + delimiter)}"$PATH"`].join('\n');
}
