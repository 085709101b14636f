import type { ArchiveQuery } from '@tiphys/archive';
import type { Workflow } from '@tiphys/core';
import type { Call } from '../../operation.ts';
import type { WorkflowQuery } from '../workflows/query.ts';
import { archiveFor } from './records.ts';

export interface ArchivePage {
  items: Workflow[];
  hasMore: boolean;
  /** Counting reads every match, so it is done only on request. */
  remaining?: number;
}

export async function archivePage(
  query: ArchiveQuery,
  { offset, limit, countsRemaining }: Pick<WorkflowQuery, 'offset' | 'limit' | 'countsRemaining'>,
  call: Call,
): Promise<ArchivePage> {
  const archive = await archiveFor(query, call);
  const found = await archive.list(query, { offset, limit: limit === undefined ? undefined : limit + 1 });
  const items = found.slice(0, limit);
  const hasMore = found.length > items.length;
  const remaining = hasMore && countsRemaining ? (await archive.count(query)) - offset - items.length : undefined;
  return { items, hasMore, remaining };
}
