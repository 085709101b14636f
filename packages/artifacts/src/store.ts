import type { Readable } from 'node:stream';
import type { Entry } from './archive/confined-folder.ts';
import type { Chunks, StoredFile } from './content.ts';
import type { Timeouts, RetryPolicy } from './retry-policy.ts';
import type { Credentials, SecretReader } from './secrets.ts';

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
  /** A folder as a zip whose one top entry is `name`. Otherwise like `openStream`. */
  openZip(name: string): Promise<Readable>;
  saveStream(content: Chunks): Promise<void>;
  /** The whole key of every file and link at or below this one. With `folders`, also of empty folders, ending in "/". */
  list(options?: { folders?: boolean }): Promise<string[]>;
  /** The key that this one leads to through a stored folder's links. Undefined where the store has none. */
  realKey(): Promise<string | undefined>;
  isDirectory(): Promise<boolean>;
  /** Removes the file or folder. Removing nothing succeeds. */
  delete(): Promise<void>;
}

/** For a process that opens locations which others chose, and must lend them nothing of its own. */
export interface Guard {
  /** Why the process's own cloud identity may not be used, if it may not. */
  identityRefusal?: string;
  /** When that identity is used, older objects count as absent. */
  ownIdentitySince?: Date;
}

/** The step that saves a folder. It decides which of the objects that are there already are left over. */
export interface Writer {
  /** The same for every attempt at one step of one workflow, and for no other. */
  id: string;
  /** Whether an earlier attempt may have saved. */
  isRepeat: boolean;
  /** Whether the key is this step's alone. */
  ownsKey: boolean;
}

export interface StoreOptions {
  readSecret: SecretReader;
  /** Ends every call and stream of the store. */
  signal?: AbortSignal;
  timeouts?: Partial<Timeouts>;
  /** Holds one folder for each plugin, with its socket. By default `/tmp/artifact-plugins`. */
  pluginsFolder?: string;
  /** A path of this machine to use in place of the location. */
  localPath?: string;
  guard?: Guard;
}

/** What one kind of store implements. `openStore` refuses what it leaves out, and words its errors. */
export interface Driver {
  open?: () => Promise<Chunks>;
  /** `open` for a store that keeps modes. What only `load` can give, a folder or a link, is not found. */
  openFile?: () => Promise<StoredFile>;
  /** Needed only for more than writing `open()` to a file. */
  load?: (path: string) => Promise<void>;
  save?: (path: string, writer?: Writer) => Promise<void>;
  saveStream?: (content: Chunks) => Promise<void>;
  /** For a step's outputs, where `saveStream` cannot retry: it may go through a file, which can. */
  saveArchive?: (content: Chunks) => Promise<void>;
  /** Includes empty folders. */
  list?: () => Promise<string[]>;
  entries?: () => AsyncIterable<Entry>;
  realKey?: () => Promise<string>;
  isDirectory?: () => Promise<boolean>;
  delete?: () => Promise<void>;
}

export interface DriverContext {
  /** Set once the driver has turned to the process's own cloud identity. */
  usesOwnIdentity?: boolean;
  credentials: Credentials;
  retryPolicy: RetryPolicy;
  pluginsFolder?: string;
  guard?: Guard;
}
