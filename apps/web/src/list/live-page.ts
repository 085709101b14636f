import { annotations, matchesSearch, type Workflow } from '@tiphys/core';
import { call, stream } from '../api/client.ts';
import { watched, type Source } from '../api/live.ts';
import { listRequest, type Filters } from './filters.ts';

export interface Page {
  workflows: Workflow[];
  hasMore: boolean;
}

const rowFields = [
  ...['name', 'namespace', 'uid', 'creationTimestamp', 'labels', 'annotations'].map((key) => `metadata.${key}`),
  ...['phase', 'message', 'progress', 'startedAt', 'finishedAt'].map((key) => `status.${key}`),
  'spec.suspend',
  'spec.shutdown',
];

function fieldsUnder(prefix: string): string {
  return rowFields.map((field) => `${prefix}.${field}`).join(',');
}

/**
 * One page of workflows. A change to a row is applied in place. When one comes or goes, only the server knows what the
 * page holds now, since the archive fills it up. So it is read again, and the less often the longer that takes.
 */
export function livePage(namespace: string, filters: Filters): Source<Page> {
  return watched(async function* (signal) {
    const began = Date.now();
    const request = { namespace, ...listRequest(filters, began) };
    const { items, metadata } = await call(
      'ListWorkflows',
      { ...request, fields: `metadata,${fieldsUnder('items')}` },
      signal,
    );
    const restMs = 5 * (Date.now() - began);
    const rows = new Map(items?.map((workflow) => [workflow.metadata.uid, workflow]));
    const page = (): Page => ({ workflows: [...rows.values()], hasMore: Boolean(metadata?.continue) });
    yield page();

    const outdated = new AbortController();
    const listOptions = {
      labelSelector: request.listOptions?.labelSelector,
      resourceVersion: metadata?.resourceVersion,
    };
    const watch = { namespace, listOptions, fields: `result.type,${fieldsUnder('result.object')}` };
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      const events = await stream('WatchWorkflows', watch, AbortSignal.any([signal, outdated.signal]));
      for await (const { type, object } of events) {
        if (!object || !(rows.has(object.metadata.uid) || isWanted(object, filters))) continue;
        if (type !== 'MODIFIED') timer ??= setTimeout(() => outdated.abort(), restMs);
        if (!rows.has(object.metadata.uid)) continue;
        rows.set(object.metadata.uid, object);
        yield page();
      }
    } catch (error) {
      if (!outdated.signal.aborted) throw error;
    } finally {
      clearTimeout(timer);
    }
  });
}

function isWanted({ metadata }: Workflow, { name, exactName = metadata.name }: Filters): boolean {
  return (
    metadata.name === exactName && matchesSearch(name.trim(), metadata.name, metadata.annotations?.[annotations.title])
  );
}
