import { descend, spend, spendOnText } from '../budget.ts';
import { type Datum, sortedEntries } from '../data/datum.ts';

/** A value as Go's `%v` shows it. */
export function display(value: Datum, depth = 0): string {
  spend(2);
  const deeper = descend(depth);
  if (value === null) return '<nil>';
  if (typeof value === 'number') return displayFloat(value);
  if (Array.isArray(value)) return `[${value.map((item) => display(item, deeper)).join(' ')}]`;
  if (value instanceof Map) {
    const entries = sortedEntries(value).map(([key, item]) => `${display(key)}:${display(item, deeper)}`);
    return `map[${entries.join(' ')}]`;
  }
  const text = value.toString();
  spendOnText(text.length);
  return text;
}

/** The shortest digits that read back the same, with an exponent below 1e-4 and from 1e6 up. */
export function displayFloat(value: number): string {
  if (Number.isNaN(value)) return 'NaN';
  if (!Number.isFinite(value)) return value > 0 ? '+Inf' : '-Inf';
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  const size = Math.abs(value);
  return size < 1e-4 || size >= 1e6 ? padExponent(value.toExponential()) : String(value);
}

export function padExponent(text: string): string {
  return text.replace(/e([-+])(\d)$/, 'e$10$2');
}
