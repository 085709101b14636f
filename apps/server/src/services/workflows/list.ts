import type { KubernetesObject, Workflow } from '@tiphys/core';
import { keyOf, listPages, metadataOf, resources, type Resource } from '@tiphys/kube';
import pMap from 'p-map';
import { may } from '../../auth/access.ts';
import type { Call, Operation } from '../../operation.ts';
import { FieldFilter } from '../fields.ts';
import { labelSelectorFor } from '../objects.ts';
import { activeFirst, newestFirst } from './order.ts';
import { matches, needsStatus, parseQuery, type WorkflowQuery } from './query.ts';

export const listWorkflows: Operation<'ListWorkflows'> = {
  access: (request) => may('list', resources.workflows, { namespace: parseQuery(request).namespace }),
  async run(request, call) {
    const query = parseQuery(request);
    const fields = FieldFilter.parse(request.fields);
    const { rows, total, resourceVersion } = await livePage(query, fields.within('items'), call);
    const next = query.offset + (query.limit ?? total);
    const more = next < total && { continue: String(next), remainingItemCount: total - next };
    const items = rows.sort((a, b) => activeFirst(a.outline, b.outline)).map(({ item }) => item);
    return { ...fields.apply({ metadata: { resourceVersion, ...more } }), items };
  },
};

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
): Promise<Found<Row> & { total: number }> {
  const rowOf = (workflow: Workflow): Row => ({ outline: outlineOf(workflow), item: fields.apply(workflow) });
  if (query.limit === undefined && query.offset === 0) {
    const all = await scan(resources.workflows, query, call, rowOf);
    return { ...all, total: all.rows.length };
  }

  const indexed = needsStatus(query) ? resources.workflows : metadataOf(resources.workflows);
  const { rows: index, resourceVersion } = await scan<KubernetesObject, Workflow>(indexed, query, call, outlineOf);
  const page = index.sort(newestFirst).slice(query.offset).slice(0, query.limit);
  const found = { resourceVersion, total: index.length };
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

function outlineOf({ metadata, status }: KubernetesObject & Pick<Workflow, 'status'>): Workflow {
  const { name, namespace, creationTimestamp } = metadata;
  return { metadata: { name, namespace, creationTimestamp }, spec: {}, status: { finishedAt: status?.finishedAt } };
}
