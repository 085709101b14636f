import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifests, readYaml } from '@tiphys/core';
import { jsonSchemaOf, workflowJsonSchema } from '@tiphys/language';
import { argoFiles } from '@tiphys/scripts';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { suiteDescriptions, suiteSchema } from './cases/format.ts';
import { findingsIn } from './lint/findings.ts';

const compile = (schema) => new Ajv({ allowUnionTypes: true }).compile(JSON.parse(JSON.stringify(schema)));
const ofWorkflows = compile(workflowJsonSchema());

test("the schema takes each of Argo's examples that lint takes", { timeout: 120_000 }, async () => {
  const { examples } = await argoFiles();
  const sources = globSync('**/*.yaml', { cwd: examples }).map((file) => ({
    file,
    text: readFileSync(join(examples, file), 'utf8'),
  }));
  const faulty = new Set(findingsIn(sources).map(({ file }) => file));
  const sound = sources.filter(({ file }) => !faulty.has(file));
  expect(sound.length).toBeGreaterThan(150);
  expect(
    sound.filter(({ text }) => !readManifests(text).every(({ value }) => ofWorkflows(value))).map(({ file }) => file),
  ).toEqual([]);
});

test.each([
  '{entrypont: a}',
  '{templates: [{name: a, container: {image: [i]}}]}',
  '{templates: [{steps: [[{name: a, inline: {dog: {}}}]]}]}',
])('the schema refuses the spec %s', (spec) => {
  expect(ofWorkflows(readYaml(`{apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {}, spec: ${spec}}`))).toBe(
    false,
  );
});

test('the schema of test files describes and checks them', () => {
  const schema = jsonSchemaOf('Test', suiteSchema, suiteDescriptions);
  const suite = (step) => readYaml(`{workflow: [a], tests: [{name: a, steps: {a: ${step}}, expect: {phase: Failed}}]}`);
  expect(['{fail: true}', '{fial: true}'].map((step) => compile(schema)(suite(step)))).toEqual([true, false]);
  expect(JSON.stringify(schema)).toContain(suiteDescriptions.oomKilled);
});
