import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import type { SecureContextOptions } from 'node:tls';

export interface Agents {
  httpAgent: HttpAgent;
  httpsAgent: HttpsAgent;
}

const idleSocketMs = 5000;

/** Agents that honour `HTTPS_PROXY` and its kin, and whose idle connections close by themselves. */
export function createAgents(tls: Pick<SecureContextOptions, 'ca' | 'cert' | 'key'> = {}): Agents {
  const direct = [process.env.no_proxy ?? process.env.NO_PROXY, 'localhost', '127.0.0.1'].filter(Boolean).join(',');
  const proxyEnv = { ...process.env, no_proxy: direct, NO_PROXY: direct };
  const options = { keepAlive: true, timeout: idleSocketMs, proxyEnv };
  return { httpAgent: new HttpAgent(options), httpsAgent: new HttpsAgent({ ...options, ...tls }) };
}
