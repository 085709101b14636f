import { DatabaseError, identityOf, runNumber, type Nodes, type Workflow } from '@tiphys/core';
import type { ControllerOptions } from '@tiphys/reconcile';
import { copy } from '../api/json.ts';
import { loadChunk, saveChunk, summariesOf } from './chunks.ts';

type Databases = NonNullable<ControllerOptions['databases']>;
type Persistence = Awaited<ReturnType<Databases['persistence']>>;

interface NodesRow {
  namespace: string;
  uid: string;
  version: string;
  nodes: Nodes;
  savedAt: number;
  isOwn: boolean;
}

type Version = Pick<NodesRow, 'uid' | 'version'>;

/** The archive and the offloaded nodes, in memory. Their SQL is tested against real servers, in `packages/archive`. */
export class SimulatedDatabase implements Databases {
  /** `down` refuses each call at once, and `silent` never answers one. */
  state: 'up' | 'down' | 'silent' = 'up';
  /** By `<uid>/<run>`. */
  readonly records = new Map<string, Workflow>();
  rows: NodesRow[] = [];
  /** What the sweep sees of chunks. Their content stays until the run ends. */
  chunkRows: NodesRow[] = [];

  readonly #carry: <T>(work: () => T) => T | Promise<T>;

  /** `carry` takes a call to the database and its answer back, and may lose either. */
  constructor(carry: <T>(work: () => T) => T | Promise<T> = (work) => work()) {
    this.#carry = carry;
  }

  async persistence(): Promise<Persistence> {
    const call = async <T>(work: () => T): Promise<T> => {
      if (this.state === 'down') throw new DatabaseError('The database failed: connect ECONNREFUSED');
      return this.state === 'silent' ? new Promise<T>(() => {}) : this.#carry(work);
    };
    const find = ({ uid, version }: Version, before = Infinity, rows = this.rows): NodesRow | undefined =>
      rows.find((row) => row.uid === uid && row.version === version && row.savedAt < before);
    const swept = (table: 'rows' | 'chunkRows'): Omit<Persistence['nodes'], 'save' | 'load'> => ({
      savedBefore: (time) => call(() => this[table].filter(({ savedAt }) => savedAt < time)),
      isOwn: (version) => find(version, Infinity, this[table])?.isOwn === true,
      renew: (version, before, now) =>
        call(() => void Object.assign(find(version, before, this[table]) ?? {}, { savedAt: now })),
      delete: (version, before) =>
        call(() => void (this[table] = this[table].filter((row) => row !== find(version, before, this[table])))),
    });
    return {
      prepare: () => call(() => {}),
      archive: {
        save: (run) => call(() => void this.records.set(`${identityOf(run).uid}/${runNumber(run)}`, copy(run))),
        expire: () => Promise.reject(new Error('the simulated database has no archiveTTL')),
      },
      chunks: {
        save: (_owner, number, chunk) => call(() => saveChunk(number, chunk)),
        load: (_workflow, key) => call(() => loadChunk(key)),
        summaries: (_workflow, keys) => call(() => summariesOf(keys)),
        claim: () => call(() => {}),
        ...swept('chunkRows'),
      },
      nodes: {
        save: () => Promise.reject(new Error('the simulated database takes no new nodes')),
        load: (version) => call(() => find(version)?.nodes),
        ...swept('rows'),
      },
    };
  }

  synchronization(): never {
    throw new Error('the simulated database has no locks');
  }
}
