import type { WorkflowListRequest } from '@tiphys/api';
import { formatTime, labels, own } from '@tiphys/core';

export const phases = ['Pending', 'Running', 'Succeeded', 'Failed', 'Error'] as const;

const hourMs = 3_600_000;
export const ages = {
  '1h': { label: 'Last hour', ms: hourMs },
  '24h': { label: 'Last 24 hours', ms: 24 * hourMs },
  '7d': { label: 'Last 7 days', ms: 7 * 24 * hourMs },
  '30d': { label: 'Last 30 days', ms: 30 * 24 * hourMs },
};

export interface Filters {
  name: string;
  phases: string[];
  /** A Kubernetes label selector. */
  selector: string;
  age: string;
  offset: number;
  limit: number;
}

/** `phase`, `label`, `offset` and `limit` are as in the addresses of Argo's UI. */
export function filtersIn(query: URLSearchParams): Filters {
  const whole = (key: string): number => Number(/^\d{1,8}$/.exec(query.get(key) ?? '')?.[0] ?? 0);
  return {
    name: query.get('name') ?? '',
    phases: phases.filter((phase) => query.getAll('phase').includes(phase)),
    selector: query.getAll('label').filter(Boolean).join(','),
    age: query.get('age') ?? '',
    offset: whole('offset'),
    limit: Math.min(whole('limit') || 50, 500),
  };
}

export function isFiltered({ name, phases: chosen, selector, age, offset }: Filters): boolean {
  return Boolean(name || chosen.length || selector || age || offset);
}

/** No name has a capital, or a character that would end a term of a field selector. */
export function nameText({ name }: Filters): string {
  return name
    .trim()
    .toLowerCase()
    .replaceAll(/[^a-z0-9.-]/g, '_');
}

export function listRequest(filters: Filters, now: number): WorkflowListRequest {
  const byPhase = filters.phases.length > 0 ? `${labels.phase} in (${filters.phases.join(',')})` : '';
  const age = own(ages, filters.age);
  return {
    nameFilter: 'Contains',
    createdAfter: age && formatTime(now - age.ms),
    listOptions: {
      labelSelector: [filters.selector, byPhase].filter(Boolean).join(','),
      fieldSelector: nameText(filters) && `metadata.name=${nameText(filters)}`,
      limit: filters.limit,
      continue: String(filters.offset),
    },
  };
}
