import { hash } from 'node:crypto';
import { parseJson, type Nodes } from '@tiphys/core';
import { sql } from 'kysely';
import type { Connection } from '../sql/connection.ts';
import { sqlTime, type Fragment } from '../sql/dialect.ts';
import { storableJson } from './record.ts';

export interface NodesVersion {
  namespace: string;
  uid: string;
  version: string;
}

/** The nodes of workflows too large for etcd. A version never changes, so a write that loses a conflict does no harm. */
export class OffloadedNodes {
  readonly #connection: Connection;
  readonly #table: Fragment;
  readonly #cluster: string;
  /** Ends each version that this installation saves. Other clusters may use the table under the same name. */
  readonly #mark: string;

  constructor(connection: Connection, table: string, cluster: string, installation: string | undefined) {
    this.#mark = installation ? `@${installation}` : '';
    this.#connection = connection;
    this.#table = sql.id(table);
    this.#cluster = cluster;
  }

  /** Returns the version, for `status.offloadNodeStatusVersion`. */
  async save({ namespace, uid }: Omit<NodesVersion, 'version'>, nodes: Nodes, now: number): Promise<string> {
    const json = storableJson(nodes);
    const version = `sha256:${hash('sha256', json).slice(0, 40)}${this.#mark}`;
    const touch = { column: 'updatedat', value: sqlTime(now) };
    await this.#connection.use((runner) =>
      runner.run(sql`insert into ${this.#table} (clustername, namespace, uid, version, nodes, updatedat)
        values (${sql.join([this.#cluster, namespace, uid, version, json, touch.value])})
        ${runner.dialect.onDuplicate(['clustername', 'uid', 'version'], touch)}`),
    );
    return version;
  }

  async load({ uid, version }: Omit<NodesVersion, 'namespace'>): Promise<Nodes | undefined> {
    const [row] = await this.#connection.use((runner) =>
      runner.rows<{ nodes: string }>(sql`select ${runner.dialect.jsonText(sql`nodes`)} as nodes from ${this.#table}
        where clustername = ${this.#cluster} and uid = ${uid} and version = ${version}`),
    );
    return row && (parseJson(row.nodes) as Nodes);
  }

  savedBefore(time: number): Promise<NodesVersion[]> {
    const query = sql`select namespace, uid, version from ${this.#table}
      where clustername = ${this.#cluster} and updatedat < ${sqlTime(time)}`;
    return this.#connection.use((runner) => runner.rows(query));
  }

  /** Whether this installation is known to have saved the version. */
  isOwn({ version }: NodesVersion): boolean {
    return this.#mark !== '' && version.endsWith(this.#mark);
  }

  /** Makes a version count as saved now, unless it has been saved since that time. */
  async renew(row: NodesVersion, savedBefore: number, now: number): Promise<void> {
    const statement = sql`update ${this.#table} set updatedat = ${sqlTime(now)} where ${this.#ifOlder(row, savedBefore)}`;
    await this.#connection.use((runner) => runner.run(statement));
  }

  /** Deletes a version, unless it has been saved again since that time. */
  async delete(row: NodesVersion, savedBefore: number): Promise<void> {
    const statement = sql`delete from ${this.#table} where ${this.#ifOlder(row, savedBefore)}`;
    await this.#connection.use((runner) => runner.run(statement));
  }

  #ifOlder({ uid, version }: NodesVersion, time: number): Fragment {
    return sql`clustername = ${this.#cluster} and uid = ${uid} and version = ${version} and updatedat < ${sqlTime(time)}`;
  }
}
