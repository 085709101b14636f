import { argoKey, type SelectorTerm } from '@tiphys/core';

// Clusters that have no `clusterName` share one part of the archive. So that none applies its `archiveTTL` to another's
// records, each record says who wrote it and when that writer would delete it. Only the table of labels has these keys.
const writtenBy = argoKey('archived-by');
const expiresAt = argoKey('archived-until');

export const expiryKeys: readonly string[] = [writtenBy, expiresAt];

export interface Writer {
  installation: string;
  ttlMs: number | undefined;
}

export function expiryLabels(writer: Writer | undefined, finishedAt: number): Record<string, string> {
  if (!writer) return {};
  const { installation, ttlMs } = writer;
  return { [writtenBy]: installation, ...(ttlMs && { [expiresAt]: secondsOf(finishedAt + ttlMs) }) };
}

/** A writer's TTL covers the records that match any of these: its own, nobody's, and those whose writer's has passed. */
export function coveredByTtl(writer: Writer | undefined, now: number): SelectorTerm[][] {
  if (!writer) return [[]];
  return [
    [{ key: writtenBy, operator: '=', values: [writer.installation] }],
    [{ key: writtenBy, operator: '!', values: [] }],
    [{ key: expiresAt, operator: '<', values: [secondsOf(now)] }],
  ];
}

function secondsOf(epochMs: number): string {
  return String(Math.floor(epochMs / 1000));
}
