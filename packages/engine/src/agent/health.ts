import {
  agentContainer,
  agentGaveUpExitCode,
  agentSettingsOf,
  parseTime,
  type ContainerStatus,
  type Pod,
} from '@tiphys/core';

/** What an agent's pod says about the tasks that it is to run. */
export interface AgentHealth {
  /** Why the pod will run nothing more, although another in its place might. */
  ended?: string;
  /** Why no such pod can run any task. */
  broken?: string;
  /** Why a plugin cannot start, by the plugin's name. */
  brokenPlugins: Map<string, string>;
  /** Why the pod has not started yet. */
  waiting?: string;
  /** When a trouble that may pass by itself will have lasted too long, in epoch milliseconds. */
  recheckAt?: number;
}

const hopeless = new Set(['InvalidImageName', 'ErrImageNeverPull']);
/** A registry may be down for a moment, and a Secret may be on its way. */
const mayPass = new Set(['ErrImagePull', 'ImagePullBackOff', 'CreateContainerConfigError', 'CreateContainerError']);
const timeoutMs = 20_000;
const toleratedRestarts = 2;

export function agentHealth(pod: Pod, now: number): AgentHealth {
  const health: AgentHealth = { brokenPlugins: new Map() };
  const {
    phase,
    reason,
    message,
    startTime,
    conditions,
    containerStatuses = [],
    initContainerStatuses = [],
  } = pod.status ?? {};
  const main = containerStatuses.find(({ name }) => name === agentContainer);
  if (phase === 'Failed' || phase === 'Succeeded' || main?.state?.terminated?.exitCode === 0) {
    return { ...health, ended: describe(reason, message) || 'it was stopped' };
  }
  const unscheduled = conditions?.find(({ type, status }) => type === 'PodScheduled' && status === 'False');
  if (unscheduled) health.waiting = describe(unscheduled.reason, unscheduled.message);

  const giveUpAt = (parseTime(startTime) ?? now) + timeoutMs;
  const plugins = agentSettingsOf(pod)?.plugins ?? [];
  for (const status of [...initContainerStatuses, ...containerStatuses]) {
    const plugin = plugins.find(({ container }) => container === status.name);
    // Any other sidecar is an artifact plugin, whose silence the agent reports, or was injected.
    if (!plugin && status !== main && !initContainerStatuses.includes(status)) continue;
    const trouble = troubleOf(status);
    if (!trouble) continue;
    if (trouble.mayPass && now < giveUpAt) {
      health.recheckAt = giveUpAt;
      if (!plugin) health.waiting = trouble.reason;
    } else if (plugin) {
      health.brokenPlugins.set(plugin.name, trouble.reason);
    } else {
      health.broken = trouble.reason;
    }
  }
  return health;
}

function troubleOf({
  name,
  state,
  lastState,
  restartCount,
}: ContainerStatus): { reason: string; mayPass?: boolean } | undefined {
  const { waiting, running } = state ?? {};
  if (running) return undefined;
  const reason = waiting?.reason ?? '';
  if (hopeless.has(reason) || mayPass.has(reason)) {
    return { reason: describe(reason, waiting?.message), mayPass: mayPass.has(reason) };
  }
  const exit = state?.terminated ?? lastState?.terminated;
  if (!exit || exit.exitCode === 0) return undefined;
  if (name === agentContainer && exit.exitCode === agentGaveUpExitCode) return { reason: exit.message?.trim() ?? '' };
  if (reason !== 'CrashLoopBackOff' || restartCount < toleratedRestarts) return undefined;
  return {
    reason: describe(`it keeps ending with ${exit.reason ?? 'Error'} (exit code ${exit.exitCode})`, exit.message),
  };
}

function describe(reason: string | undefined, message: string | undefined): string {
  return [reason, message?.trim()].filter(Boolean).join(': ');
}
