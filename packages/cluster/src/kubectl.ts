import { join } from 'node:path';
import { capture, program } from '@tiphys/scripts';
import type { Cluster } from './cluster.ts';

export async function kubectl(cluster: Cluster, args: string[], input?: string): Promise<string> {
  // With a cache folder of its own, kubectl leaves ~/.kube alone.
  const own = ['--kubeconfig', cluster.kubeconfig, '--cache-dir', join(cluster.folder, 'kubectl')];
  return capture(await program('clients', 'kubectl'), [...own, ...args], { input });
}
