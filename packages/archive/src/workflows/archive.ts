import { annotations, labels, parseTime, type Workflow } from '@tiphys/core';
import { sql } from 'kysely';
import type { Connection } from '../sql/connection.ts';
import { sqlTime, type Dialect, type Fragment } from '../sql/dialect.ts';
import type { QueryRunner } from '../sql/query-runner.ts';
import { coveredByTtl, expiryKeys, expiryLabels, type Writer } from './expiry.ts';
import { conditionFor, needsWalkInOrder, type ArchiveQuery, type Tenant } from './query.ts';
import { asRecord, readRecord, readSummary, storableJson, summaryPaths } from './record.ts';
import { asEarlierRun, asLatestRun, compareRuns } from './runs.ts';

/** Records are deleted so many at a time, which keeps each transaction short. */
const deletionBatch = 1000;
const noLimit = Number.MAX_SAFE_INTEGER;

/** Completed workflows, one record for each run. Every method throws `DatabaseError`. */
export class Archive {
  readonly #connection: Connection;
  readonly #tenant: Tenant;
  readonly #writer?: Writer;

  /** `writer` is given where other clusters may write as the same tenant. */
  constructor(connection: Connection, tenant: Tenant, writer?: Writer) {
    this.#connection = connection;
    this.#tenant = tenant;
    this.#writer = writer;
  }

  /** Stores a run whose nodes are plain, in place of any record of the same run. Runs may come in any order. */
  async save(workflow: Workflow): Promise<void> {
    const record = asLatestRun(asRecord(workflow));
    await this.#connection.use((pool) =>
      pool.transaction(async (runner) => {
        const { dialect } = runner;
        const [row] = await runner.rows<{ value: string }>(sql`select ${dialect.jsonText(sql`workflow`)} as value
          from argo_archived_workflows where ${this.#rowOf(record)} for update`);
        // If another run is being saved just now, this fails on the key rather than replace it.
        if (!row) return this.#insert(runner, record);

        const stored = readRecord(dialect.unescapeJson(row.value));
        const order = compareRuns(record, stored);
        if (order !== 0) await this.#replace(runner, asEarlierRun(order < 0 ? record : stored));
        if (order >= 0) await this.#replace(runner, record);
      }),
    );
  }

  /** The whole of the workflow that started last among those that match. */
  async find(query: ArchiveQuery): Promise<Workflow | undefined> {
    const [json] = await this.#read(query, { offset: 0, limit: 1 }, (dialect) => dialect.jsonText(sql`w.workflow`));
    return json === undefined ? undefined : readRecord(json);
  }

  /** Summaries, the last to start first. */
  async list(query: ArchiveQuery, { offset = 0, limit = noLimit } = {}): Promise<Workflow[]> {
    const summary = (dialect: Dialect): Fragment => dialect.jsonValues(sql`w.workflow`, summaryPaths);
    return (await this.#read(query, { offset, limit }, summary)).map(readSummary);
  }

  /** The UIDs and titles of those that have one, among the last `limit` to start. Each of those records is decoded. */
  titles(query: ArchiveQuery, limit: number): Promise<{ uid: string; title: string }[]> {
    return this.#connection.use(async (runner) => {
      const { dialect } = runner;
      const rows = await runner.rows<{ uid: string; title: string | null }>(sql`select page.uid,
          (select ${dialect.annotation(sql`w.workflow`, annotations.title)} from argo_archived_workflows w
            where w.clustername = ${this.#tenant.cluster} and w.uid = page.uid) as title
        from (select w.uid from argo_archived_workflows w where ${conditionFor(query, this.#tenant, dialect)}
          order by startedat desc limit ${limit}) page`);
      return rows.flatMap(({ uid, title }) =>
        title ? { uid, title: String(JSON.parse(dialect.unescapeJson(title))) } : [],
      );
    });
  }

  async count(query: ArchiveQuery): Promise<number> {
    const [count] = await this.#values(
      query,
      (where) => sql`select count(*) as value from argo_archived_workflows w where ${where}`,
    );
    return Number(count);
  }

  labelKeys(query: ArchiveQuery): Promise<string[]> {
    return this.#distinctLabels(query, sql`own.name`, sql`own.name not in (${sql.join(expiryKeys)})`);
  }

  labelValues(query: ArchiveQuery, key: string): Promise<string[]> {
    return this.#distinctLabels(query, sql`own.value`, sql`own.name = ${key}`);
  }

  /** Deletes a record, and with a workflow's latest run also the earlier ones. */
  async delete(uid: string): Promise<void> {
    await this.#deleteAll({ labels: [{ key: labels.earlierRunOf, operator: '=', values: [uid] }] });
    await this.#deleteAll({ uid });
  }

  /** Deletes the records of runs that ended at least `ttlMs` ago, and returns their number. */
  async expire(ttlMs: number, now: number): Promise<number> {
    let deleted = 0;
    for (const terms of coveredByTtl(this.#writer, now)) {
      deleted += await this.#deleteAll({ finishedBefore: now - ttlMs, labels: terms });
    }
    return deleted;
  }

  async #deleteAll(query: ArchiveQuery): Promise<number> {
    for (let deleted = 0; ; deleted += deletionBatch) {
      const uids = await this.#values(
        query,
        (where) => sql`select w.uid as value from argo_archived_workflows w where ${where} limit ${deletionBatch}`,
      );
      if (uids.length === 0) return deleted;
      const statement = sql`delete from argo_archived_workflows
        where clustername = ${this.#tenant.cluster} and uid in (${sql.join(uids)})`;
      await this.#connection.use((runner) => runner.run(statement));
      if (uids.length < deletionBatch) return deleted + uids.length;
    }
  }

  #rowOf({ metadata }: Workflow): Fragment {
    return sql`clustername = ${this.#tenant.cluster} and uid = ${metadata.uid}`;
  }

  async #replace(runner: QueryRunner, record: Workflow): Promise<void> {
    await runner.run(sql`delete from argo_archived_workflows where ${this.#rowOf(record)}`);
    await this.#insert(runner, record);
  }

  async #insert(runner: QueryRunner, record: Workflow): Promise<void> {
    const { cluster, instanceId } = this.#tenant;
    const { uid, name, namespace, creationTimestamp } = record.metadata;
    const created = parseTime(creationTimestamp) ?? 0;
    const started = parseTime(record.status?.startedAt) ?? created;
    const finished = parseTime(record.status?.finishedAt) ?? started;
    const columns = [cluster, instanceId, uid, name, namespace, record.status?.phase];
    const times = [created, started, finished].map(sqlTime);
    const json = runner.dialect.escapeJson(storableJson(record));
    await runner.run(sql`insert into argo_archived_workflows
      (clustername, instanceid, uid, name, namespace, phase, creationtimestamp, startedat, finishedat, workflow)
      values (${sql.join([...columns, ...times, json])})`);

    const labelRows = Object.entries({ ...record.metadata.labels, ...expiryLabels(this.#writer, finished) }).map(
      ([key, value]) => sql`(${cluster}, ${uid}, ${key}, ${value})`,
    );
    // To MySQL, keys that differ only in case are duplicates.
    await runner.run(sql`insert into argo_archived_workflows_labels (clustername, uid, name, value)
      values ${sql.join(labelRows)} ${runner.dialect.onDuplicate(['clustername', 'uid', 'name'])}`);
  }

  /** The page is chosen by its keys, so that only its own workflows are decoded. In a join, PostgreSQL could choose
   * the page anew for each row when its statistics are out of date. */
  #read(
    query: ArchiveQuery,
    page: { offset: number; limit: number },
    part: (dialect: Dialect) => Fragment,
  ): Promise<string[]> {
    // The UID settles ties in the direction in which MySQL meets it in the index that serves the query.
    const order = sql`startedat desc, uid ${query.namespace === undefined ? sql`desc` : sql`asc`}`;
    return this.#connection.use(async (runner) => {
      const { dialect } = runner;
      const where = conditionFor(query, this.#tenant, dialect, await needsWalkInOrder(query, runner));
      const rows = await runner.rows<{ value: string }>(sql`select
          (select ${part(dialect)} from argo_archived_workflows w
            where w.clustername = ${this.#tenant.cluster} and w.uid = page.uid) as value
        from (select w.uid, w.startedat from argo_archived_workflows w where ${where}
          order by ${order} limit ${page.limit} offset ${page.offset}) page
        order by ${order}`);
      return rows.map(({ value }) => dialect.unescapeJson(value));
    });
  }

  async #distinctLabels(query: ArchiveQuery, column: Fragment, filter: Fragment): Promise<string[]> {
    const found = await this.#values(
      query,
      (where, dialect) => sql`select distinct ${dialect.exact(column)} as value from argo_archived_workflows w
        join argo_archived_workflows_labels own on own.clustername = w.clustername and own.uid = w.uid
        where ${where} and ${filter}`,
    );
    return found.sort();
  }

  #values(query: ArchiveQuery, select: (where: Fragment, dialect: Dialect) => Fragment): Promise<string[]> {
    return this.#connection.use(async (runner) => {
      const where = conditionFor(query, this.#tenant, runner.dialect);
      const rows = await runner.rows<{ value: string | number | Buffer }>(select(where, runner.dialect));
      return rows.map(({ value }) => value.toString());
    });
  }
}
