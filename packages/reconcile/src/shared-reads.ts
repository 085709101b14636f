/**
 * Lets workflows that start together read a ConfigMap or a template with one call. Nobody joins a call that is under
 * way, only the next one, so an answer is never older than its question.
 */
export class SharedReads {
  /** For each key that is being read, the call that follows if anybody has asked since. */
  readonly #lines = new Map<string, { current: Promise<unknown>; next?: Promise<unknown> }>();

  /** The key must stand for all that `fetch` depends on. Readers share the answer and must not change it. */
  read<T>(key: string, fetch: () => Promise<T>): Promise<T> {
    const line = this.#lines.get(key);
    if (!line) return this.#begin(key, fetch);
    const begin = (): Promise<T> => this.#begin(key, fetch);
    return (line.next ??= line.current.then(begin, begin)) as Promise<T>;
  }

  #begin<T>(key: string, fetch: () => Promise<T>): Promise<T> {
    const current = fetch().finally(() => {
      if (!this.#lines.get(key)?.next) this.#lines.delete(key);
    });
    this.#lines.set(key, { current });
    return current;
  }
}
