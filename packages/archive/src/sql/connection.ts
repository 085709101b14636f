import { DatabaseError, messageOf, type DatabaseConfig, type Secret } from '@tiphys/core';
import { Kysely } from 'kysely';
import { codeOf } from './dialect.ts';
import { migrate, type DatabaseSchema } from './migrate.ts';
import { passwordFor } from './password.ts';
import { QueryRunner } from './query-runner.ts';

export interface ConnectionOptions {
  /** Reads from the controller's namespace. */
  readSecret: (key: { name: string; key: string }) => Promise<Secret>;
  /** Whether this process keeps the tables up to date, as the controller does. */
  migrates: boolean;
}

/** A server that has stopped answering must not hold its callers for ever. */
const longestCallMs = 120_000;

/** A pool that is opened on first use, and again after a failure that new credentials or connections may mend. */
export class Connection {
  readonly #config: DatabaseConfig;
  readonly #schemas: readonly DatabaseSchema[];
  readonly #options: ConnectionOptions;
  #opened?: Promise<QueryRunner>;

  constructor(config: DatabaseConfig, schemas: readonly DatabaseSchema[], options: ConnectionOptions) {
    this.#config = config;
    this.#schemas = schemas;
    this.#options = options;
  }

  /** Throws `DatabaseError`. */
  async use<T>(work: (runner: QueryRunner) => Promise<T>): Promise<T> {
    const opened = (this.#opened ??= this.#open());
    const overdue = Promise.withResolvers<never>();
    const silence = new Error(`no answer within ${longestCallMs / 1000} s`);
    let runner: QueryRunner | undefined;
    let timer: NodeJS.Timeout | undefined;
    try {
      runner = await opened;
      timer = setTimeout(overdue.reject, longestCallMs, silence);
      return await Promise.race([work(runner), overdue.promise]);
    } catch (error) {
      const needsReopening = !runner || error === silence || runner.dialect.needsNewConnections(error);
      if (needsReopening && this.#opened === opened) void this.close();
      // The driver's error stays behind, as it can hold a whole statement with its values.
      throw new DatabaseError(`The database failed: ${messageOf(error).slice(0, 500) || codeOf(error)}`);
    } finally {
      clearTimeout(timer);
    }
  }

  async close(): Promise<void> {
    const opened = this.#opened;
    this.#opened = undefined;
    await opened?.then((runner) => runner.close()).catch(() => {});
  }

  async #open(): Promise<QueryRunner> {
    const { postgresql, mysql, skipMigration } = this.#config;
    const server = postgresql ?? mysql;
    if (!server) throw new Error('neither postgresql nor mysql is configured');
    const [{ dialect }, user, password] = await Promise.all([
      postgresql ? import('./postgresql.ts') : import('./mysql.ts'),
      this.#options.readSecret(server.userNameSecret),
      passwordFor(this.#config, this.#options.readSecret),
    ]);
    const runner = new QueryRunner(
      new Kysely({ dialect: await dialect.connect(this.#config, { user, password: () => password(user) }) }),
      dialect,
    );
    try {
      if (this.#options.migrates && !skipMigration) for (const schema of this.#schemas) await migrate(runner, schema);
      return runner;
    } catch (error) {
      await runner.close();
      throw error;
    }
  }
}
