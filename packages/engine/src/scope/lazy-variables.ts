import type { Value, Variables } from '@tiphys/expr';

export type Readers = Map<string, () => Value | undefined>;

/** Variables that are worked out only when read. Reading one may be costly, may fail, or may pin a choice. */
export function lazyVariables(readers: Readers): Variables {
  return {
    get: (name) => readers.get(name)?.(),
    namesUnder: (prefix) => readers.keys().filter((name) => name.startsWith(prefix)),
  };
}

/** Artifacts are plain JSON, which is what an expression's maps are. */
export function asValue(json: object): Value {
  return json as Value;
}
