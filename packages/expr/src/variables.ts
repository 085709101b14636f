import type { ExpressionBudget } from './budget.ts';
import type { Value } from './data/value.ts';

/** Flat dotted names, looked up one at a time: a scope may cover thousands of tasks. */
export interface Variables {
  /** `null` is declared but absent, as a skipped step's output is; `undefined` is unknown. */
  get(name: string): Value | undefined;
  /** The full names that begin with `prefix`, which is empty or ends in a dot. Often only the first is taken. */
  namesUnder(prefix: string): Iterable<string>;
}

export interface Environment {
  readonly variables: Variables;
  /** Milliseconds since the epoch. Called only by an expression that reads the clock. */
  now(): number;
  /** In [0, 1). Called only by an expression that needs chance. */
  random(): number;
  /** Pays for each evaluation. Without one, each has its own limit alone. */
  readonly budget: ExpressionBudget | undefined;
  /** Set only in a partial evaluation, where some text stands in for values that are not known. */
  readonly unknowns?: Unknowns;
}

export interface Unknowns {
  /** Gives what `evaluate` gives, or `otherwise` for a new stand-in if the expression reads an unknown value. */
  attempt<T>(source: string, env: Environment, evaluate: (env: Environment) => T, otherwise: (standIn: string) => T): T;
  /** Throws if the value holds a stand-in. Whatever decides by a value calls this first. */
  insist(value: unknown): void;
  isUnknown(value: unknown): boolean;
}

export function variablesOf(record: Readonly<Record<string, Value | undefined>>): Variables {
  return {
    get: (name) => (Object.hasOwn(record, name) ? record[name] : undefined),
    namesUnder: (prefix) => Object.keys(record).filter((name) => name.startsWith(prefix) && record[name] !== undefined),
  };
}

/** `inner` hides the same names in `outer`. */
export function layered(inner: Variables, outer: Variables): Variables {
  return {
    get(name) {
      const value = inner.get(name);
      return value === undefined ? outer.get(name) : value;
    },
    *namesUnder(prefix) {
      yield* inner.namesUnder(prefix);
      for (const name of outer.namesUnder(prefix)) {
        if (inner.get(name) === undefined) yield name;
      }
    },
  };
}

export function hasNamesUnder(variables: Variables, prefix: string): boolean {
  const [first] = variables.namesUnder(prefix);
  return first !== undefined;
}
