import { parseJson, storedSize } from './json.ts';
import type { Pod } from './kubernetes.ts';
import type { WorkflowIdentity } from './names.ts';
import type { Template } from './schema/templates.ts';

export * from './agent-signature.ts';

/** What the controller tells an agent when it makes its pod. */
export interface AgentSettings {
  workflow: WorkflowIdentity;
  taskSet: string;
  /** The plugin keys for which the plugins were chosen. */
  pluginKeys: string[];
  /** The executor plugins in the pod, in the order in which they are asked. */
  plugins: { name: string; container: string; port: number }[];
  leftOut: LeftOutPlugin[];
  /** The private key with which the agent signs its results. */
  signingKey?: string;
}

export interface LeftOutPlugin {
  name: string;
  reason: string;
}

export const agentContainer = 'main';
/** Holds the settings as JSON. */
export const agentSettingsVariable = 'TIPHYS_AGENT';
/** Holds the port on which the agent answers its probe, if it has one. */
export const agentHealthPortVariable = 'TIPHYS_AGENT_HEALTH_PORT';
/** With this code the agent says that starting it again cannot help. Its termination message says why. */
export const agentGaveUpExitCode = 78;

export const agentPaths = {
  /** Holds a folder for each plugin's container, with a file `token`. */
  pluginTokens: '/var/run/argo/plugins',
  /** Holds a folder for each Secret, with a file for each key. */
  secrets: '/argo/secret',
  /** Holds the certificates to trust beside the usual ones. */
  authorities: '/etc/ssl/certs/ca-certificates',
  scratch: '/tmp',
  /** Holds a folder for each artifact plugin, with its socket. */
  artifactPlugins: '/tmp/artifact-plugins',
} as const;

/** Sizes in bytes. Spec and status together stay below the 1.5 MiB that etcd takes. docs/agent.md explains them. */
export const agentLimits = {
  task: 768 * 1024,
  spec: 900 * 1024,
  result: 320 * 1024,
  /** Reports of unfinished tasks may fill the status this far, which leaves room for any one result. */
  interimStatus: 200 * 1024,
  status: 520 * 1024,
  responseBody: 256 * 1024,
} as const;

/** The bytes that an entry takes in a stored map. */
export function storedEntrySize(key: string, value: unknown): number {
  return storedSize(JSON.stringify({ [key]: value }));
}

/** Undefined for a pod that Tiphys did not make. */
export function agentSettingsOf(pod: Pod): AgentSettings | undefined {
  const main = pod.spec?.containers.find(({ name }) => name === agentContainer);
  const text = main?.env?.find(({ name }) => name === agentSettingsVariable)?.value;
  try {
    return parseJson(text ?? '') as AgentSettings;
  } catch {
    return undefined;
  }
}

/** The one key of a plugin template. */
export function pluginKeyOf({ plugin }: Template): string | undefined {
  return plugin && Object.keys(plugin)[0];
}
