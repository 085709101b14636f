import { sql } from 'kysely';
import type { Dialect, Fragment } from './dialect.ts';
import type { QueryRunner } from './query-runner.ts';

export interface Migration {
  /** The version that it leads to. The numbers of Argo's tables are Argo's, so either program can go on from the other. */
  version: number;
  statements: Fragment[];
}

export interface DatabaseSchema {
  versionTable: string;
  /** The first makes the tables in an empty database, at the oldest version that can be opened. */
  migrations(dialect: Dialect['name']): [Migration, ...Migration[]];
}

const emptyDatabase = -1;

/** Applies the migrations that the database lacks. One that is newer than all of them is left as it is. */
export async function migrate(pool: QueryRunner, schema: DatabaseSchema): Promise<void> {
  const { lockMigrations, unlockMigrations } = pool.dialect;
  // A pooler such as PgBouncer keeps a client on one connection only for the length of a transaction.
  await pool.transaction(async (runner) => {
    await runner.run(lockMigrations);
    try {
      await applyMissing(runner, schema);
    } finally {
      if (unlockMigrations) await runner.run(unlockMigrations);
    }
  });
}

async function applyMissing(runner: QueryRunner, schema: DatabaseSchema): Promise<void> {
  const table = sql.id(schema.versionTable);
  await runner.run(
    sql`create table if not exists ${table} (schema_version int not null, primary key (schema_version))`,
  );
  const [row] = await runner.rows<{ schema_version: number }>(sql`select schema_version from ${table}`);
  if (!row) await runner.run(sql`insert into ${table} values (${emptyDatabase})`);

  const current = row?.schema_version ?? emptyDatabase;
  const migrations = schema.migrations(runner.dialect.name);
  const oldest = migrations[0].version;
  if (current !== emptyDatabase && current < oldest) {
    const remedy = 'Let a current Argo controller migrate it first.';
    throw new Error(`${schema.versionTable} has version ${current}, and the oldest that opens is ${oldest}. ${remedy}`);
  }
  for (const { version, statements } of migrations.filter((migration) => migration.version > current)) {
    for (const statement of statements) {
      await runner.run(statement).catch((error: unknown) => {
        if (!runner.dialect.isAlreadyApplied(error)) throw error;
      });
    }
    await runner.run(sql`update ${table} set schema_version = ${version}`);
  }
}
