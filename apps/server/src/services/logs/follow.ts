import { setMaxListeners } from 'node:events';
import { PassThrough } from 'node:stream';
import type { LogEntry } from '@tiphys/api';
import { isFinished, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import type { Call } from '../../operation.ts';
import { withOffloadedNodes } from '../archive/records.ts';
import { changesTo } from '../watching.ts';
import { withNodesForLogs } from '../workflows/chunks.ts';
import type { Log, LogReader } from './reader.ts';

/** The logs so far and all that follow, until the workflow ends or, if one container was asked for, until its log does. */
export async function* followLogs(
  workflow: Workflow,
  reader: LogReader,
  present: Log[],
  call: Call,
): AsyncGenerator<LogEntry> {
  const done = new AbortController();
  const signal = AbortSignal.any([call.signal, done.signal]);
  setMaxListeners(0, signal);
  const merged = new PassThrough({ objectMode: true, highWaterMark: 16 });
  const fail = (error: unknown): void => void merged.destroy(signal.aborted ? signal.reason : error);
  const begun = new Map<string, string | undefined>();
  const copies: Promise<void>[] = [];
  const hasWorkers = present.some(({ isShared }) => isShared);

  async function copy(log: Log): Promise<void> {
    // A write is taken only as the caller reads, so each log holds at most one line here.
    for await (const entry of log.read(signal)) await new Promise((taken) => merged.write(entry, taken));
    if (reader.isOfOneContainer && !log.isShared && !hasWorkers) merged.end();
  }

  /** Notes a log, and tells whether it is new. A retry makes a new pod under an old name. */
  function isNew({ podName, container, podUid }: Log): boolean {
    const key = `${podName}/${container}`;
    if (begun.has(key) && (!podUid || begun.get(key) === podUid)) return false;
    begun.set(key, podUid);
    return true;
  }

  async function copyNewPods(): Promise<void> {
    for (;;) {
      for await (const { type, object } of changesTo(resources.pods, reader.selection, { ...call, signal })) {
        const logs = type === 'DELETED' ? [] : reader.ofPod(object);
        for (const log of logs) if (isNew(log)) copies.push(copy(log).catch(fail));
      }
    }
  }

  async function copyAll(): Promise<void> {
    // Logs that have ended are read one by one, in order, however many there are.
    for (const log of present) if (log.hasEnded && isNew(log)) await copy(log);
    let last = workflow;
    const isOver = (latest: Workflow): boolean => isFinished(latest.status?.phase) || reader.hasStepEnded(latest);
    if (!isOver(workflow)) {
      copyNewPods().catch(fail);
      const stored = await withOffloadedNodes(await ended(workflow, isOver, { ...call, signal }), call);
      last = await withNodesForLogs(stored, reader.podName, call);
    }
    reader.stopFollowing();
    for (const log of await reader.available(last)) if (isNew(log)) await copy(log);
    for (const copying of copies) await copying;
    merged.end();
  }

  copyAll().catch(fail);
  try {
    yield* merged as AsyncIterable<LogEntry>;
  } finally {
    done.abort();
  }
}

/** The workflow when it is over or has been deleted. Kubernetes closes every watch in the end, hence the loop. */
async function ended(
  workflow: Workflow,
  isOver: (latest: Workflow) => boolean,
  { kube, signal }: Call,
): Promise<Workflow> {
  const { namespace, name, uid } = workflow.metadata;
  const selection = { namespace, fieldSelector: `metadata.name=${name}`, signal };
  for (;;) {
    const { items, metadata } = await kube.list(resources.workflows, selection);
    const current = items.find((item) => item.metadata.uid === uid);
    if (!current || isOver(current)) return current ?? workflow;
    const { resourceVersion } = metadata;
    for await (const { type, object } of kube.watch(resources.workflows, { ...selection, resourceVersion })) {
      if (type === 'DELETED' || isOver(object)) return object;
    }
  }
}
