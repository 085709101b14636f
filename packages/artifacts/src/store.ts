import type { Readable } from 'node:stream';
import type { Patience } from './patience.ts';
import type { Credentials, SecretReader } from './secrets.ts';

export type Chunks = AsyncIterable<Uint8Array>;

/**
 * One location in a store. It holds no connection, so there is nothing to close. Every method rejects with an
 * ArtifactError, which is an ArtifactNotFoundError when there is nothing to read.
 */
export interface ArtifactStore {
  /** Writes the file or folder to `path` as it is stored. The parent of `path` must exist. */
  load(path: string): Promise<void>;
  /** Stores the file or folder at `path` as it is. */
  save(path: string): Promise<void>;
  /** Resolves once the store has begun to answer. Read the stream to its end, or destroy it. */
  openStream(): Promise<Readable>;
  saveStream(content: Chunks): Promise<void>;
  /** The whole key of every file at or below this one. */
  list(): Promise<string[]>;
  isDirectory(): Promise<boolean>;
  /** Removes the file or folder. Removing nothing succeeds. */
  delete(): Promise<void>;
}

export interface Timeouts {
  /** How long a store may stay silent. */
  answerMs: number;
  /** The pause before the first retry. Each further one is twice as long. */
  retryMs: number;
  /** How long a plugin may take to create its socket. */
  pluginStartMs: number;
  /** How long a plugin's Load or Save may take; they report no progress. */
  pluginTransferMs: number;
}

export interface StoreOptions {
  readSecret: SecretReader;
  /** Ends every call and stream of the store. */
  signal?: AbortSignal;
  timeouts?: Partial<Timeouts>;
  /** Holds one folder for each plugin, with its socket. By default `/tmp/artifact-plugins`. */
  pluginsFolder?: string;
}

/** What one kind of store implements. `openStore` refuses what it leaves out, and words its errors. */
export interface Driver {
  open?: () => Promise<Chunks>;
  /** Needed only for more than writing `open()` to a file. */
  load?: (path: string) => Promise<void>;
  save?: (path: string) => Promise<void>;
  saveStream?: (content: Chunks) => Promise<void>;
  /** For a step's outputs, where `saveStream` cannot retry: it may go through a file, which can. */
  saveArchive?: (content: Chunks) => Promise<void>;
  list?: () => Promise<string[]>;
  isDirectory?: () => Promise<boolean>;
  delete?: () => Promise<void>;
}

export interface DriverContext {
  credentials: Credentials;
  patience: Patience;
  pluginsFolder?: string;
}
