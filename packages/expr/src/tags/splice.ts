import { spend } from '../budget.ts';
import { quote } from '../go/quote.ts';
import type { SimpleTag } from './scan.ts';

/** `JSON.parse` records a stack trace when it fails, so most text is turned down before it is tried. */
const THROW_COST = 500;

/**
 * Builds the source of an expression that has simple tags in it. Their values go in as data, never as code: inside
 * quotes as part of the string, after a dot as a key, elsewhere as a JSON literal or else a string.
 * A tag without a value stays as written.
 */
export function spliceExpression(
  body: readonly (string | SimpleTag)[],
  valueOf: (tag: SimpleTag) => string | undefined,
): string {
  let source = '';
  let openQuote: string | undefined;
  let afterDot = false;
  for (const part of body) {
    if (typeof part === 'string') {
      source += part;
      openQuote = body.length > 1 ? quoteOpenAfter(part, openQuote) : undefined;
      afterDot = part.endsWith('.');
      continue;
    }
    const value = valueOf(part);
    if (value === undefined) source += part.raw;
    else if (openQuote === '`') source += value.replaceAll('`', '``');
    else if (openQuote) source += quote(value).slice(1, -1).replaceAll("'", "\\'");
    else source += (afterDot && /^\w+$/.test(value)) || isJson(value) ? value : quote(value);
  }
  return source;
}

function quoteOpenAfter(code: string, openBefore: string | undefined): string | undefined {
  let open = openBefore;
  for (let index = 0; index < code.length; index++) {
    const char = code.charAt(index);
    if (char === open) open = undefined;
    else if (open === undefined && `"'\``.includes(char)) open = char;
    else if (char === '\\' && open !== '`') index++;
  }
  return open;
}

function isJson(text: string): boolean {
  if (!/^\s*[-\d"[{tf]/.test(text)) return false;
  try {
    return JSON.parse(text) !== null;
  } catch {
    spend(THROW_COST);
    return false;
  }
}
