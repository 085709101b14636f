import type { Chunk, ChunkReader, Nodes, Settlement, SharedClaim, Workflow, WorkflowIdentity } from '@tiphys/core';

/** What the controller needs of SQL. Every call rejects with `DatabaseError` when it cannot be made. */
export interface Databases {
  persistence(): Promise<Persistence>;
  synchronization(): Promise<{ locks: SharedLocks }>;
}

export interface Persistence {
  prepare(): Promise<void>;
  archive: {
    /** Keeps each run of a workflow, in whatever order they come. It is safe to repeat. */
    save(workflow: Workflow): Promise<void>;
    expire(ttlMs: number, now: number): Promise<number>;
  };
  nodes: Swept & {
    save(owner: Omit<NodesVersion, 'version'>, nodes: Nodes, now: number): Promise<string>;
    load(version: NodesVersion): Promise<Nodes | undefined>;
  };
  /** To the sweep, all chunks of a workflow are one version. It is not shown those that the archive needs. */
  chunks: ChunkReader &
    Swept & {
      save(owner: WorkflowIdentity, number: number, chunk: Chunk, now: number): Promise<string>;
      savedBefore(time: number, uid: string): Promise<NodesVersion[]>;
      /** Makes these chunks the workflow's own, if it has them from the archived one that it was made from. */
      claim(owner: WorkflowIdentity, keys: readonly string[], now: number): Promise<void>;
    };
}

/** Rows that are deleted once no workflow needs them. */
export interface Swept {
  savedBefore(time: number): Promise<NodesVersion[]>;
  isOwn(version: NodesVersion): boolean;
  renew(version: NodesVersion, savedBefore: number, now: number): Promise<void>;
  delete(version: NodesVersion, savedBefore: number): Promise<void>;
}

export interface NodesVersion {
  namespace: string;
  uid: string;
  version: string;
}

export interface SharedLocks {
  beat(now: number): Promise<void>;
  /** Takes all of this replica's claims, and releases whatever else the holders that it owns had. */
  settle(claims: readonly SharedClaim[], now: number, owns?: (holder: string) => boolean): Promise<Settlement>;
}
