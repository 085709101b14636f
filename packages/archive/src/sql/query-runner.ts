import type { Kysely } from 'kysely';
import type { Dialect, Fragment } from './dialect.ts';

/** Runs statements on a pool, or in a transaction. */
export class QueryRunner {
  readonly dialect: Dialect;
  readonly #db: Kysely<unknown>;

  constructor(db: Kysely<unknown>, dialect: Dialect) {
    this.#db = db;
    this.dialect = dialect;
  }

  async rows<Row>(query: Fragment): Promise<Row[]> {
    return (await query.execute(this.#db)).rows as Row[];
  }

  /** Returns how many rows the statement matched. */
  async run(statement: Fragment): Promise<number> {
    return Number((await statement.execute(this.#db)).numAffectedRows ?? 0);
  }

  /** Read committed, since at MySQL's default level the writers of different rows can deadlock on the gaps between. */
  transaction<T>(work: (runner: QueryRunner) => Promise<T>): Promise<T> {
    const builder = this.#db.transaction().setIsolationLevel('read committed');
    return builder.execute((db) => work(new QueryRunner(db, this.dialect)));
  }

  close(): Promise<void> {
    return this.#db.destroy();
  }
}
