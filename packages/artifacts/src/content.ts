export interface Chunks extends AsyncIterable<Uint8Array> {
  /** A bound on the length, where one can be worked out. */
  mostBytes?: () => Promise<number>;
}

export interface StoredFile {
  content: Chunks;
  mode?: number;
  modified?: Date;
}
