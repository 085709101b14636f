import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import {
  labels,
  parseJson,
  summarizeChunk,
  type Chunk,
  type ChunkOwner,
  type ChunkReader,
  type ChunkSummary,
  type WorkflowIdentity,
} from '@tiphys/core';
import { sql } from 'kysely';
import type { Connection } from '../sql/connection.ts';
import { sqlTime, type Fragment } from '../sql/dialect.ts';
import type { QueryRunner } from '../sql/query-runner.ts';
import type { NodesVersion } from './offloaded-nodes.ts';

const table = sql.id('tiphys_node_chunks');
const contentColumns = sql`namespace, name, chunkkey, summary, ids, nodes`;
/** So many keys go into one statement. */
const batch = 500;

/**
 * The chunks of large workflows. A row never changes, and its key ends in a hash of its content. Rows are read by the
 * workflow's name, as the archive is, and are deleted by its UID, all at once. For that they pass as one version of
 * offloaded nodes.
 */
export class Chunks implements ChunkReader {
  readonly #connection: Connection;
  readonly #cluster: string;
  readonly #installation: string;

  constructor(connection: Connection, cluster: string, installation = '') {
    this.#connection = connection;
    this.#cluster = cluster;
    this.#installation = installation;
  }

  /** Gives the key. It is safe to repeat. */
  async save({ namespace, name, uid }: WorkflowIdentity, number: number, chunk: Chunk, now: number): Promise<string> {
    const json = JSON.stringify(chunk);
    const key = `${number}-${hash('sha256', json).slice(0, 32)}`;
    const { ids, ...summary } = summarizeChunk(chunk);
    const content = [JSON.stringify(summary), Buffer.from(ids.buffer), await promisify(gzip)(json)];
    await this.#connection.use((runner) => this.#insert(runner, uid, now, [namespace, name, key, ...content]));
    return key;
  }

  async load(workflow: ChunkOwner, key: string): Promise<Chunk | undefined> {
    const query = sql`select nodes from ${table} where ${this.#named(workflow, [key])} limit 1`;
    const [row] = await this.#connection.use((runner) => runner.rows<{ nodes: Buffer }>(query));
    return row && (parseJson((await promisify(gunzip)(row.nodes)).toString()) as Chunk);
  }

  async summaries(workflow: ChunkOwner, keys: readonly string[]): Promise<Map<string, ChunkSummary>> {
    const found = new Map<string, ChunkSummary>();
    for (const wanted = [...keys]; wanted.length > 0;) {
      const query = sql`select chunkkey, summary, ids from ${table} where ${this.#named(workflow, wanted.splice(0, batch))}`;
      const rows = await this.#connection.use((runner) =>
        runner.rows<{ chunkkey: string; summary: string; ids: Buffer }>(query),
      );
      for (const { chunkkey, summary, ids } of rows) {
        if (found.has(chunkkey)) continue;
        const listed = JSON.parse(summary) as Omit<ChunkSummary, 'ids'>;
        found.set(chunkkey, { ...listed, ids: new Uint32Array(Uint8Array.from(ids).buffer) });
        wanted.push(...listed.inner);
      }
    }
    return found;
  }

  /** Copies those of the chunks that were saved under another UID, which would take them along when it goes. */
  async claim(workflow: WorkflowIdentity, keys: readonly string[], now: number): Promise<void> {
    await this.#connection.use(async (runner) => {
      const own = await runner.rows<{ chunkkey: string }>(
        sql`select chunkkey from ${table} where ${this.#of(workflow)}`,
      );
      for (const key of new Set(keys).difference(new Set(own.map(({ chunkkey }) => chunkkey)))) {
        const source = sql`select ${contentColumns} from ${table}
          where ${this.#named(workflow, [key])} limit 1`;
        const [row] = await runner.rows<object>(source);
        if (row) await this.#insert(runner, workflow.uid, now, Object.values(row));
      }
    });
  }

  /** The workflows whose latest chunk is older than that, and of which the archive has no run. Of those, at most the one with `uid`. */
  savedBefore(time: number, uid?: string): Promise<NodesVersion[]> {
    const cluster = this.#cluster;
    const wanted = uid === undefined ? sql`clustername = ${cluster}` : this.#of({ uid });
    const query = sql`select namespace, uid, version from (
        select namespace, uid, max(installation) as version from ${table} where ${wanted}
        group by namespace, uid having max(updatedat) < ${sqlTime(time)}) c
      where not exists (select 1 from argo_archived_workflows w where w.clustername = ${cluster} and w.uid = c.uid)
        and not exists (select 1 from argo_archived_workflows_labels l
          where l.name = ${labels.earlierRunOf} and l.value = c.uid and l.clustername = ${cluster})`;
    return this.#connection.use((runner) => runner.rows(query));
  }

  isOwn({ version }: NodesVersion): boolean {
    return version !== '' && version === this.#installation;
  }

  async renew(row: NodesVersion, savedBefore: number, now: number): Promise<void> {
    const statement = sql`update ${table} set updatedat = ${sqlTime(now)} where ${this.#ifOlder(row, savedBefore)}`;
    await this.#connection.use((runner) => runner.run(statement));
  }

  async delete(row: NodesVersion, savedBefore: number): Promise<void> {
    const statement = sql`delete from ${table} where ${this.#ifOlder(row, savedBefore)}`;
    await this.#connection.use((runner) => runner.run(statement));
  }

  #insert(runner: QueryRunner, uid: string, now: number, content: readonly unknown[]): Promise<unknown> {
    return runner.run(sql`insert into ${table} (clustername, uid, installation, updatedat, ${contentColumns})
      values (${sql.join([this.#cluster, uid, this.#installation, sqlTime(now), ...content])})
      ${runner.dialect.onDuplicate(['clustername', 'uid', 'chunkkey'])}`);
  }

  #of({ uid }: { uid: string }): Fragment {
    return sql`clustername = ${this.#cluster} and uid = ${uid}`;
  }

  #ifOlder(row: NodesVersion, time: number): Fragment {
    return sql`${this.#of(row)} and updatedat < ${sqlTime(time)}`;
  }

  #named({ namespace, name }: ChunkOwner, keys: readonly string[]): Fragment {
    return sql`clustername = ${this.#cluster} and namespace = ${namespace} and name = ${name} and chunkkey in (${sql.join(keys)})`;
  }
}
