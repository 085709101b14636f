import { spend } from '../budget.ts';
import type { Datum, Dict } from '../data/datum.ts';
import { importValue } from '../data/value.ts';
import { hasNamesUnder, type Variables } from '../variables.ts';

/** A look-up passes through every layer of the scope. */
const LOOK_UP_COST = 10;

/** The variables under one prefix, seen as a map without listing them. */
export class Namespace {
  readonly #variables: Variables;
  readonly prefix: string;

  constructor(variables: Variables, prefix = '') {
    this.#variables = variables;
    this.prefix = prefix;
  }

  /** Where both `a` and `a.b` exist, `a` is the map, unless its own value already is one. */
  get(key: string): Datum | Namespace | undefined {
    const name = this.prefix + key;
    spend(LOOK_UP_COST);
    const value = this.#variables.get(name);
    if (typeof value === 'object' && value !== null) return importValue(value);
    if (hasNamesUnder(this.#variables, `${name}.`)) return new Namespace(this.#variables, `${name}.`);
    return value === undefined ? undefined : importValue(value);
  }

  toDict(): Dict {
    const root: Dict = new Map();
    for (const name of this.#variables.namesUnder(this.prefix)) {
      const path = name.slice(this.prefix.length).split('.');
      spend(LOOK_UP_COST + path.length);
      const last = path.pop() ?? '';
      const parent = path.reduce(childDict, root);
      if (!parent.has(last)) parent.set(last, importValue(this.#variables.get(name)));
    }
    return root;
  }
}

function childDict(parent: Dict, key: string): Dict {
  const known = parent.get(key);
  if (known instanceof Map) return known;
  const child: Dict = new Map();
  parent.set(key, child);
  return child;
}
