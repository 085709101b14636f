import { limits } from './budget.ts';
import { ExpressionError } from './errors.ts';

/** Parsing is not metered, so this bounds its time and the size of its result. */
const MAX_PARTS = 200_000;
const SPACE = /\s*/y;

/** A place in a source, for the small parsers that need no separate lexer. Patterns must be sticky. */
export class Cursor {
  readonly source: string;
  offset: number;
  #depth = 0;
  #parts = 0;

  constructor(source: string, offset = 0) {
    this.source = source;
    this.offset = offset;
  }

  get atEnd(): boolean {
    return this.offset >= this.source.length;
  }

  skipSpace(): this {
    this.match(SPACE);
    return this;
  }

  sees(text: string): boolean {
    return this.source.startsWith(text, this.offset);
  }

  take(text: string): boolean {
    if (!this.sees(text)) return false;
    this.#advance(text.length);
    return true;
  }

  expect(text: string): void {
    if (!this.skipSpace().take(text)) throw this.unexpected(`"${text}"`);
  }

  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    const text = pattern.exec(this.source)?.[0];
    if (text) this.#advance(text.length);
    return text;
  }

  nested<T>(parse: () => T): T {
    if (++this.#depth > limits.depth) throw this.error(`nested more than ${limits.depth} levels deep`);
    const parsed = parse();
    this.#depth--;
    return parsed;
  }

  unexpected(wanted: string): ExpressionError {
    const found = this.atEnd ? 'the end' : `"${String.fromCodePoint(this.source.codePointAt(this.offset) ?? 0)}"`;
    return this.error(`expected ${wanted} but found ${found}`);
  }

  error(reason: string, offset = this.offset): ExpressionError {
    return new ExpressionError(reason, this.source, offset);
  }

  #advance(length: number): void {
    if (++this.#parts > MAX_PARTS) throw this.error(`the text has more than ${MAX_PARTS} parts`);
    this.offset += length;
  }
}
