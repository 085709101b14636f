import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { capture } from '@tiphys/scripts';
import { type Cluster, type ProviderName, clusterFolder, providers } from './cluster.ts';
import { KindCluster } from './kind/kind-cluster.ts';
import { OfflineKindCluster } from './kind/offline/offline-cluster.ts';
import { NativeCluster } from './native/native-cluster.ts';

const classes = { kind: KindCluster, 'kind-offline': OfflineKindCluster, native: NativeCluster };

/**
 * The cluster that TIPHYS_CLUSTER names, whether or not it runs. One that exists keeps its provider. A new one gets
 * TIPHYS_PROVIDER, or else kind where a container engine answers, or else the simplest that can have TIPHYS_NODES.
 */
export async function chooseCluster(env: NodeJS.ProcessEnv = process.env): Promise<Cluster> {
  const name = nameIn(env);
  const withoutEngine = Number(env.TIPHYS_NODES) > 1 ? 'kind-offline' : 'native';
  const wanted = existingProvider(name) ?? (env.TIPHYS_PROVIDER || ((await engineAnswers()) ? 'kind' : withoutEngine));
  const provider = providers.find((known) => known === wanted);
  if (!provider) throw new Error(`TIPHYS_PROVIDER is "${wanted}", but must be one of ${providers.join(', ')}.`);
  return new classes[provider](name);
}

/** The chosen cluster, if it runs. */
export async function findRunningCluster(): Promise<Cluster | undefined> {
  const name = nameIn(process.env);
  const provider = existingProvider(name);
  const cluster = provider && new classes[provider](name);
  return (await cluster?.isRunning()) ? cluster : undefined;
}

/** The chosen cluster, for work that needs it to be running. */
export async function runningCluster(): Promise<Cluster> {
  const cluster = await findRunningCluster();
  if (!cluster) throw new Error('No development cluster is running. Start one with `tiphys up`.');
  return cluster;
}

function nameIn(env: NodeJS.ProcessEnv): string {
  const name = env.TIPHYS_CLUSTER || 'tiphys';
  if (/^[a-z0-9][a-z0-9-]{0,39}$/.test(name)) return name;
  throw new Error(`TIPHYS_CLUSTER is "${name}", but must be up to 40 lower-case letters, digits and hyphens.`);
}

function existingProvider(name: string): ProviderName | undefined {
  return providers.find((provider) => existsSync(join(clusterFolder(name), `${provider}.json`)));
}

function engineAnswers(): Promise<boolean> {
  return capture('docker', ['version'], { timeout: 20_000 }).then(
    () => true,
    () => false,
  );
}
