/** For each index, the values under which an object is found. */
export type Indexes<T, Name extends string> = Record<Name, (object: T) => readonly string[] | string | undefined>;

/** Objects by key, and by any number of further values. */
export class IndexedStore<T, Name extends string> {
  readonly #indexers: [string, Indexes<T, Name>[Name]][];
  readonly #entries = new Map<string, { object: T; terms: string[] }>();
  readonly #byTerm = new Map<string, Map<string, T>>();

  constructor(indexes: Indexes<T, Name> | undefined) {
    this.#indexers = Object.entries(indexes ?? {});
  }

  get size(): number {
    return this.#entries.size;
  }

  get(key: string): T | undefined {
    return this.#entries.get(key)?.object;
  }

  keys(): string[] {
    return [...this.#entries.keys()];
  }

  values(): T[] {
    return Array.from(this.#entries.values(), (entry) => entry.object);
  }

  find(index: Name, value: string): T[] {
    return [...(this.#byTerm.get(termOf(index, value))?.values() ?? [])];
  }

  /** If an index function throws, the store is left as it was. */
  set(key: string, object: T): void {
    const terms = this.#indexers.flatMap(([index, valuesOf]) =>
      [valuesOf(object) ?? []].flat().map((value) => termOf(index, value)),
    );
    this.#unindex(key);
    this.#entries.set(key, { object, terms });
    for (const term of terms) this.#byTerm.set(term, (this.#byTerm.get(term) ?? new Map<string, T>()).set(key, object));
  }

  delete(key: string): void {
    this.#unindex(key);
    this.#entries.delete(key);
  }

  #unindex(key: string): void {
    for (const term of this.#entries.get(key)?.terms ?? []) {
      const members = this.#byTerm.get(term);
      members?.delete(key);
      if (members?.size === 0) this.#byTerm.delete(term);
    }
  }
}

function termOf(index: string, value: string): string {
  return `${index}\0${value}`;
}
