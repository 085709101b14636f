import { setMaxListeners } from 'node:events';
import { PassThrough } from 'node:stream';
import { queryKeys, readQuery, readRequest, type PodLogOptions } from '@tiphys/api';
import { formatTime, isRecord, type Pod } from '@tiphys/core';
import { isNotFound, linesOf, listPages, resources } from '@tiphys/kube';
import type { Call } from '../../operation.ts';
import { longestLine } from '../logs/archived.ts';
import { compileGrep } from '../logs/reader.ts';
import { openWatch } from '../watching.ts';
import type { EventsKind } from './kinds.ts';

/** The entries of the pods that Argo Events runs for a source or a sensor. With `follow`, also of later pods. */
export async function podLogs(
  kind: EventsKind,
  namespace: string | undefined,
  query: URLSearchParams,
  call: Call,
): Promise<AsyncIterable<object>> {
  const [name, grep] = [query.get('name'), query.get('grep')];
  const selection = { namespace, labelSelector: name ? `${kind.podLabel}=${name}` : kind.podLabel };
  const pattern = grep ? compileGrep(grep) : undefined;
  const options = logOptionsIn(query);

  async function* entriesOf({ metadata, status }: Pod, signal: AbortSignal): AsyncGenerator<object> {
    if (status?.phase === 'Pending') return;
    const source = { namespace: metadata.namespace, [kind.nameField]: metadata.labels?.[kind.podLabel] };
    try {
      for await (const line of linesOf(await call.kube.podLogs(metadata, { ...options, signal }), longestLine)) {
        const entry: Record<string, unknown> = {
          ...source,
          level: 'info',
          time: formatTime(Date.now()),
          msg: line,
          ...fieldsIn(line, kind),
        };
        const isWanted = kind.logFilters.every((field) => !query.get(field) || query.get(field) === entry[field]);
        if (isWanted && (!pattern || pattern.test(line))) yield entry;
      }
    } catch (error) {
      if (!isNotFound(error)) throw error;
    }
  }

  if (!options.follow) {
    const pages = await Array.fromAsync(listPages(call.kube, resources.pods, { ...selection, signal: call.signal }));
    return (async function* () {
      for (const pod of pages.flatMap(({ items }) => items)) yield* entriesOf(pod, call.signal);
    })();
  }

  const done = new AbortController();
  const signal = AbortSignal.any([call.signal, done.signal]);
  setMaxListeners(0, signal);
  const changes = await openWatch(resources.pods, selection, {}, { ...call, signal });
  const merged = new PassThrough({ objectMode: true, highWaterMark: 16 }).once('close', () => done.abort());
  const fail = (error: Error): void => void merged.destroy(signal.aborted ? signal.reason : error);
  const begun = new Set<string | undefined>();

  async function copy(pod: Pod): Promise<void> {
    for await (const entry of entriesOf(pod, signal)) await new Promise((taken) => merged.write(entry, taken));
  }
  async function copyAll(): Promise<void> {
    for await (const { object: pod } of changes) {
      if (pod.status?.phase === 'Pending' || begun.has(pod.metadata.uid)) continue;
      begun.add(pod.metadata.uid);
      copy(pod).catch(fail);
    }
    done.abort();
    merged.end();
  }
  copyAll().catch(fail);
  return merged;
}

/** A workflow's log request has the same options under another name. */
function logOptionsIn(query: URLSearchParams): PodLogOptions {
  const type = 'workflow.WorkflowLogRequest';
  const renamed = new URLSearchParams(
    [...query].map(([key, value]): [string, string] => [key.replace(/^podLogOptions\./, 'logOptions.'), value]),
  );
  return (readRequest(type, readQuery(queryKeys(type), renamed)) as { logOptions?: PodLogOptions }).logOptions ?? {};
}

/** Argo Events writes JSON, and what it depends on may not. */
function fieldsIn(line: string, { logFilters, logDetails }: EventsKind): Record<string, unknown> {
  try {
    const parsed: unknown = JSON.parse(line);
    const known = ['level', 'msg', ...logFilters, ...logDetails];
    return Object.fromEntries(
      Object.entries(isRecord(parsed) ? parsed : {}).filter(
        ([key, value]) => known.includes(key) && typeof value === 'string',
      ),
    );
  } catch {
    return {};
  }
}
