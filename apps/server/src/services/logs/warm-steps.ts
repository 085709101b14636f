// A warm step has no pod. Its lines are in the log of its worker, and go by the name that its pod would have.
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { PodLogOptions } from '@tiphys/api';
import { formatTime, labels, readStepLine, workerComponent, workersSelector } from '@tiphys/core';
import type { Pod, StepLine, Workflow } from '@tiphys/core';
import { currentLinesOf, mentionsWarm, readStepLog, type SupersededAttempt } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import type { Call } from '../../operation.ts';
import { longestLine } from './archived.ts';
import { excerpt } from './excerpt.ts';

export const isWorker = (pod: Pod): boolean => pod.metadata.labels?.[labels.component] === workerComponent;

interface WorkerReading {
  workflow: Workflow;
  worker: Pod;
  options: PodLogOptions;
  wants: (podName: string) => boolean;
  read: (options: PodLogOptions, signal: AbortSignal) => AsyncIterable<string>;
  /** Aborts when there is nothing more to follow, though the worker lives on. */
  done: AbortSignal;
}

/** The lines of the steps that are wanted. `tailLines` and `limitBytes` count for each step, as they do for pods. */
export async function* stepLinesOf(reading: WorkerReading, signal: AbortSignal): AsyncGenerator<StepLine> {
  const { workflow, worker, options, wants, read, done } = reading;
  const { tailLines: _, limitBytes: __, sinceSeconds, ...rest } = options;
  const sinceTime = sinceSeconds === undefined ? options.sinceTime : formatTime(Date.now() - sinceSeconds * 1000);
  const isCurrent = currentLinesOf(workflow, worker);
  const seen = { first: '', count: 0 };

  /** Each read begins at the start again, unless the kubelet has begun a new file. */
  async function* unseen(follow: boolean, until: AbortSignal): AsyncGenerator<StepLine> {
    let index = 0;
    let open: StepLine | undefined;
    for await (const raw of read({ ...rest, sinceTime, follow }, until)) {
      if (index === 0 && raw !== seen.first) Object.assign(seen, { first: raw, count: 0 });
      const own = { podName: worker.metadata.name ?? '', run: Infinity, text: raw };
      const line: StepLine = open ? { ...open, text: raw } : (readStepLine(workflow.metadata.name ?? '', raw) ?? own);
      open = Buffer.byteLength(raw) >= longestLine ? line : undefined;
      if (++index <= seen.count) continue;
      seen.count = index;
      if (isCurrent(line) && wants(line.podName)) yield line;
    }
  }

  const soFar = Map.groupBy(await Array.fromAsync(unseen(false, signal)), ({ podName }) => podName);
  for (const [podName, lines] of soFar) {
    for await (const each of excerpt(Readable.from(lines.map((line) => line.text)), options))
      yield { podName, run: 0, text: each };
  }
  if (!options.follow || !worker.status?.containerStatuses?.some(({ state }) => state?.running)) return;
  try {
    yield* unseen(true, AbortSignal.any([signal, done]));
  } catch (error) {
    if (!done.aborted || signal.aborted) throw error;
    yield* unseen(false, signal);
  }
}

/** The log of a superseded attempt, if it ran in a worker that is still there. */
export async function warmAttemptLog(
  workflow: Workflow,
  attempt: SupersededAttempt,
  { kube, signal }: Call,
): Promise<Record<string, string> | undefined> {
  if (!mentionsWarm(workflow)) return undefined;
  const { namespace, name } = workflow.metadata;
  const { items } = await kube.list(resources.pods, { namespace, labelSelector: workersSelector(name), signal });
  const read = async (worker: Pod): Promise<string> =>
    text(await kube.podLogs(worker.metadata, { container: 'main', signal }));
  const own = await readStepLog(workflow, attempt, items, read);
  return own.length > 0 ? { main: `${own.join('\n')}\n` } : undefined;
}
