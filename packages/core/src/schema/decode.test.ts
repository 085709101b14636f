import { readFileSync } from 'node:fs';
import { argoFiles } from '@tiphys/scripts';
import { describe, expect, test } from 'vitest';
import { parseJson } from '../json.ts';
import { formatProblem } from '../problems.ts';
import { decode, dereference } from './decode.ts';
import { kinds } from './kinds.ts';
import { templateSchema } from './templates.ts';

test('numbers and booleans given for strings become strings, and nulls go', () => {
  const given = parseJson(
    '{"name": null, "container": {"args": [1, true, 9007199254740993]}, "nodeSelector": {"__proto__": null}}',
  );
  const { value, problems } = decode(templateSchema, given);
  expect(JSON.stringify(value)).toBe(
    '{"container":{"args":["1","true","9007199254740993"]},"nodeSelector":{"__proto__":""}}',
  );
  expect(problems).toEqual([]);
});

test.each([
  [{ container: { imgae: 'x' } }, 'container.imgae: unknown field "imgae". Did you mean "image"?'],
  [{ script: { sorce: 'x' } }, 'script.sorce: unknown field "sorce". Did you mean "source"?'],
  [{ container: { retryStrategy: {} } }, 'container.retryStrategy: unknown field "retryStrategy".'],
  [{ constructor: 1 }, 'constructor: unknown field "constructor".'],
  [{ steps: [{ name: 'a' }] }, 'steps[0]: must be a list, but is a map'],
  [{ steps: [[null]] }, 'steps[0][0]: must be a map, but is empty'],
  [{ parallelism: '2' }, 'parallelism: must be a whole number, but is "2"'],
  [{ dag: { tasks: [{ template: 't' }] } }, 'dag.tasks[0].name: is required'],
])('%j is a problem', (template, message) => {
  expect(decode(templateSchema, template).problems.map(formatProblem)).toEqual([message]);
});

test.each([
  [{ container: { quantumPolicy: { a: 1 } } }, 'container.quantumPolicy'],
  [{ sidecars: [{ name: 's', securityContext: { landlock: true } }] }, 'sidecars[0].securityContext.landlock'],
  [{ volumes: [{ name: 'v', holographic: { size: 1 } }] }, 'volumes[0].holographic'],
])('%j may be for a newer Kubernetes, and is kept with a warning', (template, path) => {
  const { value, problems, warnings } = decode(templateSchema, template);
  expect([value, problems]).toEqual([template, []]);
  expect(warnings.map(formatProblem)).toEqual([expect.stringContaining(`${path}: unknown field`)]);
});

const { swagger } = await argoFiles();
const extensions = {
  Parameter: 'schema',
  ValueFrom: 'secretKeyRef',
  Template: 'failureStrategy',
  CronWorkflowSpec: 'catchup',
};

describe("against Argo's API", () => {
  test.each(['Workflow', 'WorkflowTemplate', 'ClusterWorkflowTemplate', 'CronWorkflow', 'WorkflowEventBinding'])(
    '%s has every field, and no other but the extensions',
    (kind) => {
      const { definitions } = JSON.parse(readFileSync(swagger, 'utf8'));
      const differences = [];
      const seen = new Set();
      const compare = (theirs, reference, path) => {
        const name = theirs.$ref?.split('/').at(-1);
        const ours = dereference(reference);
        if (name?.endsWith('.Template') && seen.has(name)) return;
        seen.add(name);
        const { properties, items, additionalProperties } = name ? definitions[name] : theirs;
        if (items) compare(items, ours.items, path);
        if (additionalProperties) compare(additionalProperties, ours.additionalProperties, path);
        for (const [field, schema] of Object.entries(properties ?? {})) {
          if (ours.properties[field]) compare(schema, ours.properties[field], `${path}.${field}`);
          else differences.push(`${path}.${field} is missing`);
        }
        // Kubernetes's own types may be newer than the ones that Argo was built with.
        if (!name?.startsWith('io.argoproj')) return;
        for (const field in ours.properties)
          if (!properties?.[field] && extensions[name.split('.').at(-1)] !== field)
            differences.push(`${path}.${field} is extra`);
      };
      compare({ $ref: `io.argoproj.workflow.v1alpha1.${kind}` }, kinds[kind].schema, kind);
      expect(differences).toEqual([]);
    },
  );
});
