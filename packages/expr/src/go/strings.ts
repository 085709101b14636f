import { spend, spendOnText } from '../budget.ts';
import { Fault } from '../errors.ts';
import { characters } from '../lang/access.ts';

/** Go counts positions in a string in UTF-8 bytes. */
export function indexOf(text: string, part: string, { last = false } = {}): bigint {
  spendOnSearch(text, part);
  const index = last ? text.lastIndexOf(part) : text.indexOf(part);
  return BigInt(index < 0 ? -1 : Buffer.byteLength(text.slice(0, index)));
}

export function contains(text: string, part: string): boolean {
  spendOnSearch(text, part);
  return text.includes(part);
}

/** At worst the runtime compares the whole part at every position. */
function spendOnSearch(text: string, part: string): void {
  spend((Math.max(0, text.length - part.length) * part.length) / 64);
}

export function trimCharacters(text: string, cutset: string): string {
  spend(text.length + cutset.length);
  const cut = new Set(cutset);
  const all = characters(text);
  const kept = (char: string): boolean => !cut.has(char);
  return all.slice(Math.max(0, all.findIndex(kept)), all.findLastIndex(kept) + 1).join('');
}

export function trimPrefix(text: string, prefix: string): string {
  return text.startsWith(prefix) ? text.slice(prefix.length) : text;
}

export function trimSuffix(text: string, suffix: string): string {
  return text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text;
}

/** At most `count` pieces, the last of which is the rest; a negative count sets no limit. */
export function split(text: string, separator: string, count = -1): string[] {
  spendOnSearch(text, separator);
  spend(text.length / 4);
  const pieces = separator ? text.split(separator) : characters(text);
  if (count < 0 || count >= pieces.length) return pieces;
  return count === 0 ? [] : [...pieces.slice(0, count - 1), pieces.slice(count - 1).join(separator)];
}

export function join(pieces: readonly string[], separator: string): string {
  spend(pieces.length);
  spendOnText(pieces.reduce((length, piece) => length + piece.length + separator.length, 0));
  return pieces.join(separator);
}

/** Replaces the first `count` occurrences, or all if it is negative. */
export function replace(text: string, old: string, replacement: string, count = -1): string {
  spendOnSearch(text, old);
  spend(text.length / 4);
  const pieces = old ? text.split(old) : ['', ...characters(text), ''];
  if (count < 0 || count >= pieces.length - 1) return join(pieces, replacement);
  return join([...pieces.slice(0, count), pieces.slice(count).join(old)], replacement);
}

export function repeat(text: string, count: number): string {
  if (count < 0) throw new Fault(`cannot repeat a string ${count} times`);
  spendOnText(text.length * count);
  return text.repeat(count);
}

/** Letter by letter, as in Go, so that `ß` stays one letter. */
export function upper(text: string): string {
  return text.replaceAll(/[^ß]+/g, (run) => {
    spend(4);
    return run.toUpperCase();
  });
}
