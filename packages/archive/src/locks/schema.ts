import type { LockDatabaseConfig } from '@tiphys/core';
import { sql } from 'kysely';
import type { Fragment } from '../sql/dialect.ts';
import type { DatabaseSchema } from '../sql/migrate.ts';

export type LockTables = Record<'limit' | 'state' | 'controller' | 'lock', Fragment>;

export function lockTables(config: LockDatabaseConfig): LockTables {
  return {
    limit: sql.id(config.limitTableName || 'sync_limit'),
    state: sql.id(config.stateTableName || 'sync_state'),
    controller: sql.id(config.controllerTableName || 'sync_controller'),
    lock: sql.id(config.lockTableName || 'sync_lock'),
  };
}

/** Argo's tables for locks. Version 10 is that of Argo 4.1. */
export function lockSchema({ limit, state, controller, lock }: LockTables): DatabaseSchema {
  const statements = [
    sql`create table ${limit} (name varchar(256) not null, sizelimit int, primary key (name))`,
    sql`create unique index ilimit_name on ${limit} (name)`,
    sql`create table ${controller} (controller varchar(64) not null, time timestamp null, primary key (controller))`,
    sql`create unique index icontroller_name on ${controller} (controller)`,
    sql`create table ${state} (
      name varchar(256),
      workflowkey varchar(256),
      controller varchar(64) not null,
      held boolean,
      priority int,
      time timestamp null,
      primary key (name, workflowkey, controller))`,
    ...['name', 'workflowkey', 'controller', 'held'].map(
      (column) => sql`create index ${sql.id(`istate_${column}`)} on ${state} (${sql.id(column)})`,
    ),
    sql`create table ${lock} (name varchar(256), controller varchar(64) not null, time timestamp null, primary key (name))`,
    sql`create unique index ilock_name on ${lock} (name)`,
  ];
  return { versionTable: 'sync_schema_history', migrations: () => [{ version: 10, statements }] };
}
