import { limits } from '../budget.ts';
import { cached } from '../cache.ts';
import { PREDICATE_FUNCTIONS } from '../functions/predicates.ts';
import { BINARY, NEGATABLE, ORDERING, RIGHT_ASSOCIATIVE, SYNONYMS, UNARY } from './precedence.ts';
import type { Node } from './syntax.ts';
import { Tokens } from './tokens.ts';

const CONSTANTS = new Map(Object.entries({ true: true, false: false, nil: null }));
const POINTERS = new Set(['#', '#index', '#acc']);

export const parseExpression = cached((source): Node => new Parser(source).parse());

class Parser {
  readonly #tokens: Tokens;
  readonly #locals: string[] = [];
  #depth = 0;

  constructor(source: string) {
    this.#tokens = new Tokens(source);
  }

  parse(): Node {
    const node = this.#sequence();
    if (this.#tokens.peek().kind !== 'end') throw this.#tokens.unexpected('an operator');
    return node;
  }

  #sequence(): Node {
    const first = this.#expression();
    const items = [first];
    while (this.#tokens.take(';') && this.#tokens.peek().kind !== 'end') items.push(this.#expression());
    return items.length === 1 ? first : { kind: 'sequence', at: first.at, items };
  }

  #expression(): Node {
    const outerDepth = this.#deepen();
    const node = this.#tokens.sees('let') ? this.#let() : this.#ternary(this.#binary(0));
    this.#depth = outerDepth;
    return node;
  }

  /** Counts chains such as `a + b + c` too, because the interpreter recurses on them. */
  #deepen(): number {
    if (this.#depth >= limits.depth) throw this.#tokens.error(`nested more than ${limits.depth} levels deep`);
    return this.#depth++;
  }

  #let(): Node {
    const { at } = this.#tokens.next();
    const name = this.#tokens.word();
    this.#tokens.expect('=');
    const value = this.#expression();
    this.#tokens.expect(';');
    return { kind: 'let', at, name, value, body: this.#binding(name, () => this.#sequence()) };
  }

  #binding(name: string, parse: () => Node): Node {
    this.#locals.push(name);
    const node = parse();
    this.#locals.pop();
    return node;
  }

  #if(at: number): Node {
    const test = this.#expression();
    const whenTrue = this.#block();
    this.#tokens.expect('else');
    const whenFalse = this.#tokens.sees('if') ? this.#operand() : this.#block();
    return { kind: 'conditional', at, test, whenTrue, whenFalse };
  }

  #block(): Node {
    this.#tokens.expect('{');
    const body = this.#sequence();
    this.#tokens.expect('}');
    return body;
  }

  #ternary(test: Node): Node {
    const { at } = this.#tokens.peek();
    if (!this.#tokens.take('?')) return test;
    const whenTrue = this.#tokens.sees(':') ? test : this.#expression();
    this.#tokens.expect(':');
    return { kind: 'conditional', at, test, whenTrue, whenFalse: this.#expression() };
  }

  #binary(minimum: number): Node {
    const tokens = this.#tokens;
    const outerDepth = this.#depth;
    let left = this.#operand();
    let previous: { operator: string; right: Node } | undefined;
    for (;;) {
      const negated = tokens.sees('not') && NEGATABLE.has(tokens.peek(1).text);
      const { at, text } = tokens.peek(negated ? 1 : 0);
      const precedence = BINARY.get(text);
      if (precedence === undefined || precedence < minimum) break;
      this.#deepen();
      if (negated) tokens.next();
      tokens.next();
      if (text === '|') {
        left = this.#call(tokens.peek().at, tokens.word(), [left]);
        previous = undefined;
        continue;
      }
      if (previous?.operator === '??' && text !== '??') {
        throw tokens.error(`${text} cannot follow ?? directly; put one of them in parentheses`, at);
      }
      const operator = SYNONYMS.get(text) ?? text;
      const right = this.#binary(RIGHT_ASSOCIATIVE.has(text) ? precedence : precedence + 1);
      if (previous && ORDERING.has(previous.operator) && ORDERING.has(operator)) {
        const link: Node = { kind: 'binary', at, operator, left: previous.right, right };
        left = { kind: 'binary', at, operator: '&&', left, right: link };
      } else {
        left = { kind: 'binary', at, operator, left, right };
      }
      if (negated) left = { kind: 'unary', at, operator: '!', operand: left };
      previous = { operator, right };
    }
    this.#depth = outerDepth;
    return left;
  }

  #operand(): Node {
    const { at, text } = this.#tokens.peek();
    const precedence = UNARY.get(text);
    if (precedence === undefined && text !== 'if') return this.#postfix(this.#primary());
    this.#deepen();
    this.#tokens.next();
    if (precedence === undefined) return this.#if(at);
    return { kind: 'unary', at, operator: SYNONYMS.get(text) ?? text, operand: this.#binary(precedence) };
  }

  #primary(): Node {
    const tokens = this.#tokens;
    const token = tokens.peek();
    const { at, text } = token;
    if (token.kind === 'literal') return { kind: 'literal', at: tokens.next().at, value: token.value };
    if (token.kind === 'word' && !BINARY.has(text)) return this.#named(at, tokens.word());
    if (tokens.take('::')) return this.#call(at, tokens.word(), []);
    if (tokens.take('[')) return { kind: 'list', at, items: this.#listOf(']', () => this.#expression()) };
    if (tokens.take('{')) return { kind: 'map', at, entries: this.#listOf('}', () => this.#entry()) };
    if (tokens.take('(')) {
      const inner = this.#sequence();
      tokens.expect(')');
      return inner;
    }
    if (text === '.' && this.#locals.includes('#')) return { kind: 'local', at, name: '#' };
    if (!POINTERS.has(text)) throw tokens.unexpected('a value');
    if (!this.#locals.includes('#'))
      throw tokens.error(`${text} has a meaning only in a predicate, as in map(list, # + 1)`);
    return { kind: 'local', at, name: tokens.next().text };
  }

  #named(at: number, name: string): Node {
    const constant = CONSTANTS.get(name);
    if (constant !== undefined) return { kind: 'literal', at, value: constant };
    if (this.#locals.includes(name)) return { kind: 'local', at, name };
    if (this.#tokens.sees('(') || name === 'sprig') return this.#call(at, name, []);
    return { kind: 'variable', at, name };
  }

  #call(at: number, word: string, args: Node[]): Node {
    const name = word === 'sprig' ? `sprig.${this.#sprigName()}` : word;
    const predicateAt = PREDICATE_FUNCTIONS.has(name) ? 1 : -1;
    this.#tokens.expect('(');
    this.#listOf(')', () => args.push(args.length === predicateAt ? this.#predicate() : this.#expression()));
    return { kind: 'call', at, name, args };
  }

  #sprigName(): string {
    if (this.#tokens.take('.')) return this.#tokens.word();
    this.#tokens.expect('[');
    const token = this.#tokens.next();
    this.#tokens.expect(']');
    return token.kind === 'literal' && typeof token.value === 'string' ? token.value : token.text;
  }

  #predicate(): Node {
    const isMap = this.#tokens.peek(2).text === ':';
    return this.#binding('#', () => (this.#tokens.sees('{') && !isMap ? this.#block() : this.#expression()));
  }

  #entry(): [Node, Node] {
    const { at, kind } = this.#tokens.peek();
    const key: Node = kind === 'word' ? { kind: 'literal', at, value: this.#tokens.word() } : this.#primary();
    this.#tokens.expect(':');
    return [key, this.#expression()];
  }

  #listOf<T>(close: string, parseItem: () => T): T[] {
    const items: T[] = [];
    while (!this.#tokens.take(close)) {
      items.push(parseItem());
      if (!this.#tokens.take(',') && !this.#tokens.sees(close)) throw this.#tokens.unexpected(`"," or "${close}"`);
    }
    return items;
  }

  #postfix(primary: Node): Node {
    const tokens = this.#tokens;
    let target = primary;
    let chained = false;
    for (;;) {
      const optional = tokens.take('?.');
      chained ||= optional;
      if (tokens.take('[')) target = this.#subscript(target, optional);
      else if (optional || tokens.take('.')) target = this.#member(target, optional);
      else return chained ? { kind: 'chain', at: target.at, body: target } : target;
      this.#deepen();
    }
  }

  #member(target: Node, optional: boolean): Node {
    const { at } = this.#tokens.peek();
    const name = this.#tokens.word();
    if (!this.#tokens.take('('))
      return { kind: 'member', at, target, key: { kind: 'literal', at, value: name }, optional };
    return { kind: 'method', at, target, name, args: this.#listOf(')', () => this.#expression()), optional };
  }

  #subscript(target: Node, optional: boolean): Node {
    const tokens = this.#tokens;
    const { at } = tokens.peek();
    const from = tokens.sees(':') ? undefined : this.#expression();
    if (from && tokens.take(']')) return { kind: 'member', at, target, key: from, optional };
    if (!tokens.take(':')) throw tokens.unexpected('"]"');
    const to = tokens.sees(']') ? undefined : this.#expression();
    tokens.expect(']');
    return { kind: 'slice', at, target, from, to };
  }
}
