// Nothing here loads kysely or a driver: `Databases` does that when a database is first used.
export { Databases, type DatabasesOptions } from './databases.ts';
export type { LimitTable } from './locks/limits.ts';
export type { SharedLocks } from './locks/shared-locks.ts';
export type { Archive } from './workflows/archive.ts';
export type { OffloadedNodes } from './workflows/offloaded-nodes.ts';
export type { ArchiveQuery } from './workflows/query.ts';
