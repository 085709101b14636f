import { descend, spend, spendOnText } from '../budget.ts';
import { Fault } from '../errors.ts';
import { type Datum, Opaque, sortedEntries } from './datum.ts';

const REVIVAL_COST = 15;

export interface JsonStyle {
  readonly indent?: string;
  /** Leave `<`, `>` and `&` as they are; Go escapes them unless told. */
  readonly rawHtml?: boolean;
}

/** JSON as Go writes it, with sorted keys. */
export function writeJson(root: Datum, { indent = '', rawHtml = false }: JsonStyle = {}): string {
  const escaped = rawHtml ? /[\u2028\u2029]/g : /[<>&\u2028\u2029]/g;

  function quote(text: string): string {
    spend(2);
    spendOnText(text.length);
    return JSON.stringify(text).replace(escaped, (char) => {
      spend(4);
      return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
    });
  }

  function enclose(open: string, items: string[], close: string, depth: number): string {
    if (!indent || items.length === 0) return open + items.join(',') + close;
    const margin = `\n${indent.repeat(depth)}`;
    spendOnText(items.length * margin.length);
    return open + margin + indent + items.join(`,${margin}${indent}`) + margin + close;
  }

  function write(value: Datum, depth: number): string {
    const deeper = descend(depth);
    if (value instanceof Opaque) return write(value.toScalar(), depth);
    if (typeof value === 'string') return quote(value);
    if (Array.isArray(value)) {
      const items = value.map((item) => write(item, deeper));
      return enclose('[', items, ']', depth);
    }
    if (value instanceof Map) {
      const colon = indent ? ': ' : ':';
      const items = sortedEntries(value).map(([key, item]) => quote(key) + colon + write(item, deeper));
      return enclose('{', items, '}', depth);
    }
    if (typeof value === 'number' && !Number.isFinite(value)) throw new Fault(`${value} cannot be written as JSON`);
    return String(value);
  }

  return write(root, 0);
}

/** Numbers become floats, as in Go, except integers that a float cannot hold. */
export function readJson(text: string): Datum {
  spendOnText(text.length);
  spend(text.length / 4);
  try {
    return JSON.parse(text, revive) as Datum;
  } catch (error) {
    throw error instanceof SyntaxError ? new Fault(`invalid JSON: ${error.message}`) : error;
  }
}

function revive(_key: string, value: unknown, context?: { source?: string }): unknown {
  spend(REVIVAL_COST);
  if (typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d{1,100}$/.test(context?.source ?? '')) {
    return BigInt(context?.source ?? '');
  }
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? new Map(Object.entries(value)) : value;
}
