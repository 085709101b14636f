import { Cursor } from '../cursor.ts';
import type { Datum } from '../data/datum.ts';
import { ExpressionError, Fault, located } from '../errors.ts';
import { unescape } from '../go/quote.ts';

export type Token = { readonly at: number; readonly text: string } & (
  | { kind: 'literal'; value: Datum }
  | { kind: 'word' | 'symbol' | 'end' }
);

const MAX_TOKENS = 50_000;
const MAX_INT = 2n ** 63n - 1n;

const BLANK = /\s+|\/\/.*|\/\*[^]*?\*\//y;
const NUMBER =
  /0[xX][\da-fA-F_]+|0[oO][0-7_]+|0[bB][01_]+|(?:\d[\d_]*(?:\.(?!\.)[\d_]*)?|\.\d[\d_]*)(?:[eE][-+]?\d+)?/y;
const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/uy;
const QUOTED = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'/y;
const RAW = /(?:`[^`]*`)+/y;
const SYMBOL = /#[a-z]*|\?\.(?!\d)|\?\?|\.\.|\*\*|&&|\|\||::|[=!<>]=?|[-+*/%^?:;,.|()[\]{}]/y;

function readToken(cursor: Cursor): Token {
  const at = cursor.offset;
  let text: string | undefined;
  if ((text = cursor.match(NUMBER))) return { kind: 'literal', at, text, value: numberOf(text) };
  if ((text = cursor.match(WORD))) return { kind: 'word', at, text };
  if ((text = cursor.match(QUOTED))) return { kind: 'literal', at, text, value: unescape(text.slice(1, -1)) };
  if ((text = cursor.match(RAW))) return { kind: 'literal', at, text, value: text.slice(1, -1).replaceAll('``', '`') };
  if (cursor.sees('/*')) throw cursor.error('this comment is never closed');
  if ((text = cursor.match(SYMBOL))) return { kind: 'symbol', at, text };
  throw /["'`]/.test(cursor.source.charAt(at))
    ? cursor.error('this string is never closed')
    : cursor.unexpected('a value or an operator');
}

function numberOf(text: string): bigint | number {
  const digits = text.replaceAll('_', '');
  const value = Number(digits);
  if (!Number.isFinite(value)) throw new Fault('invalid number');
  if (!/^0x/i.test(digits) && /[.e]/i.test(digits)) return value;
  if (BigInt(digits) > MAX_INT) throw new Fault('the integer does not fit in 64 bits');
  return BigInt(digits);
}

/** The tokens of an expression, read from left to right. */
export class Tokens {
  readonly #source: string;
  readonly #tokens: Token[] = [];
  #index = 0;

  constructor(source: string) {
    this.#source = source;
    const cursor = new Cursor(source);
    while (!cursor.atEnd) {
      if (cursor.match(BLANK)) continue;
      if (this.#tokens.length >= MAX_TOKENS) throw cursor.error(`the expression has more than ${MAX_TOKENS} parts`);
      const at = cursor.offset;
      try {
        this.#tokens.push(readToken(cursor));
      } catch (error) {
        throw located(error, source, at);
      }
    }
  }

  peek(ahead = 0): Token {
    return this.#tokens[this.#index + ahead] ?? { kind: 'end', at: this.#source.length, text: '' };
  }

  next(): Token {
    const token = this.peek();
    this.#index++;
    return token;
  }

  sees(text: string): boolean {
    return this.peek().text === text;
  }

  take(text: string): boolean {
    if (!this.sees(text)) return false;
    this.#index++;
    return true;
  }

  expect(text: string): void {
    if (!this.take(text)) throw this.unexpected(`"${text}"`);
  }

  word(): string {
    if (this.peek().kind !== 'word') throw this.unexpected('a name');
    return this.next().text;
  }

  unexpected(wanted: string): ExpressionError {
    const { kind, text } = this.peek();
    return this.error(`expected ${wanted} but found ${kind === 'end' ? 'the end' : `"${text.slice(0, 40)}"`}`);
  }

  error(reason: string, at = this.peek().at): ExpressionError {
    return new ExpressionError(reason, this.#source, at);
  }
}
