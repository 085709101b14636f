import { spend } from '../budget.ts';
import { Fault } from '../errors.ts';

const NAMED_ESCAPES = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\\': '\\', '"': '"' };
const CHARACTER_OF = new Map([...Object.entries(NAMED_ESCAPES), ["'", "'"], ['`', '`'], ['?', '?']]);
const LETTER_OF = new Map(Object.entries(NAMED_ESCAPES).map(([letter, char]) => [char, letter]));

const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|u\{[\da-fA-F]{1,6}\}|U[\da-fA-F]{8}|[0-3][0-7]{2}|[^])/g;

/** Resolves Go's backslash escapes in what stood between a string's quotes. */
export function unescape(body: string): string {
  return body.replace(ESCAPE, (escape, code: string) => {
    const named = CHARACTER_OF.get(code);
    if (named !== undefined) return named;
    const point = /^\d{3}/.test(code) ? parseInt(code, 8) : parseInt(code.replace(/^.\{?/, ''), 16);
    if (point <= 0x10ffff) return String.fromCodePoint(point);
    throw new Fault(`invalid escape ${escape}; write a backslash as \\\\`);
  });
}

/** A string in double quotes, as Go's `%q` writes it. */
export function quote(text: string): string {
  const body = text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (char) => {
    spend(4);
    const letter = LETTER_OF.get(char);
    if (letter) return `\\${letter}`;
    const point = char.codePointAt(0) ?? 0;
    const hex = (width: number): string => point.toString(16).padStart(width, '0');
    if (point < 0x80) return `\\x${hex(2)}`;
    return point < 0x10000 ? `\\u${hex(4)}` : `\\U${hex(8)}`;
  });
  return `"${body}"`;
}
