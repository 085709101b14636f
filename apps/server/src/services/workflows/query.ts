import { unescape } from 'node:querystring';
import type { WorkflowListRequest } from '@tiphys/api';
import {
  annotations,
  matchesSearch,
  parseFieldSelector,
  isText,
  parseTime,
  type KubernetesObject,
  type Workflow,
} from '@tiphys/core';
import { invalid } from '../../errors.ts';

const nameFilters = ['Exact', 'Contains', 'Prefix', 'NotEquals'] as const;

/** A list request, parsed. Times are in milliseconds since 1970. */
export interface WorkflowQuery {
  /** All that the query can return lies in this namespace. Without one it covers the cluster. */
  namespace?: string;
  exceptNamespaces: string[];
  names: { filter: (typeof nameFilters)[number]; text: string }[];
  /** How the request wants a name to be matched. */
  nameFilter: (typeof nameFilters)[number];
  /** Text that the name or the title must hold. */
  search?: string;
  labelSelector?: string;
  createdAfter?: number;
  startedAfter?: number;
  startedBefore?: number;
  finishedBefore?: number;
  offset: number;
  limit?: number;
  countsRemaining?: boolean;
}

export function parseQuery(request: WorkflowListRequest): WorkflowQuery {
  const { labelSelector, fieldSelector = '', limit, continue: offset = '0' } = request.listOptions ?? {};
  if (!/^\d{1,9}$/.test(offset)) throw invalid('listOptions.continue must be the metadata.continue of the page before');
  if (limit !== undefined && limit < 0) throw invalid('listOptions.limit may not be negative');
  const nameFilter = nameFilters.find((known) => known === (request.nameFilter ?? 'Exact'));
  if (!nameFilter) throw invalid(`nameFilter must be one of ${nameFilters.join(', ')}`);

  const query: WorkflowQuery = {
    namespace: request.namespace,
    exceptNamespaces: [],
    names: [],
    nameFilter,
    labelSelector,
    createdAfter: timeOf('createdAfter', request.createdAfter),
    finishedBefore: timeOf('finishedBefore', request.finishedBefore),
    offset: Number(offset),
    limit,
  };
  for (const term of fieldSelector.split(',').filter(Boolean)) {
    const [, operator, time] = /^spec\.startedAt([<>])(.*)$/.exec(term) ?? [];
    if (operator) query[operator === '>' ? 'startedAfter' : 'startedBefore'] = timeOf('spec.startedAt', time);
    else addEquality(query, term, nameFilter);
  }
  return query;
}

function addEquality(query: WorkflowQuery, term: string, nameFilter: (typeof nameFilters)[number]): void {
  for (const { field, negated, value } of parseFieldSelector(term)) {
    if (field === 'metadata.name') {
      query.names.push({ filter: negated ? 'NotEquals' : nameFilter, text: value });
    } else if (field === 'metadata.namespace' && negated) {
      query.exceptNamespaces.push(value);
    } else if (field === 'metadata.namespace') {
      if (query.namespace && value && value !== query.namespace) {
        throw invalid(`The request names two namespaces, "${query.namespace}" and "${value}".`);
      }
      query.namespace ||= value || undefined;
    } else if (field === 'ext.search') {
      query.search = unescape(value) || undefined;
    } else if (field === 'ext.showRemainingItemCount') {
      query.countsRemaining = value === 'true';
    } else {
      throw invalid(
        `Workflows cannot be selected by "${field}". Use metadata.name, metadata.namespace or spec.startedAt.`,
      );
    }
  }
}

function timeOf(field: string, text: string | undefined): number | undefined {
  const time = parseTime(text);
  if (text !== undefined && time === undefined) throw invalid(`${field} must be a time such as 2026-01-31T12:00:00Z`);
  return time;
}

export function needsStatus({ startedAfter, startedBefore, finishedBefore }: WorkflowQuery): boolean {
  return (startedAfter ?? startedBefore ?? finishedBefore) !== undefined;
}

/** Applies all but the namespace and the label selector, which Kubernetes does. */
export function matches(
  query: WorkflowQuery,
  { metadata, status }: KubernetesObject & Pick<Workflow, 'status'>,
): boolean {
  const { name = '', namespace = '', creationTimestamp } = metadata;
  // A stored status may hold anything.
  const epochMsOf = (time: unknown): number => (isText('time', time) ? Date.parse(time) : NaN);
  const isAfter = (time: string | undefined, bound?: number): boolean =>
    bound === undefined || epochMsOf(time) >= bound;
  const isBefore = (time: string | undefined, bound?: number): boolean =>
    bound === undefined || epochMsOf(time) <= bound;
  return (
    !query.exceptNamespaces.includes(namespace) &&
    query.names.every(({ filter, text }) => nameTests[filter](name, text)) &&
    (!query.search || matchesSearch(query.search, name, metadata.annotations?.[annotations.title])) &&
    isAfter(creationTimestamp, query.createdAfter) &&
    isAfter(status?.startedAt, query.startedAfter) &&
    isBefore(status?.startedAt, query.startedBefore) &&
    isBefore(status?.finishedAt, query.finishedBefore)
  );
}

const nameTests = {
  Exact: (name, text) => name === text,
  NotEquals: (name, text) => name !== text,
  Contains: (name, text) => name.includes(text),
  Prefix: (name, text) => name.startsWith(text),
} satisfies Record<(typeof nameFilters)[number], (name: string, text: string) => boolean>;
