import { archiveTtlMs, type LockDatabaseConfig, type PersistenceConfig } from '@tiphys/core';
import { LimitTable } from './locks/limits.ts';
import { lockSchema, lockTables } from './locks/schema.ts';
import { SharedLocks } from './locks/shared-locks.ts';
import { Connection, type ConnectionOptions } from './sql/connection.ts';
import { Archive } from './workflows/archive.ts';
import { Chunks } from './workflows/chunks.ts';
import { OffloadedNodes } from './workflows/offloaded-nodes.ts';
import { archiveSchema, chunkSchema } from './workflows/schema.ts';

export interface Persistence {
  archive: Archive;
  nodes: OffloadedNodes;
  chunks: Chunks;
  /** Connects, and brings the tables up to date. Every other call does so too. */
  prepare(): Promise<void>;
  close(): Promise<void>;
}

export interface Synchronization {
  limits: LimitTable;
  locks: SharedLocks;
  close(): Promise<void>;
}

export function openPersistence(
  config: PersistenceConfig,
  { instanceId, installation }: { instanceId: string; installation?: string },
  options: ConnectionOptions,
): Persistence {
  const cluster = config.clusterName || 'default';
  const nodeTable = (config.postgresql ?? config.mysql)?.tableName || 'argo_workflows';
  const connection = new Connection(config, [archiveSchema(nodeTable), chunkSchema], options);
  // A cluster that has a name of its own owns all that is stored under it, also after it has been built anew.
  const writer = installation && cluster === 'default' ? { installation, ttlMs: archiveTtlMs(config) } : undefined;
  return {
    archive: new Archive(connection, { cluster, instanceId }, writer),
    nodes: new OffloadedNodes(connection, nodeTable, cluster, installation),
    chunks: new Chunks(connection, cluster, installation),
    prepare: () => connection.use(async () => {}),
    close: () => connection.close(),
  };
}

export function openSynchronization(config: LockDatabaseConfig, options: ConnectionOptions): Synchronization {
  const tables = lockTables(config);
  const connection = new Connection(config, [lockSchema(tables)], options);
  return {
    limits: new LimitTable(connection, tables.limit),
    locks: new SharedLocks(connection, tables, config),
    close: () => connection.close(),
  };
}
