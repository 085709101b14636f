import { containerSchema, type Schema, workflowSpecSchema } from '@tiphys/core';
import { expect, test } from 'vitest';
import { MapOf, Refusal, type Support, WORKFLOW_SPEC } from './support.ts';
import { problemsOf, workflowOf } from './testing/problems.ts';

/** A reference is to a Kubernetes type, which goes into the pod whole, or to an inline template. */
function isWhole({ properties = {} }: Schema): boolean {
  return ['', 'name', 'key,name,optional'].includes(Object.keys(properties).sort().join());
}

function mismatches(schema: Schema, support: Support | undefined, path: string): string[] {
  if (support === undefined) return [`${path} is neither acted on nor refused`];
  if (support instanceof Refusal) return [];
  const member = schema.items ?? schema.additionalProperties;
  if (member) return mismatches(member, support instanceof MapOf ? support.values : support, path);
  if (support === true) return isWhole(schema) ? [] : [`the fields of ${path} are not classified`];
  const { properties = {} } = schema;
  const fields = support as Record<string, Support>;
  return [
    ...Object.entries(properties).flatMap(([key, field]) => mismatches(field, fields[key], `${path}.${key}`)),
    ...Object.keys(fields).flatMap((key) => (key in properties ? [] : [`${path}.${key} is not in the schema`])),
  ];
}

test('every field of the schema is acted on or refused by name', () => {
  expect(mismatches(workflowSpecSchema, WORKFLOW_SPEC, 'spec')).toEqual([]);
});

test('a new field is noticed', () => {
  const grown = { properties: { ...workflowSpecSchema.properties, novel: {}, entrypoint: containerSchema } };
  expect(mismatches(grown, WORKFLOW_SPEC, 'spec')).toEqual([
    'the fields of spec.entrypoint are not classified',
    'spec.novel is neither acted on nor refused',
  ]);
});

const BOX = 'container: {image: busybox}';
const HDFS = 'artifacts: [{name: a, path: /a, hdfs: {path: /a, krbRealm: A}}]';

test.each([
  [`${BOX}, inputs: {${HDFS}}`, '', 'spec.templates[0].inputs.artifacts[0].hdfs.krbRealm'],
  [
    `steps: [[{name: a, inline: {${BOX}, outputs: {${HDFS}}}}]]`,
    '',
    'spec.templates[0].steps[0][0].inline.outputs.artifacts[0].hdfs.krbRealm',
  ],
  [BOX, `hooks: {exit: {template: run, arguments: {${HDFS}}}}`, 'spec.hooks.exit.arguments.artifacts[0].hdfs.krbRealm'],
  [
    BOX,
    'templateDefaults: {archiveLocation: {hdfs: {krbRealm: A}}}',
    'spec.templateDefaults.archiveLocation.hdfs.krbRealm',
  ],
])('a refused field is named in %s %s', (main, spec, path) => {
  expect(problemsOf([workflowOf(main, spec)])).toEqual([
    expect.stringContaining(`unsupported ${path}: Tiphys does not support krbRealm`),
  ]);
});

test('a value that asks for nothing is not refused', () => {
  const spec = 'synchronization: {mutexes: [{name: m, database: false}]}';
  expect(problemsOf([workflowOf(BOX, spec)])).toEqual([]);
});
