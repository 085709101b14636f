import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { capture } from '@tiphys/scripts';
import { type Cluster, clusterFolder } from './cluster.ts';
import { KindCluster } from './kind/kind-cluster.ts';
import { NativeCluster } from './native/native-cluster.ts';

/**
 * The cluster that TIPHYS_CLUSTER names, whether or not it runs. One that exists keeps its provider. A new one gets
 * TIPHYS_PROVIDER, or else kind where a container engine answers.
 */
export async function chooseCluster(env: NodeJS.ProcessEnv = process.env): Promise<Cluster> {
  const name = env.TIPHYS_CLUSTER || 'tiphys';
  if (!/^[a-z0-9][a-z0-9-]{0,39}$/.test(name)) {
    throw new Error(`TIPHYS_CLUSTER is "${name}", but must be up to 40 lower-case letters, digits and hyphens.`);
  }
  const provider = existingProvider(name) ?? (env.TIPHYS_PROVIDER || ((await engineAnswers()) ? 'kind' : 'native'));
  if (provider === 'kind') return new KindCluster(name);
  if (provider === 'native') return new NativeCluster(name);
  throw new Error(`TIPHYS_PROVIDER is "${provider}", but must be kind or native.`);
}

/** The chosen cluster, for work that needs it to be running. */
export async function runningCluster(): Promise<Cluster> {
  const cluster = await chooseCluster();
  if (!(await cluster.isRunning())) throw new Error('No development cluster is running. Start one with `tiphys up`.');
  return cluster;
}

function existingProvider(name: string): string | undefined {
  return ['native', 'kind'].find((provider) => existsSync(join(clusterFolder(name), `${provider}.json`)));
}

function engineAnswers(): Promise<boolean> {
  return capture('docker', ['version'], { timeout: 20_000 }).then(
    () => true,
    () => false,
  );
}
