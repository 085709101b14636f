/** A set of dotted variable names. One that ends in `.*` stands for every name under it. */
export class Names {
  readonly #exact = new Set<string>();
  readonly #open = new Set<string>();
  readonly #maps = new Set<string>();

  constructor(names: Iterable<string>) {
    for (const name of names) {
      if (name.endsWith('.*')) this.#open.add(name.slice(0, -2));
      else this.#exact.add(name);
      for (const prefix of prefixesOf(name)) this.#maps.add(prefix);
    }
  }

  /** In an expression a name may also stand for the map of the names under it. */
  has(name: string, inExpression: boolean): boolean {
    if (this.#exact.has(name) || (inExpression && this.#maps.has(name))) return true;
    return prefixesOf(name).some((prefix) => this.#open.has(prefix));
  }

  [Symbol.iterator](): Iterator<string> {
    return this.#exact.values();
  }
}

/** No set has a map or an open name with more parts than this. */
const MAX_PARTS = 6;

function prefixesOf(name: string): string[] {
  const parts = name.split('.', MAX_PARTS + 1);
  return parts.slice(1).map((_, index) => parts.slice(0, index + 1).join('.'));
}
