import { sql } from 'kysely';
import type { Connection } from '../sql/connection.ts';
import type { Fragment } from '../sql/dialect.ts';

/** The limits of the database's semaphores, by `<namespace>/<key>`. A change returns whether it could be made. */
export class LimitTable {
  readonly #connection: Connection;
  readonly #table: Fragment;

  constructor(connection: Connection, table: Fragment) {
    this.#connection = connection;
    this.#table = table;
  }

  async get(name: string): Promise<number | undefined> {
    const query = sql`select sizelimit from ${this.#table} where name = ${name}`;
    const [row] = await this.#connection.use((runner) => runner.rows<{ sizelimit: number | null }>(query));
    return row?.sizelimit ?? undefined;
  }

  async create(name: string, limit: number): Promise<boolean> {
    try {
      return await this.#change(sql`insert into ${this.#table} (name, sizelimit) values (${name}, ${limit})`);
    } catch (error) {
      if ((await this.get(name)) === undefined) throw error;
      return false;
    }
  }

  update(name: string, limit: number): Promise<boolean> {
    return this.#change(sql`update ${this.#table} set sizelimit = ${limit} where name = ${name}`);
  }

  delete(name: string): Promise<boolean> {
    return this.#change(sql`delete from ${this.#table} where name = ${name}`);
  }

  async #change(statement: Fragment): Promise<boolean> {
    return (await this.#connection.use((runner) => runner.run(statement))) > 0;
  }
}
