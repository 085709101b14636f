import { isFinished, pluginKeyOf, type AgentSettings, type AgentTask } from '@tiphys/core';
import { whenAborted, type Clock } from '@tiphys/kube';
import type { TaskRunner } from '../task.ts';
import { PluginClient, type PluginCall, type PluginClientOptions } from './plugin-client.ts';
import type { PluginReply } from './reply.ts';

export interface PluginRunnerOptions extends PluginClientOptions {
  settings: AgentSettings;
}

const mostTries = 5;
const firstBackoffMs = 1000;
const startUpPollMs = 100;

export function pluginRunner(options: PluginRunnerOptions): TaskRunner {
  const { settings, clock } = options;
  const plugins = settings.plugins.map((plugin) => new PluginClient(plugin, options));

  return async (task, context) => {
    const { attemptId, signal } = context;
    const key = pluginKeyOf(task);
    const leftOut = settings.leftOut.find(({ name }) => name === key);
    if (leftOut) return { phase: 'Error', message: `plugin "${leftOut.name}" cannot start: ${leftOut.reason}` };

    const call = { body: requestBody(settings, task), attemptId, clock, signal };
    let preferred = plugins.find(({ name }) => name === key);
    for (;;) {
      const others = plugins.filter((plugin) => plugin !== preferred);
      const taken = (preferred && (await askInTurn([preferred], call))) ?? (await askInTurn(others, call));
      if (!taken) return { phase: 'Failed', message: nobodyExecuted(settings) };
      const { node, requeueMs } = taken.reply;
      if (isFinished(node.phase)) return node;
      context.report(node);
      preferred = taken.plugin;
      // Without a requeue the plugin has said all that it will, and only a timeout or a stop ends the step.
      await (requeueMs > 0 ? clock.sleep(requeueMs, signal) : whenAborted(signal));
      signal.throwIfAborted();
    }
  };
}

/** Go writes these three even when they are empty, and plugins index them without looking. */
function requestBody(
  { workflow }: AgentSettings,
  { attempt: _attempt, nodeName: _nodeName, ...template }: AgentTask,
): Uint8Array {
  return Buffer.from(
    JSON.stringify({
      workflow: { metadata: workflow },
      template: { inputs: {}, outputs: {}, metadata: {}, ...template },
    }),
  );
}

/** The first plugin that takes the template. One that is unavailable is tried again only after the others were asked. */
async function askInTurn(
  plugins: readonly PluginClient[],
  { clock, ...call }: PluginCall & { clock: Clock },
): Promise<{ plugin: PluginClient; reply: PluginReply } | undefined> {
  let undecided = plugins.map((plugin) => ({ plugin, tries: 0, dueAt: 0 }));
  let failure: Error | undefined;
  while (undecided.length > 0) {
    const turn = undecided.reduce((soonest, other) => (other.dueAt < soonest.dueAt ? other : soonest));
    const { plugin } = turn;
    if (turn.dueAt > clock.monotonic()) await clock.sleep(turn.dueAt - clock.monotonic(), call.signal);
    const answer = await plugin.execute(call);
    if (answer.kind === 'reply') return { plugin, reply: answer.reply };
    if (answer.kind === 'starting') {
      turn.dueAt = clock.monotonic() + startUpPollMs;
    } else if (answer.kind === 'unavailable' && ++turn.tries < mostTries) {
      turn.dueAt = clock.monotonic() + firstBackoffMs * 2 ** (turn.tries - 1);
    } else {
      if (answer.kind === 'unavailable')
        failure = new Error(`plugin "${plugin.name}" was unavailable ${mostTries} times: ${answer.reason}`);
      undecided = undecided.filter((other) => other !== turn);
    }
  }
  if (failure) throw failure;
  return undefined;
}

function nobodyExecuted({ leftOut }: AgentSettings): string {
  const absent = leftOut.map(({ name, reason }) => `. Plugin "${name}" was left out: ${reason}`);
  return `no plugin executed the template${absent.join('')}`;
}
