import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import { proxyEnvOf } from '@tiphys/net/proxy-env';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import type { Cluster, KubeConfig, User } from '@kubernetes/client-node';
import { readYaml } from '@tiphys/core';
import { connectionTo, reloading, type Connection, type Credentials } from './connection.ts';

export interface KubeconfigOptions {
  /** A file. The default is that of kubectl: the files in KUBECONFIG, else ~/.kube/config. */
  kubeconfig?: string;
  context?: string;
}

/** The kubeconfig with the chosen context as its current one, and that context's cluster. */
export async function chosenKubeconfig({ kubeconfig, context }: KubeconfigOptions = {}): Promise<{
  config: KubeConfig;
  cluster: Cluster;
  namespace: string;
}> {
  const source = sourceOf(kubeconfig);
  const config = await load(source);
  const name = context || config.getCurrentContext();
  const chosen = config.getContextObject(name);
  if (!chosen) {
    const problem = name ? `has no context "${name}"` : 'has no current context';
    const names = config.getContexts().map((known) => known.name);
    throw new Error(`The kubeconfig ${source} ${problem}. Its contexts are: ${names.join(', ') || 'none'}.`);
  }
  config.setCurrentContext(name);
  const cluster = config.getCurrentCluster();
  if (!cluster) throw new Error(`The kubeconfig ${source} lacks the cluster "${chosen.cluster}" of context "${name}".`);
  return { config, cluster, namespace: chosen.namespace ?? 'default' };
}

export async function kubeconfigConnection(options: KubeconfigOptions = {}): Promise<Connection> {
  const { config, cluster, namespace } = await chosenKubeconfig(options);
  const inlineCa = cluster.caData ? Buffer.from(cluster.caData, 'base64').toString() : undefined;
  const anonymous = connectionTo({
    server: cluster.server,
    ca: cluster.caFile ? await readFile(cluster.caFile, 'utf8') : inlineCa,
    servername: cluster.tlsServerName,
    skipTlsVerify: cluster.skipTLSVerify,
    proxyEnv: proxyFor(cluster),
  });
  const connection = { ...anonymous, namespace };
  // Like kubectl, we send no credentials without TLS. Such an address is usually that of `kubectl proxy`.
  if (connection.server.protocol === 'http:') return connection;
  return { ...connection, credentials: reloading(() => credentialsOf(config)) };
}

/** The context that a connection would use, or nothing if there is no kubeconfig or it names none. */
export async function currentContext({ kubeconfig, context }: KubeconfigOptions = {}): Promise<
  { name: string; server?: string } | undefined
> {
  const source = sourceOf(kubeconfig);
  if (filesIn(source).length === 0) return undefined;
  const config = await load(source);
  const name = context || config.getCurrentContext();
  return name ? { name, server: config.getCluster(config.getContextObject(name)?.cluster ?? '')?.server } : undefined;
}

function sourceOf(kubeconfig: string | undefined): string {
  return kubeconfig || process.env.KUBECONFIG || join(homedir(), '.kube', 'config');
}

function filesIn(source: string): string[] {
  return source.split(delimiter).filter((file) => existsSync(file));
}

/** As with kubectl, missing files are passed over and the first file to define a name wins. */
async function load(source: string): Promise<KubeConfig> {
  const files = filesIn(source);
  if (files.length === 0) throw new Error(`There is no kubeconfig at ${source}.`);
  // Loaded late, so that no process in a pod pays for it.
  const { KubeConfig } = await import('@kubernetes/client-node/dist/config.js');
  const parts = files.map((file) => {
    const part = new KubeConfig();
    try {
      part.loadFromFile(file, { onInvalidEntry: 'filter' });
      part.users = withTokenFiles(part.users, file);
    } catch (cause) {
      // A YAML error goes on to quote the file, which holds credentials.
      const [summary] = String(cause).split('\n');
      throw new Error(`Cannot read the kubeconfig ${file}: ${summary}`);
    }
    return part;
  });
  const config = new KubeConfig();
  config.loadFromOptions({
    clusters: parts.flatMap((part) => part.clusters),
    users: parts.flatMap((part) => part.users),
    contexts: parts.flatMap((part) => part.contexts),
    currentContext: parts.find((part) => part.currentContext)?.currentContext ?? '',
  });
  return config;
}

/** The library overlooks a user's `tokenFile`, but can follow one that is given as a provider. */
function withTokenFiles(users: User[], file: string): User[] {
  const written = readYaml(readFileSync(file, 'utf8')) as { users?: { name: string; user?: { tokenFile?: string } }[] };
  return users.map((user) => {
    const tokenFile = written.users?.find(({ name }) => name === user.name)?.user?.tokenFile;
    if (!tokenFile) return user;
    return { ...user, authProvider: { name: 'tokenFile', config: { tokenFile: resolve(dirname(file), tokenFile) } } };
  });
}

async function credentialsOf(config: KubeConfig): Promise<Credentials> {
  const headers: Record<string, string> = {};
  const applied: RequestOptions = { headers };
  await config.applyToHTTPSOptions(applied);
  // A token from a file may end in a line break.
  if (headers.Authorization) headers.Authorization = headers.Authorization.trim();
  if (applied.auth) headers.Authorization = `Basic ${Buffer.from(applied.auth).toString('base64')}`;
  const { cert, key } = applied as { cert?: Buffer | string; key?: Buffer | string };
  return { headers, cert: cert?.toString(), key: key?.toString() };
}

function proxyFor({ name, proxyUrl }: Cluster): NodeJS.ProcessEnv {
  if (proxyUrl?.startsWith('socks')) {
    throw new Error(`The cluster "${name}" has a SOCKS proxy-url, which is not supported. Use an HTTP proxy.`);
  }
  if (proxyUrl) return { HTTP_PROXY: proxyUrl, HTTPS_PROXY: proxyUrl };
  return proxyEnvOf(process.env);
}

/** kubectl takes no proxy from the environment for such a server. */
export function isLoopback(server: string): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(server).hostname);
}

/** Whether a service is to use its pod's account. */
export function isInPod({ kubeconfig, context }: KubeconfigOptions): boolean {
  return Boolean(process.env.KUBERNETES_SERVICE_HOST) && !(kubeconfig || context || process.env.KUBECONFIG);
}
