const GENERATION_CHARACTERS = 1024 * 1024;
const ENTRY_OVERHEAD = 200;

/**
 * Remembers what `parse` gave for recent sources. Two generations approximate least-recently-used order
 * without any bookkeeping on a hit.
 */
export function cached<T extends object>(parse: (source: string) => T): (source: string) => T {
  let young = new Map<string, T>();
  let old = new Map<string, T>();
  let size = 0;
  return (source) => {
    const known = young.get(source);
    if (known) return known;
    const parsed = old.get(source) ?? parse(source);
    size += source.length + ENTRY_OVERHEAD;
    if (size > GENERATION_CHARACTERS) {
      old = young;
      young = new Map();
      size = source.length;
    }
    young.set(source, parsed);
    return parsed;
  };
}
