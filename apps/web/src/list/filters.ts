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
  /** Text in the name or the title. */
  name: string;
  exactName?: string;
  awaitsApproval: boolean;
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
    awaitsApproval: query.get('approval') === 'true',
    phases: phases.filter((phase) => query.getAll('phase').includes(phase)),
    selector: query.getAll('label').filter(Boolean).join(','),
    age: query.get('age') ?? '',
    offset: whole('offset'),
    limit: Math.min(whole('limit') || 50, 500),
  };
}

export function isFiltered({ name, awaitsApproval, phases: chosen, selector, age, offset }: Filters): boolean {
  return Boolean(name || awaitsApproval || chosen.length || selector || age || offset);
}

export function listRequest(filters: Filters, now: number): WorkflowListRequest {
  const byPhase = filters.phases.length > 0 ? `${labels.phase} in (${filters.phases.join(',')})` : '';
  const search = encodeURIComponent(filters.name.trim().toWellFormed()).replaceAll('!', '%21');
  const age = own(ages, filters.age);
  return {
    createdAfter: age && formatTime(now - age.ms),
    listOptions: {
      labelSelector: [filters.selector, byPhase, filters.awaitsApproval && labels.awaitingApproval]
        .filter(Boolean)
        .join(','),
      fieldSelector: filters.exactName ? `metadata.name=${filters.exactName}` : search && `ext.search=${search}`,
      limit: filters.limit,
      continue: String(filters.offset),
    },
  };
}
