import type { SelectorTerm } from '@tiphys/core';
import { sql } from 'kysely';
import { sqlTime, type Dialect, type Fragment } from '../sql/dialect.ts';
import type { QueryRunner } from '../sql/query-runner.ts';

/** Which archived workflows to read. Times are in milliseconds since 1970, and bounds count as inside. */
export interface ArchiveQuery {
  /** Without one, the query covers every namespace. */
  namespace?: string;
  exceptNamespaces?: readonly string[];
  uid?: string;
  exceptUids?: readonly string[];
  names?: readonly NameFilter[];
  /** A record's name must hold the text, or else its UID must be one of those. */
  nameOrUid?: { text: string; uids: readonly string[] };
  labels?: readonly SelectorTerm[];
  createdAfter?: number;
  startedAfter?: number;
  startedBefore?: number;
  finishedBefore?: number;
}

interface NameFilter {
  filter: 'Exact' | 'NotEquals' | 'Prefix' | 'Contains';
  text: string;
}

/** The part of a shared archive that belongs to one installation. */
export interface Tenant {
  cluster: string;
  instanceId: string;
}

/** A label that fewer workflows have is the best place for a query to start from. */
const commonLabel = 1000;

/**
 * Whether a page is found soonest by walking the workflows in order and looking up the labels of each. PostgreSQL works
 * that out by itself. MySQL would read and sort every workflow that has the label, however short the page.
 */
export async function needsWalkInOrder({ labels = [] }: ArchiveQuery, runner: QueryRunner): Promise<boolean> {
  if (runner.dialect.name !== 'mysql') return false;
  for (const { key, operator, values } of labels) {
    if (operator !== '=' && operator !== 'in' && operator !== 'exists') continue;
    const value = operator === 'exists' ? sql`true` : sql`value in (${sql.join(values)})`;
    const beyondFew = await runner.rows(sql`select 1 from argo_archived_workflows_labels
      where name = ${key} and ${value} limit 1 offset ${commonLabel}`);
    if (beyondFew.length === 0) return false;
  }
  return true;
}

/** The condition for a row of the archive, which the statement must call `w`. */
export function conditionFor(
  query: ArchiveQuery,
  { cluster, instanceId }: Tenant,
  dialect: Dialect,
  walksInOrder = false,
): Fragment {
  const { namespace, exceptNamespaces = [], uid, exceptUids = [], names = [], labels = [] } = query;
  const bound = (comparison: Fragment, time: number | undefined): Fragment | undefined =>
    time === undefined ? undefined : sql`${comparison} ${sqlTime(time)}`;
  const conditions = [
    sql`w.clustername = ${cluster} and w.instanceid = ${instanceId}`,
    namespace !== undefined && sql`w.namespace = ${namespace}`,
    exceptNamespaces.length > 0 && dialect.isNoneOf(sql`w.namespace`, exceptNamespaces),
    uid !== undefined && sql`w.uid = ${uid}`,
    exceptUids.length > 0 && dialect.isNoneOf(sql`w.uid`, exceptUids),
    bound(sql`w.creationtimestamp >=`, query.createdAfter),
    bound(sql`w.startedat >=`, query.startedAfter),
    bound(sql`w.startedat <=`, query.startedBefore),
    bound(sql`w.finishedat <=`, query.finishedBefore),
    ...names.map(nameCondition),
    query.nameOrUid && nameOrUidCondition(query.nameOrUid, dialect),
    ...labels.map((term) => labelCondition(term, dialect, walksInOrder)),
  ];
  return sql.join(conditions.filter(Boolean), sql` and `);
}

function nameCondition({ filter, text }: NameFilter): Fragment {
  if (filter === 'Exact') return sql`w.name = ${text}`;
  if (filter === 'NotEquals') return sql`w.name <> ${text}`;
  const literal = text.replaceAll(/[!%_]/g, '!$&');
  return sql`w.name like ${filter === 'Prefix' ? `${literal}%` : `%${literal}%`} escape '!'`;
}

function nameOrUidCondition({ text, uids }: NonNullable<ArchiveQuery['nameOrUid']>, dialect: Dialect): Fragment {
  const byName = nameCondition({ filter: 'Contains', text });
  return uids.length > 0 ? sql`(${byName} or not (${dialect.isNoneOf(sql`w.uid`, uids)}))` : byName;
}

function labelCondition({ key, operator, values }: SelectorTerm, dialect: Dialect, walksInOrder: boolean): Fragment {
  // The plain comparison uses the index, and the exact one makes case count in MySQL too.
  const isOneOf = (column: Fragment, texts: string[]): Fragment =>
    dialect.name === 'mysql'
      ? sql`${column} in (${sql.join(texts)}) and ${dialect.exact(column)} in (${sql.join(texts)})`
      : sql`${column} in (${sql.join(texts)})`;
  const label = (value: Fragment): Fragment => sql`select 1 from argo_archived_workflows_labels l
    where l.clustername = w.clustername and l.uid = w.uid and ${isOneOf(sql`l.name`, [key])} and ${value}`;
  // The planner cannot turn a scalar subquery into a join.
  const scalar = (value: Fragment): Fragment => sql`(${label(value)} limit 1)`;
  const exists = (value = sql`true`): Fragment =>
    walksInOrder ? sql`(${scalar(value)} is not null)` : sql`exists (${label(value)})`;
  // The offset rules out PostgreSQL's anti-join, which can take minutes when statistics are stale. A scalar subquery
  // would too, but PostgreSQL takes it to match almost no row, and then sorts the whole table.
  const lacks = (value = sql`true`): Fragment =>
    dialect.name === 'mysql' ? sql`(${scalar(value)} is null)` : sql`not exists (${label(value)} offset 0)`;
  switch (operator) {
    case 'exists':
      return exists();
    case '!':
      return lacks();
    case '=':
    case 'in':
      return exists(isOneOf(sql`l.value`, values));
    case '!=':
    case 'notin':
      return lacks(isOneOf(sql`l.value`, values));
    case '>':
    case '<':
      return exists(sql`${dialect.integer(sql`l.value`)} ${sql.raw(operator)} ${BigInt(values[0] ?? 0)}`);
  }
}
