import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Jq } from '@tiphys/tasks';
import pLimit from 'p-limit';

export interface JqQuestion {
  filter: string;
  json: string;
}

export type JqAnswer = { output: string } | { error: string };

/** Runs filters one at a time in a thread, which starts on first use. A filter that never ends then stops no other step. */
export function threadedJq(entryFile: string, timeoutMs = 5000): Jq {
  const inTurn = pLimit(1);
  let thread: Worker | undefined;

  async function startThread(): Promise<Worker> {
    const started = new Worker(entryFile, {
      env: {},
      resourceLimits: { maxOldGenerationSizeMb: 96, maxYoungGenerationSizeMb: 4 },
    });
    // An error reaches the filter that is waiting, through `once`.
    started.on('error', () => {});
    await once(started, 'message');
    started.unref();
    return started;
  }

  async function ask(question: JqQuestion): Promise<JqAnswer> {
    thread ??= await startThread();
    const deadline = AbortSignal.timeout(timeoutMs);
    try {
      thread.postMessage(question);
      const [answer] = await once(thread, 'message', { signal: deadline });
      return answer as JqAnswer;
    } catch (error) {
      void thread.terminate();
      thread = undefined;
      throw deadline.aborted ? new Error(`the filter ran for longer than ${timeoutMs / 1000} s`) : error;
    }
  }

  return (filter, json, signal) =>
    inTurn(async () => {
      signal.throwIfAborted();
      const answer = await ask({ filter, json });
      if ('error' in answer) throw new Error(answer.error);
      return answer.output;
    });
}
