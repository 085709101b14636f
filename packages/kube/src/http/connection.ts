import { readFile } from 'node:fs/promises';
import http from 'node:http';
import https from 'node:https';
import { isIPv6 } from 'node:net';
import { createSecureContext, type SecureContext } from 'node:tls';
import { systemClock, type Clock } from '../clock.ts';

export interface Credentials {
  headers: Record<string, string>;
  cert?: string;
  key?: string;
}

/** Where the API server is and who we are. The agent holds no credential, so callers can share it. */
export interface Connection {
  server: URL;
  agent: http.Agent;
  /** Not given to the agent, which would put all of it into the name of its pool, several times for each request. */
  ca?: string;
  /** For sockets with no client certificate. Each would otherwise make its own, which takes some 40 KB. */
  secureContext?: SecureContext;
  /** The namespace of the kubeconfig's context, or the pod's own. */
  namespace: string;
  /** `refresh` is set after the server has turned the last credentials down. */
  credentials(refresh: boolean): Promise<Credentials>;
}

export interface Address {
  server: string;
  /** The certificate authority, as PEM. */
  ca?: string;
  /** The name to expect in the server's certificate, where it is not that of the address. */
  servername?: string;
  skipTlsVerify?: boolean;
  proxyEnv?: NodeJS.ProcessEnv;
}

/** A connection with no credentials. */
export function connectionTo({ server, ca, skipTlsVerify, ...trust }: Address): Connection {
  const url = new URL(server);
  // Idle sockets close before the API server's own 90 s are up, so that a request never meets its closing of one.
  const pooling = { keepAlive: true, keepAliveMsecs: 15_000, maxFreeSockets: 96, timeout: 60_000 };
  const agent =
    url.protocol === 'http:'
      ? new http.Agent({ ...pooling, proxyEnv: trust.proxyEnv })
      : new https.Agent({ ...pooling, ...withoutUndefined(trust), rejectUnauthorized: !skipTlsVerify });
  const secureContext = ca ? createSecureContext({ ca }) : undefined;
  return { server: url, agent, ca, secureContext, namespace: 'default', credentials: async () => ({ headers: {} }) };
}

/** An agent's options override a request's even when they are undefined. */
function withoutUndefined(options: object): object {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

const credentialLifeMs = 60_000;

/** Loads credentials at most once a minute, which follows the rotation of tokens and certificates. */
export function reloading(load: () => Promise<Credentials>, clock: Clock = systemClock): Connection['credentials'] {
  let loaded: { at: number; credentials: Promise<Credentials> } | undefined;
  return (refresh) => {
    if (refresh || !loaded || clock.monotonic() - loaded.at >= credentialLifeMs) {
      loaded = { at: clock.monotonic(), credentials: load() };
      loaded.credentials.catch(() => (loaded = undefined));
    }
    return loaded.credentials;
  };
}

export interface InClusterOptions {
  /** The folder that holds `token`, `ca.crt` and `namespace`. */
  directory?: string;
  /** Stands in for the file `namespace`, which only the downward API provides. */
  namespace?: string;
  env?: NodeJS.ProcessEnv;
  clock?: Clock;
}

/** The connection of a process inside a pod. */
export async function inClusterConnection(options: InClusterOptions = {}): Promise<Connection> {
  const { directory = '/var/run/secrets/kubernetes.io/serviceaccount', env = process.env, clock } = options;
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = '443' } = env;
  if (!host) throw new Error('KUBERNETES_SERVICE_HOST is not set. Run this in a pod, or give it a kubeconfig.');

  const read = async (file: string): Promise<string> => {
    try {
      return (await readFile(`${directory}/${file}`, 'utf8')).trim();
    } catch (cause) {
      const remedy = 'The pod needs its service account token mounted: see automountServiceAccountToken.';
      throw new Error(`Cannot read ${directory}/${file}. ${remedy}`, { cause });
    }
  };
  return {
    ...connectionTo({ server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`, ca: await read('ca.crt') }),
    namespace: options.namespace ?? (await read('namespace')),
    credentials: reloading(async () => ({ headers: { Authorization: `Bearer ${await read('token')}` } }), clock),
  };
}
