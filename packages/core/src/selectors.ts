import { own } from './json.ts';
import type { LabelSelector } from './kubernetes.ts';

export type SelectorOperator = '=' | '!=' | 'in' | 'notin' | 'exists' | '!' | '>' | '<';

export interface SelectorTerm {
  key: string;
  operator: SelectorOperator;
  values: string[];
}

export interface FieldTerm {
  field: string;
  negated: boolean;
  value: string;
}

/** The value under a key, or undefined where there is none. */
export type LookUp = (key: string) => string | undefined;

export class SelectorError extends Error {
  override readonly name = 'SelectorError';
  constructor(text: string, reason: string) {
    super(`invalid selector ${JSON.stringify(text.slice(0, 200))}: ${reason}`);
  }
}

const namePattern = /^[A-Za-z0-9](?:[\w.-]{0,61}[A-Za-z0-9])?$/;
const prefixPattern = /^[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?$/;
const nameRule = 'at most 63 letters, digits, "-", "_" or ".", with a letter or digit at each end';
const wholeNumber = /^[+-]?\d{1,19}$/;

export function isLabelValue(text: string): boolean {
  return text === '' || namePattern.test(text);
}

export function isLabelKey(text: string): boolean {
  const slash = text.indexOf('/');
  return namePattern.test(text.slice(slash + 1)) && (slash < 0 || prefixPattern.test(text.slice(0, slash)));
}

/** Reads what `kubectl -l` takes. An empty text has no terms, and so matches everything. Throws `SelectorError`. */
export function parseLabelSelector(text: string): SelectorTerm[] {
  return new LabelSelectorParser(text).parse();
}

class LabelSelectorParser {
  readonly #text: string;
  readonly #tokens: string[];
  #position = 0;

  constructor(text: string) {
    this.#text = text;
    this.#tokens = text.match(/[=!]=|[=!<>(),]|[^\s=!<>(),]+/g) ?? [];
  }

  parse(): SelectorTerm[] {
    if (this.#tokens.length === 0) return [];
    const terms = [this.#term()];
    while (this.#take(',')) terms.push(this.#term());
    if (this.#position < this.#tokens.length) this.#expected('"," or the end');
    return terms;
  }

  #term(): SelectorTerm {
    if (this.#take('!')) return { key: this.#key(), operator: '!', values: [] };
    const key = this.#key();
    if ((this.#tokens[this.#position] ?? ',') === ',') return { key, operator: 'exists', values: [] };
    if (this.#take('=') || this.#take('==')) return { key, operator: '=', values: [this.#value()] };
    if (this.#take('!=')) return { key, operator: '!=', values: [this.#value()] };
    if (this.#take('in')) return { key, operator: 'in', values: this.#valueSet() };
    if (this.#take('notin')) return { key, operator: 'notin', values: this.#valueSet() };
    if (this.#take('>')) return { key, operator: '>', values: [this.#number()] };
    if (this.#take('<')) return { key, operator: '<', values: [this.#number()] };
    return this.#expected('one of =, ==, !=, in, notin, > and <');
  }

  #key(): string {
    const key = this.#word() ?? this.#expected('a key');
    return isLabelKey(key) ? key : this.#fail(`the key "${key}" must be ${nameRule}`);
  }

  #value(): string {
    const value = this.#word() ?? '';
    return isLabelValue(value) ? value : this.#fail(`the value ${JSON.stringify(value)} must be ${nameRule}`);
  }

  #number(): string {
    if (!wholeNumber.test(this.#tokens[this.#position] ?? '')) this.#expected('a whole number');
    return this.#value();
  }

  #valueSet(): string[] {
    if (!this.#take('(')) this.#expected('"("');
    const values = [this.#value()];
    while (this.#take(',')) values.push(this.#value());
    if (!this.#take(')')) this.#expected('"," or ")"');
    return values;
  }

  #word(): string | undefined {
    const token = this.#tokens[this.#position];
    if (token === undefined || /^[=!<>(),]/.test(token)) return undefined;
    this.#position++;
    return token;
  }

  #take(token: string): boolean {
    const found = this.#tokens[this.#position] === token;
    if (found) this.#position++;
    return found;
  }

  #expected(what: string): never {
    const found = this.#tokens[this.#position];
    return this.#fail(`expected ${what}, but found ${found === undefined ? 'the end' : `"${found}"`}`);
  }

  #fail(reason: string): never {
    throw new SelectorError(this.#text, reason);
  }
}

/** A missing key satisfies `!`, `!=` and `notin`, and nothing else. */
export function matchesTerm({ key, operator, values }: SelectorTerm, lookUp: LookUp): boolean {
  const value = lookUp(key);
  if (value === undefined) return operator === '!' || operator === '!=' || operator === 'notin';
  switch (operator) {
    case 'exists':
      return true;
    case '!':
      return false;
    case '=':
    case 'in':
      return values.includes(value);
    case '!=':
    case 'notin':
      return !values.includes(value);
    case '>':
      return wholeNumber.test(value) && values.every((bound) => BigInt(value) > BigInt(bound));
    case '<':
      return wholeNumber.test(value) && values.every((bound) => BigInt(value) < BigInt(bound));
  }
}

export function matchesTerms(terms: readonly SelectorTerm[], lookUp: LookUp): boolean {
  return terms.every((term) => matchesTerm(term, lookUp));
}

export function formatTerm({ key, operator, values }: SelectorTerm): string {
  if (operator === 'exists') return key;
  if (operator === '!') return `!${key}`;
  return operator === 'in' || operator === 'notin'
    ? `${key} ${operator} (${values.join(',')})`
    : `${key}${operator}${values.join('')}`;
}

const structuredOperators: Record<string, SelectorOperator> = {
  In: 'in',
  NotIn: 'notin',
  Exists: 'exists',
  DoesNotExist: '!',
};

/** The terms of a selector in its structured form. Throws `SelectorError` for an unknown operator. */
export function labelSelectorTerms({ matchLabels = {}, matchExpressions = [] }: LabelSelector): SelectorTerm[] {
  const equalities = Object.entries(matchLabels).map(([key, value]): SelectorTerm => ({
    key,
    operator: '=',
    values: [value],
  }));
  const expressions = matchExpressions.map(({ key, operator: name, values = [] }) => {
    const operator = own(structuredOperators, name);
    if (!operator) throw new SelectorError(`${key} ${name}`, 'the operator must be In, NotIn, Exists or DoesNotExist');
    return { key, operator, values };
  });
  return [...equalities, ...expressions];
}

/** An absent or empty selector matches everything. */
export function matchesLabelSelector(
  selector: LabelSelector | undefined,
  labels: Readonly<Record<string, string>> | undefined,
): boolean {
  return matchesTerms(labelSelectorTerms(selector ?? {}), (key) => own(labels, key));
}

/** Reads what `kubectl --field-selector` takes; `\` escapes `,`, `=` and itself. Throws `SelectorError`. */
export function parseFieldSelector(text: string): FieldTerm[] {
  const terms = text.match(/(?:\\.?|[^\\,])+/gs) ?? [];
  return terms.map((term) => {
    const operator = /[=!]?=/.exec(term);
    const field = term.slice(0, operator?.index).trim();
    if (!operator || !field) throw new SelectorError(text, `"${term}" must be FIELD=VALUE or FIELD!=VALUE`);
    const value = term
      .slice(operator.index + operator[0].length)
      .replaceAll(/\\([\\,=])|[\\=]/g, (found, escaped?: string) => {
        if (escaped === undefined) throw new SelectorError(text, `write "${found}" in a value as "\\${found}"`);
        return escaped;
      });
    return { field, negated: operator[0] === '!=', value };
  });
}
