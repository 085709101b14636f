import { metered, spendOnText } from '../budget.ts';
import type { Datum } from '../data/datum.ts';
import { datumToText, toText, type Value, type ValueMap } from '../data/value.ts';
import { ExpressionError, Fault, located, UnresolvedTagError } from '../errors.ts';
import { evaluateAs } from '../lang/evaluate.ts';
import { expressionReferences } from '../lang/inspect.ts';
import { type Environment, hasNamesUnder, type Variables } from '../variables.ts';
import { type CompoundTag, type Part, scan, type SimpleTag } from './scan.ts';
import { spliceExpression } from './splice.ts';

export interface SubstituteOptions {
  /** Whether an unknown variable will be known later. A tag that mentions such a variable stays as it is. */
  readonly keep?: (name: string) => boolean;
  /** Text to put for a plain tag in place of its variable. It is not asked for a tag inside another. */
  readonly replace?: (name: string) => string | undefined;
}

const RESERVED = /^(?:item|steps|tasks|inputs|outputs|pod|workflow)\./;

/** Whether a name is the workflow's own, so that it must resolve. Other tags may be meant for some other tool. */
export function isReservedName(name: string): boolean {
  return RESERVED.test(name);
}

/** Replaces the tags in a text, in one pass: what a tag puts in is never read again. Throws `ExpressionError`. */
export function substitute(text: string, env: Environment, options: SubstituteOptions = {}): string {
  if (!text.includes('{{')) return text;
  const substitution = new Substitution(text, env, options);
  try {
    return metered(env.budget, () => {
      const pieces = scan(text).map((part) => substitution.render(part));
      spendOnText(pieces.reduce((length, piece) => length + piece.length, 0));
      return pieces.join('');
    });
  } catch (error) {
    throw located(error, text, 0);
  }
}

class Substitution {
  readonly #text: string;
  readonly #env: Environment;
  readonly #keep: SubstituteOptions['keep'];
  readonly #replace: SubstituteOptions['replace'];

  constructor(text: string, env: Environment, { keep, replace }: SubstituteOptions) {
    this.#replace = replace;
    this.#text = text;
    this.#env = env;
    this.#keep = keep;
  }

  render(part: Part): string {
    if (typeof part === 'string') return part;
    if (part.kind === 'simple') return this.#replace?.(part.name) ?? this.#variable(part) ?? part.raw;
    const inner = new Map(
      part.body.filter((piece) => typeof piece !== 'string').map((tag) => [tag, this.#variable(tag)]),
    );
    if (inner.keys().some((tag) => inner.get(tag) === undefined && this.#keep?.(tag.name))) return part.raw;
    spendOnText(inner.values().reduce((length, value) => length + (value?.length ?? 0), 0));
    if (part.kind === 'expression') {
      const source = spliceExpression(part.body, (tag) => inner.get(tag));
      return this.#expression(source, part) ?? part.raw;
    }
    const name = part.body
      .map((piece) => (typeof piece === 'string' ? piece : (inner.get(piece) ?? piece.raw)))
      .join('');
    return this.#variable({ name: name.trim(), offset: part.offset }) ?? `{{${name}}}`;
  }

  #variable({ name, offset }: Pick<SimpleTag, 'name' | 'offset'>): string | undefined {
    const value = lookUp(this.#env.variables, name);
    if (value === null) {
      const reason = `{{${name}}} is an absent optional: it has no value, because its step did not run; give the output or the input a default`;
      throw new ExpressionError(reason, this.#text, offset, name);
    }
    if (value !== undefined) return toText(value);
    if (isReservedName(name) && !this.#keep?.(name)) throw new UnresolvedTagError(name, this.#text, offset);
    return undefined;
  }

  #expression(source: string, tag: CompoundTag): string | undefined {
    const { variables } = this.#env;
    const unknown = (): string[] =>
      expressionReferences(source)
        .map(({ name }) => name)
        .filter((name) => !isKnown(variables, name));
    if (this.#keep && unknown().some((name) => this.#keep?.(name))) return undefined;

    const finish = (result: Datum): string => {
      if (result !== null) return datumToText(result);
      throw new Fault('the expression gives nil; choose a fallback with ??', unknown().find(isReservedName));
    };
    try {
      return evaluateAs(finish, source, this.#env);
    } catch (error) {
      const missing = error instanceof ExpressionError ? error.variable : undefined;
      if (missing === undefined) throw error;
      const name = unknown().find((candidate) => `${candidate}.`.startsWith(`${missing}.`)) ?? missing;
      if (isReservedName(name)) throw new UnresolvedTagError(name, this.#text, tag.offset);
      return undefined;
    }
  }
}

/** `item.key` reaches the top level of an item that is a map. */
function lookUp(variables: Variables, name: string): Value | undefined {
  const value = variables.get(name);
  if (value !== undefined || !name.startsWith('item.')) return value;
  const item = variables.get('item');
  const key = name.slice('item.'.length);
  if (typeof item !== 'object' || item === null || Array.isArray(item) || !Object.hasOwn(item, key)) return undefined;
  return (item as ValueMap)[key] ?? 'null';
}

/** Whether a path in an expression names a variable, a map of variables, or a place inside a variable's value. */
function isKnown(variables: Variables, path: string): boolean {
  if (path === '' || variables.get(path) !== undefined || hasNamesUnder(variables, `${path}.`)) return true;
  for (let dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
    if (typeof variables.get(path.slice(0, dot)) === 'object') return true;
  }
  return false;
}
