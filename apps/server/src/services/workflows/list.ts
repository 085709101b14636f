import { DatabaseError, isText, type KubernetesObject, type Workflow } from '@tiphys/core';
import { keyOf, listPages, metadataOf, resources, type Resource } from '@tiphys/kube';
import pMap from 'p-map';
import { may } from '../../auth/access.ts';
import type { Call, Operation } from '../../operation.ts';
import { archivePage, type ArchivePage } from '../archive/page.ts';
import { archiveQuery, hasArchive } from '../archive/records.ts';
import { FieldFilter } from '../fields.ts';
import { labelSelectorFor } from '../objects.ts';
import { activeFirst, newestFirst } from './order.ts';
import { matches, needsStatus, parseQuery, type WorkflowQuery } from './query.ts';

export const listWorkflows: Operation<'ListWorkflows'> = {
  access: (request) => may('list', resources.workflows, { namespace: parseQuery(request).namespace }),
  async run(request, call) {
    const query = parseQuery(request);
    const fields = FieldFilter.parse(request.fields);
    const { rows, uids, resourceVersion } = await livePage(query, fields.within('items'), call);
    const archived = await archivedAfter(uids, query, call);
    const next = query.offset + (query.limit ?? uids.length);
    const remainingLive = Math.max(uids.length - next, 0);
    const isCounted = !archived.hasMore || archived.remaining !== undefined;
    const remainingItemCount = isCounted ? remainingLive + (archived.remaining ?? 0) : undefined;
    const more = (remainingLive > 0 || archived.hasMore) && { continue: String(next), remainingItemCount };
    const items = rows.sort((a, b) => activeFirst(a.outline, b.outline)).map(({ item }) => item);
    const older = archived.items.map((item) => fields.within('items').apply(item));
    return { ...fields.apply({ metadata: { resourceVersion, ...more } }), items: [...items, ...older] };
  },
};

/** The archive's part of a page. It follows all live workflows, and is left out while the database is down. */
async function archivedAfter(liveUids: string[], query: WorkflowQuery, call: Call): Promise<ArchivePage> {
  const nothing = { items: [], hasMore: false };
  if (!hasArchive(call)) return nothing;
  const offset = Math.max(query.offset - liveUids.length, 0);
  const limit = query.limit && Math.max(query.offset + query.limit - liveUids.length - offset, 0);
  try {
    return await archivePage(
      { ...archiveQuery(query, 'latest'), exceptUids: liveUids },
      { ...query, offset, limit },
      call,
    );
  } catch (error) {
    if (!(error instanceof DatabaseError)) throw error;
    call.installation.logger.warn({ cause: error.message }, 'A list of workflows lacks the archived ones');
    return nothing;
  }
}

/** What is kept of a workflow while a list is put together: enough to sort it, and the fields that were asked for. */
interface Row {
  outline: Workflow;
  item: Workflow;
}

interface Found<T> {
  rows: T[];
  resourceVersion?: string;
}

/**
 * Kubernetes lists by name, and a page is of the newest. So it is chosen from the metadata of all, and only the
 * workflows on it are read whole.
 */
async function livePage(
  query: WorkflowQuery,
  fields: FieldFilter,
  call: Call,
): Promise<Found<Row> & { uids: string[] }> {
  const rowOf = (workflow: Workflow): Row => ({ outline: outlineOf(workflow), item: fields.apply(workflow) });
  if (query.limit === undefined && query.offset === 0) {
    const all = await scan(resources.workflows, query, call, rowOf);
    return { ...all, uids: all.rows.map(({ outline }) => uidOf(outline)) };
  }

  const indexed = needsStatus(query) ? resources.workflows : metadataOf(resources.workflows);
  const { rows: index, resourceVersion } = await scan<KubernetesObject, Workflow>(indexed, query, call, outlineOf);
  const page = index.sort(newestFirst).slice(query.offset).slice(0, query.limit);
  const found = { resourceVersion, uids: index.map(uidOf) };
  if (page.length > index.length / 2) {
    const keys = new Set(page.map(({ metadata }) => keyOf(metadata)));
    const { rows } = await scan(resources.workflows, query, call, rowOf);
    return { ...found, rows: rows.filter(({ outline }) => keys.has(keyOf(outline.metadata))) };
  }

  // A list of one name costs what a get does, and needs no further right.
  const read = async ({ metadata: { namespace, name } }: Workflow): Promise<Row[]> => {
    const selection = { namespace, fieldSelector: `metadata.name=${name}`, signal: call.signal };
    return (await call.kube.list(resources.workflows, selection)).items.map(rowOf);
  };
  return { ...found, rows: (await pMap(page, read, { concurrency: 8 })).flat() };
}

/** Reads every workflow that matches, a few at a time, and holds on to no more than `keep` returns. */
async function scan<T extends KubernetesObject, Kept>(
  resource: Resource<T>,
  query: WorkflowQuery,
  call: Call,
  keep: (object: T) => Kept,
): Promise<Found<Kept>> {
  const exact = query.names.find(({ filter }) => filter === 'Exact');
  const pages = listPages(call.kube, resource, {
    namespace: query.namespace,
    labelSelector: labelSelectorFor(query.labelSelector, call),
    fieldSelector: exact && `metadata.name=${exact.text}`,
    limit: resource.metadataOnly ? 5000 : 200,
    signal: call.signal,
  });
  const found: Found<Kept> = { rows: [] };
  for await (const { items, metadata } of pages) {
    found.resourceVersion = metadata.resourceVersion;
    for (const item of items) if (matches(query, item)) found.rows.push(keep(item));
  }
  return found;
}

function uidOf({ metadata }: Workflow): string {
  return metadata.uid ?? '';
}

function outlineOf({ metadata, status }: KubernetesObject & Pick<Workflow, 'status'>): Workflow {
  const { name, namespace, uid, creationTimestamp } = metadata;
  return {
    metadata: { name, namespace, uid, creationTimestamp },
    spec: {},
    status: { finishedAt: isText('time', status?.finishedAt) ? status.finishedAt : undefined },
  };
}
