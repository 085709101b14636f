import type { Archive, ArchiveQuery } from '@tiphys/archive';
import { matchesSearch, type Workflow } from '@tiphys/core';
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
  filters: ArchiveQuery,
  { offset, limit, countsRemaining, search }: Pick<WorkflowQuery, 'offset' | 'limit' | 'countsRemaining' | 'search'>,
  call: Call,
): Promise<ArchivePage> {
  const archive = await archiveFor(filters, call);
  const query = search ? await withSearch(filters, search, archive) : filters;
  const found = await archive.list(query, { offset, limit: limit === undefined ? undefined : limit + 1 });
  const items = found.slice(0, limit);
  const hasMore = found.length > items.length;
  const remaining = hasMore && countsRemaining ? (await archive.count(query)) - offset - items.length : undefined;
  return { items, hasMore, remaining };
}

/** A title lies inside its record, so reading all of a large archive's would take minutes. */
const mostTitlesSearched = 5000;

async function withSearch(query: ArchiveQuery, search: string, archive: Archive): Promise<ArchiveQuery> {
  const titled = await archive.titles(query, mostTitlesSearched);
  const uids = titled.filter(({ title }) => matchesSearch(search, '', title)).map(({ uid }) => uid);
  return { ...query, nameOrUid: { text: search.toLowerCase().replaceAll('\0', ' '), uids } };
}
