import { readYaml } from '@tiphys/core';
import { expect, test } from 'vitest';
import { schemaFault, valueFault } from './parameter-schema.ts';

const faultOf = (schema, value) => valueFault({ name: 'p', schema: readYaml(`{${schema}}`) as any }, value);

test.for([
  ['type: integer, minimum: 1', '3'],
  ['type: string, pattern: "^[0-9]+$"', '007'],
  ['type: string, maxLength: 4', 'true'],
  ['type: boolean', 'false'],
  ['type: [string, integer], minLength: 3', '1'],
  ['enum: [1, "2", a]', '1'],
  ['enum: [1, "2", a]', '2'],
  ['type: array, items: {type: string}, uniqueItems: true', '["a", "b"]'],
  ['type: string, format: date, $schema: "http://json-schema.org/draft-07/schema#"', '2030-01-31'],
])('{%s} takes %s', ([schema, value]) => {
  expect(faultOf(schema, value)).toBeUndefined();
});

test.for([
  ['type: integer, minimum: 1', '0', 'it must be >= 1 (schema.minimum)'],
  ['type: integer', '1.5', 'it must be integer (schema.type)'],
  ['type: integer', '', 'it must be integer (schema.type)'],
  ['type: number', '1e999', 'it must be number (schema.type)'],
  ['type: string, enum: [a, b]', 'c', 'it must be equal to one of the allowed values: ["a","b"] (schema.enum)'],
  ['type: string, pattern: "^a$"', 'a\n', 'it must match pattern "^a$" (schema.pattern)'],
  ['type: string, format: date', '2030-02-30', 'it must match format "date" (schema.format)'],
  ['type: object, required: [constructor]', '{}', "it must have required property 'constructor' (schema.required)"],
  ['type: array, items: {type: integer}', '[1,"x"]', '/1 must be integer (schema.items.type)'],
  [
    'type: array, uniqueItems: true',
    '[{"a":1,"b":2},{"b":2,"a":1}]',
    'it must not have duplicate items (schema.uniqueItems)',
  ],
])('{%s} refuses %s', ([schema, value, rule]) => {
  expect(faultOf(schema, value)).toBe(`parameter "p" is ${JSON.stringify(value)}, but ${rule}`);
});

test.for([
  ['type: int', 'schema/type must be'],
  ['type: integer, minimun: 1', 'unknown keyword: "minimun"'],
  ['minimum: 1', 'it needs a type'],
  ['type: string, pattern: "(?=a)"', 'invalid or unsupported Perl syntax'],
  ['type: string, format: colour', 'unknown format "colour". Use one of date'],
  ['type: array, items: {$ref: "#"}', 'no $ref'],
  ['type: string, const: "{{workflow.name}}"', 'tags are not substituted'],
  ['type: string, $async: true', '$async'],
])('{%s} is no schema', ([schema, fault]) => {
  expect(schemaFault(readYaml(`{${schema}}`) as any)).toContain(fault);
});

// Each of these would outlast the test's time limit if the check were not linear.
test.for([
  ['type: string, pattern: "^(a+)+$"', `${'a'.repeat(100_000)}!`],
  ['type: object, patternProperties: {"^(a+)+$": {}}, additionalProperties: false', `{"${'a'.repeat(1000)}!": 1}`],
  [
    'type: array, uniqueItems: true',
    JSON.stringify([[0], ...Array.from({ length: 100_000 }, (_, index) => [index])].toReversed()),
  ],
  ...['email', 'uri', 'hostname', 'duration'].map((format) => [
    `type: string, format: ${format}`,
    `a:/${'a.a-'.repeat(100_000)} `,
  ]),
])('{%s} ends on a hostile value', ([schema, value]) => {
  expect(faultOf(schema, value)).toMatch(/^parameter "p" is /);
});
