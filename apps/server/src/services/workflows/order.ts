import type { KubernetesObject, Workflow } from '@tiphys/core';

/** Stored times are all in UTC, so they sort as text. */
function descending(a = '', b = ''): number {
  return a === b ? 0 : a < b ? 1 : -1;
}

/** A total order that no update changes, so pages do not overlap. */
export function newestFirst({ metadata: a }: KubernetesObject, { metadata: b }: KubernetesObject): number {
  return descending(a.creationTimestamp, b.creationTimestamp) || descending(b.name, a.name);
}

/** The order within a page: unfinished workflows, then the latest to finish. */
export function activeFirst(a: Workflow, b: Workflow): number {
  const never = '9999';
  return descending(a.status?.finishedAt || never, b.status?.finishedAt || never) || newestFirst(a, b);
}
