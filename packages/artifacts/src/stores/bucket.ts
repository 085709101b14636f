import type { Chunks } from '../content.ts';
import type { Metadata } from './attributes.ts';

export interface Listed {
  key: string;
  modified?: Date;
  /** Where listing gives it, and getting an object does not. */
  metadata?: Metadata;
}

export interface StoredObject {
  content: Chunks;
  metadata: Metadata;
  modified?: Date;
}

/** A flat map from keys to objects, such as S3. Each method bounds and retries its own requests. */
export interface Bucket {
  /** What follows the slash in the key of an empty folder's object. By default nothing. */
  readonly markerName?: string;
  /** The metadata by which the store's usual file system driver knows a symbolic link. */
  linkMetadata(target: string): Record<string, string>;
  get(object: Listed): Promise<StoredObject>;
  put(key: string, content: Chunks, metadata?: Record<string, string>): Promise<void>;
  list(prefix: string): AsyncIterable<Listed>;
  /** Removing nothing may reject with ArtifactNotFoundError. */
  remove(key: string): Promise<void>;
  /** Where folders are real: removes the one at `key` and those below it, as far as they hold no file. */
  removeFolders?: (key: string) => Promise<void>;
}
