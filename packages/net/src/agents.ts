// Proxies and certificates, for our own HTTP client and for the SDKs, which all take Node's agents.
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { getCACertificates } from 'node:tls';
import { proxyEnvOf } from './proxy-env.ts';

export interface Agents {
  httpAgent: HttpAgent;
  httpsAgent: HttpsAgent;
}

export interface AgentOptions {
  /** The only authority to trust. */
  ca?: string;
  /** An authority to trust beside the usual ones. */
  extraCa?: string;
  cert?: string;
  key?: string;
  insecure?: boolean;
  /** Where `HTTPS_PROXY` and its kin are read. By default the process's environment. */
  env?: NodeJS.ProcessEnv;
  /** An idle connection that the server has just closed fails the next call. Turn it off where none may be repeated. */
  keepAlive?: boolean;
}

const idleSocketMs = 5000;

/** Their idle connections close by themselves, so there is nothing to end. */
export function createAgents(options: AgentOptions = {}): Agents {
  const { extraCa, cert, key, insecure, env = process.env, keepAlive = true } = options;
  const shared = { keepAlive, timeout: keepAlive ? idleSocketMs : undefined, proxyEnv: proxyEnvOf(env) };
  const ca = extraCa ? [...getCACertificates(), extraCa] : options.ca;
  return {
    httpAgent: new HttpAgent(shared),
    httpsAgent: new HttpsAgent({ ...shared, ca, cert, key, rejectUnauthorized: !insecure }),
  };
}
