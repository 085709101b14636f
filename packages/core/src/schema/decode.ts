import { kubernetesSchemas } from '../generated/kubernetes-schemas.ts';
import { isBigNumber, isRecord } from '../json.ts';
import { limits } from '../limits.ts';
import { didYouMean, isMisspelling, type Path, type Problem } from '../problems.ts';
import type { Schema } from './builder.ts';
import { describeValue, isInteger } from './formats.ts';
import { templateSchema } from './templates.ts';

const definitions: Record<string, Schema> = { ...kubernetesSchemas, Template: templateSchema };

export function dereference(schema: Schema): Schema {
  return schema.$ref === undefined ? schema : (definitions[schema.$ref] ?? {});
}

export interface Decoded<T> {
  /** The input less nulls and all that has a problem. It may lack required fields unless `problems` is empty. */
  value: T;
  problems: Problem[];
  /** The unknown fields that are kept in `value`, since a newer Kubernetes may have them. */
  warnings: Problem[];
}

/**
 * Checks untrusted data against a schema. It reads all that has one meaning, so a number or boolean given for a string
 * becomes one, and it looks at no `format`. `decodeSubmitted` is for objects that are yet to be stored.
 */
export function decode<T>(schema: Schema<T>, input: unknown, path: Path = []): Decoded<T> {
  const decoder = new Decoder([...path]);
  const value = decoder.read(schema, input);
  return { value: value as T, problems: decoder.problems, warnings: decoder.warnings };
}

class Decoder {
  readonly problems: Problem[] = [];
  readonly warnings: Problem[] = [];
  readonly #path: (string | number)[];

  constructor(path: (string | number)[]) {
    this.#path = path;
  }

  read(reference: Schema, input: unknown): unknown {
    const schema = dereference(reference);
    if (this.#path.length > limits.documentDepth) {
      return this.#report(`is nested deeper than ${limits.documentDepth} levels. Use named templates.`);
    }
    if (schema['x-kubernetes-int-or-string']) {
      if (isBigNumber(input)) return input.rawJSON;
      if (typeof input === 'number') return isInteger('int32', input) ? input : String(input);
      return typeof input === 'string' ? input : this.#mismatch('a number or a string', input);
    }
    switch (schema.type) {
      case undefined:
        return input;
      case 'string':
        if (isBigNumber(input)) return input.rawJSON;
        // Argo reads any list or map as an empty parameter. Only where that loses nothing do we.
        if (schema.format === 'any-string' && Array.isArray(input) && input.length === 0) return '';
        return typeof input === 'object'
          ? this.#mismatch('a string', input)
          : String(input as string | number | boolean);
      case 'integer':
        return Number.isSafeInteger(input) ? input : this.#mismatch('a whole number', input);
      case 'number':
        return typeof input === 'number' ? input : this.#mismatch('a number', input);
      case 'boolean':
        return typeof input === 'boolean' ? input : this.#mismatch('true or false', input);
      case 'array':
        return Array.isArray(input) ? this.#readList(schema.items ?? {}, input) : this.#mismatch('a list', input);
      case 'object':
        return isRecord(input) ? this.#readObject(schema, input) : this.#mismatch('a map', input);
    }
  }

  #readList(items: Schema, input: unknown[]): unknown[] {
    return input
      .map((item, index) => this.#at(index, () => this.read(items, item ?? zeroOf(items))))
      .filter((item) => item !== undefined);
  }

  #readObject(schema: Schema, input: Record<string, unknown>): Record<string, unknown> {
    const { properties = {}, additionalProperties, required = [] } = schema;
    const entries: [string, unknown][] = [];
    for (const [key, given] of Object.entries(input)) {
      const field = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
      if (given == null && (!field || field !== additionalProperties)) continue;
      const value = this.#at(key, () =>
        field ? this.read(field, given ?? zeroOf(field)) : this.#readUnknown(schema, key, given),
      );
      if (value !== undefined) entries.push([key, value]);
    }
    for (const key of required) {
      if (input[key] == null) this.#at(key, () => this.#report('is required'));
    }
    return Object.fromEntries(entries);
  }

  #readUnknown({ properties = {}, isOpen }: Schema, key: string, input: unknown): unknown {
    const known = Object.keys(properties);
    const message = `unknown field "${key}".${didYouMean(key, known)}`;
    const isMisplaced = 'image' in properties && Object.hasOwn(templateSchema.properties ?? {}, key);
    if (!isOpen || isMisplaced || isMisspelling(key, known)) return this.#report(message);
    if (this.warnings.length < limits.reportedProblems) {
      const fate = ' It is passed to Kubernetes, which drops a field that it does not know.';
      this.warnings.push({ kind: 'warning', path: [...this.#path], message: message + fate });
    }
    return input;
  }

  #at(key: string | number, read: () => unknown): unknown {
    this.#path.push(key);
    const value = read();
    this.#path.pop();
    return value;
  }

  #mismatch(expected: string, input: unknown): undefined {
    return this.#report(`must be ${expected}, but is ${describeValue(input)}${hint(expected, input)}`);
  }

  #report(message: string): undefined {
    if (this.problems.length < limits.reportedProblems)
      this.problems.push({ kind: 'error', path: [...this.#path], message });
    return undefined;
  }
}

/** What an argument, a label or a quantity that is written with no value means. */
function zeroOf({ type, format }: Schema): string | null {
  if (type !== 'string') return null;
  return format === 'quantity' ? '0' : '';
}

function hint(expected: string, input: unknown): string {
  if (expected !== 'a string' || !isRecord(input)) return '';
  return '. Put a value that starts with "{" or holds ": " in quotes.';
}
