import { sql } from 'kysely';
import type { Dialect, Fragment } from '../sql/dialect.ts';
import type { DatabaseSchema, Migration } from '../sql/migrate.ts';

/** Argo's tables for the archive and for offloaded nodes. Version 68 is that of Argo 4.1. */
export function archiveSchema(nodeTable: string): DatabaseSchema {
  return {
    versionTable: 'schema_history',
    migrations: (dialect) => [{ version: 59, statements: firstTables(nodeTable, dialect) }, ...changes(dialect)],
  };
}

const archived = sql.id('argo_archived_workflows');
const now = sql`default current_timestamp`;

function index(suffix: string, columns: Fragment): Fragment {
  return sql`create index ${sql.id(`argo_archived_workflows_${suffix}`)} on ${archived} (${columns})`;
}

function firstTables(nodeTable: string, dialect: Dialect['name']): Fragment[] {
  return [
    sql`create table ${sql.id(nodeTable)} (
      uid varchar(128) not null,
      namespace varchar(256) not null,
      creationtimestamp timestamp ${dialect === 'mysql' ? sql`null` : sql``} ${now},
      clustername varchar(64) not null,
      version varchar(64) not null,
      nodes json not null,
      updatedat timestamp not null ${now},
      primary key (clustername, uid, version))`,
    sql`create index ${sql.id(`${nodeTable}_i1`)} on ${sql.id(nodeTable)} (clustername, namespace, updatedat)`,
    sql`create table ${archived} (
      uid varchar(128) not null,
      name varchar(256) not null,
      phase varchar(25) not null,
      namespace varchar(256) not null,
      workflow json not null,
      startedat timestamp not null ${now},
      finishedat timestamp not null ${now},
      clustername varchar(64) not null,
      instanceid varchar(64) not null,
      primary key (clustername, uid))`,
    index('i1', sql`clustername, instanceid, namespace`),
    index('i2', sql`clustername, instanceid, finishedat`),
    index('i3', sql`clustername, instanceid, name`),
    index('i4', sql`startedat`),
    sql`create table argo_archived_workflows_labels (
      clustername varchar(64) not null,
      uid varchar(128) not null,
      name varchar(317) not null,
      value varchar(63) not null,
      primary key (clustername, uid, name),
      foreign key (clustername, uid) references ${archived} (clustername, uid) on delete cascade)`,
    sql`create index argo_archived_workflows_labels_i1 on argo_archived_workflows_labels (name, value)`,
  ];
}

function changes(dialect: Dialect['name']): Migration[] {
  const isMysql = dialect === 'mysql';
  const alter = (change: Fragment): Fragment => sql`alter table ${archived} ${change}`;
  const dropIndex = (suffix: string): Fragment =>
    sql`drop index ${sql.id(`argo_archived_workflows_${suffix}`)} ${isMysql ? sql`on ${archived}` : sql``}`;
  const createdByDefault = isMysql
    ? sql`modify column creationtimestamp timestamp not null ${now}`
    : sql`alter column creationtimestamp set ${now}`;
  return [
    { version: 60, statements: isMysql ? [] : [alter(sql`alter column workflow type jsonb using workflow::jsonb`)] },
    { version: 61, statements: [dropIndex('i4')] },
    { version: 62, statements: [index('i4', sql`clustername, startedat`)] },
    { version: 63, statements: [alter(sql`add column creationtimestamp timestamp null`)] },
    {
      version: 64,
      statements: [sql`update ${archived} set creationtimestamp = startedat where creationtimestamp is null`],
    },
    { version: 65, statements: [alter(createdByDefault)] },
    { version: 66, statements: [index('i5', sql`creationtimestamp`)] },
    { version: 67, statements: [dropIndex('i1')] },
    { version: 68, statements: [index('i1', sql`clustername, instanceid, namespace, startedat desc`)] },
  ];
}

/** The table of chunks. It has versions of its own, since those of `schema_history` are Argo's to give. */
export const chunkSchema: DatabaseSchema = {
  versionTable: 'tiphys_schema_history',
  migrations(dialect) {
    const [text, bytes] = dialect === 'mysql' ? [sql`mediumtext`, sql`longblob`] : [sql`text`, sql`bytea`];
    const statements = [
      sql`create table tiphys_node_chunks (
        clustername varchar(64) not null,
        uid varchar(128) not null,
        chunkkey varchar(64) not null,
        namespace varchar(63) not null,
        name varchar(253) not null,
        installation varchar(64) not null,
        updatedat timestamp not null ${now},
        summary ${text} not null,
        ids ${bytes} not null,
        nodes ${bytes} not null,
        primary key (clustername, uid, chunkkey))`,
      sql`create index tiphys_node_chunks_i1 on tiphys_node_chunks (clustername, namespace, name, chunkkey)`,
    ];
    return [{ version: 1, statements }];
  },
};
