const PIECE = /\\[pPx]\{[^{}]*\}|\\[^]|\[\^?\]?(?:\[:\^?\w+:\]|\\[^]|[^\]\\])*\]?|\{(\d{1,4})(?:,(\d{0,4}))?\}|[^]/g;
/** `\Q…\E` and `(?i)`, whose brackets are no brackets. Other escapes match so that they are passed over. */
const INERT = /\\Q([^]*?)(?:\\E|$)|\(\?[-imsU]*\)|\\[^]/g;
/** A class such as `\pL` is copied from a table of hundreds of ranges. */
const UNICODE_CLASS_COST = 4000;
/** Without regard to case, a range is folded one character at a time. */
const FOLDED_RANGE_COST = 250_000;
const INSTRUCTION_COST = 30;

/** About how large a pattern is once its counted repetitions are written out, which is what compiling it does. */
export function expandedSize(pattern: string): number {
  const plain = pattern.replaceAll(INERT, (found, quoted?: string) => {
    if (quoted !== undefined) return 'q'.repeat(quoted.length);
    return found.startsWith('(') ? '' : found;
  });
  const outer: number[] = [];
  let size = 0;
  let last = 0;
  for (const [piece, least, most] of plain.matchAll(PIECE)) {
    if (piece === '(') {
      outer.push(size++);
    } else if (piece === ')') {
      last = size - (outer.pop() ?? 0);
    } else if (least === undefined) {
      last = 1;
      size++;
    } else {
      const times = Math.max(1, Number(most || least));
      size += last * (times - 1);
      last *= times;
    }
  }
  return size;
}

export function compileCost(pattern: string): number {
  const unicodeClasses = pattern.match(/\\p/gi)?.length ?? 0;
  const foldedRanges = /\(\?[a-zU]*i/.test(pattern) ? (pattern.match(/-(?:\\x\{|[^\0-\xff])/g)?.length ?? 0) : 0;
  const instructions = pattern.length + expandedSize(pattern);
  return instructions * INSTRUCTION_COST + unicodeClasses * UNICODE_CLASS_COST + foldedRanges * FOLDED_RANGE_COST;
}
