import { apiVersion, type Schema } from '@tiphys/core';
import { childField, rootField, writtenKinds, type Field } from './fields.ts';

const draft = 'http://json-schema.org/draft-07/schema#';

/** For a file of any of the kinds that people write. An object of another API passes. */
export function workflowJsonSchema(): object {
  const converter = new Converter();
  const allOf = writtenKinds.map((kind) => ({
    if: { properties: { apiVersion: { const: apiVersion }, kind: { const: kind } }, required: ['apiVersion', 'kind'] },
    // oxlint-disable-next-line unicorn/no-thenable -- JSON Schema's keyword
    then: converter.convert(rootField(kind)),
  }));
  const properties = { apiVersion: { examples: [apiVersion] }, kind: { examples: writtenKinds } };
  return { $schema: draft, title: 'Workflows', type: 'object', properties, allOf, definitions: converter.definitions };
}

/** `descriptions` are by the end of a field's path, which begins with the title. */
export function jsonSchemaOf(title: string, schema: Schema, descriptions: Record<string, string>): object {
  const converter = new Converter(descriptions);
  return {
    $schema: draft,
    title,
    ...converter.convert(rootField(title, schema, descriptions)),
    definitions: converter.definitions,
  };
}

class Converter {
  readonly definitions: Record<string, object> = {};
  readonly #names = new Map<Schema, string>();
  readonly #descriptions: Record<string, string> | undefined;

  constructor(descriptions?: Record<string, string>) {
    this.#descriptions = descriptions;
  }

  /** A type with fields is defined once, under the name of the first field that has it. */
  convert(field: Field, name = field.path ?? ''): object {
    const { schema, description } = field;
    if (!schema.properties) return { description, ...this.#shapeOf(field, name) };
    let key = this.#names.get(schema);
    if (key === undefined) {
      key = name;
      for (let count = 2; key in this.definitions; count++) key = `${name}${count}`;
      this.#names.set(schema, key);
      this.definitions[key] = {};
      this.definitions[key] = this.#shapeOf(field, name);
    }
    // In this draft, what stands beside a reference does not count.
    const reference = { $ref: `#/definitions/${key}` };
    return description ? { description, allOf: [reference] } : reference;
  }

  /** As in Kubernetes, null stands for a field that is left out. */
  #shapeOf(field: Field, name: string): object {
    const { type, format, properties, required, items, additionalProperties, isOpen } = field.schema;
    const inner = (key: string | number, as: string): object | undefined => {
      const child = childField(field, key, this.#descriptions);
      return child && this.convert(child, as);
    };
    if (field.schema['x-kubernetes-int-or-string']) return { type: ['integer', 'string', 'null'] };
    if (format === 'any-string') return { type: ['string', 'number', 'boolean', 'null'] };
    if (format === 'quantity') return { type: ['string', 'number', 'null'] };
    return {
      type: type && [type, 'null'],
      items: items && inner(0, name),
      properties: properties && Object.fromEntries(Object.keys(properties).map((key) => [key, inner(key, key)])),
      required: required?.length ? required : undefined,
      additionalProperties: additionalProperties ? inner('', name) : properties && isOpen === true,
    };
  }
}
