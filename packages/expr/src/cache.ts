const GENERATION_CHARACTERS = 1024 * 1024;
const ENTRY_OVERHEAD = 200;

/**
 * Remembers what `parse` gave for recent sources. Two generations approximate least-recently-used order
 * without any bookkeeping on a hit. An entry weighs its source's length plus an overhead.
 */
export function cached<T extends object>(
  parse: (source: string) => T,
  overheadOf: (parsed: T) => number = () => ENTRY_OVERHEAD,
): (source: string) => T {
  let young = new Map<string, T>();
  let old = new Map<string, T>();
  let size = 0;
  return (source) => {
    const known = young.get(source);
    if (known) return known;
    const parsed = old.get(source) ?? parse(source);
    const weight = source.length + overheadOf(parsed);
    size += weight;
    if (size > GENERATION_CHARACTERS) {
      old = young;
      young = new Map();
      size = weight;
    }
    young.set(source, parsed);
    return parsed;
  };
}
