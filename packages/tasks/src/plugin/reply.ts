import {
  decode,
  formatProblems,
  isFinished,
  isRecord,
  messageOf,
  nodeResultSchema,
  parseDuration,
  parseJson,
} from '@tiphys/core';
import type { TaskResult } from '../task.ts';

export interface PluginReply {
  node: TaskResult;
  /** When to ask again; 0 for never. */
  requeueMs: number;
}

/** Reads the body of a 200. Undefined means that the plugin declines. Fields that the protocol lacks are ignored. */
export function readReply(plugin: string, body: string): PluginReply | undefined {
  try {
    const reply = parseJson(body) ?? {};
    if (!isRecord(reply)) throw new Error('it must be a JSON object');
    if (reply.node == null) return undefined;
    const { value: node, problems } = decode(nodeResultSchema, reply.node, ['node']);
    const faults = problems.filter(({ message }) => !message.startsWith('unknown field'));
    if (faults.length > 0) throw new Error(formatProblems(faults));
    const requeueMs = typeof reply.requeue === 'string' && reply.requeue ? parseDuration(reply.requeue) : 0;
    const phase = node.phase || (requeueMs > 0 ? 'Running' : undefined);
    if (phase !== 'Pending' && phase !== 'Running' && !isFinished(phase)) {
      throw new Error('node.phase must be Pending, Running, Succeeded, Failed or Error');
    }
    return { node: { ...node, phase }, requeueMs };
  } catch (error) {
    throw new Error(`the reply of plugin "${plugin}" is invalid: ${messageOf(error)}`, { cause: error });
  }
}
