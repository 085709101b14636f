import { describe, expect, test } from 'vitest';
import { withParameters } from '@tiphys/core';
import { undeclaredParameters } from './parameters.ts';
import { readSubmission } from './submission.ts';

const document = (kind, metadata, spec = '{ entrypoint: main }') =>
  `apiVersion: argoproj.io/v1alpha1\nkind: ${kind}\nmetadata: ${metadata}\nspec: ${spec}\n`;
const workflow = document('Workflow', '{ generateName: a- }');
const read = (text, chosen) => readSubmission('file.yaml', text, { chosen, fallback: 'fallback' });

describe('a file', () => {
  test('gives its templates apart from its workflows, each in the namespace that applies', () => {
    const own = document('WorkflowTemplate', '{ name: t, namespace: own }');
    const { templates, workflows } = read(
      [workflow, own, document('ClusterWorkflowTemplate', '{ name: c }')].join('---\n'),
    );
    expect(templates.map(({ kind, template }) => [kind, template.metadata.namespace])).toEqual([
      ['WorkflowTemplate', 'own'],
      ['ClusterWorkflowTemplate', undefined],
    ]);
    expect(workflows.map(({ metadata }) => metadata.namespace)).toEqual(['fallback']);
    expect(read(workflow, 'chosen').workflows[0].metadata.namespace).toBe('chosen');
  });

  test('reads the same with a byte-order mark, CRLF and empty documents', () => {
    expect(read(`\ufeff---\n# nothing\n---\n${workflow}---\n`.replaceAll('\n', '\r\n'))).toEqual(read(workflow));
  });

  test('gets the quotes that it lacks, and is refused for any other value that clients cannot decode', () => {
    const withContainer = (container) =>
      document('Workflow', '{ name: a }', `{ templates: [{ container: ${container} }] }`);
    expect(read(withContainer('{ args: [1, true] }'))).toEqual(read(withContainer('{ args: ["1", "true"] }')));
    expect(() => read(withContainer('{ resources: { limits: { memory: 2GB } } }'))).toThrow(
      /file.yaml:4:\d+: spec.templates\[0\].container.resources.limits.memory: must be a quantity/,
    );
  });

  test('saved from the cluster runs afresh', () => {
    const labels = '{ team: a, workflows.argoproj.io/completed: "true", workflows.argoproj.io/phase: Failed }';
    const saved = `${document('Workflow', `{ name: a, uid: u, resourceVersion: "7", labels: ${labels} }`)}status: { phase: Failed }`;
    expect(read(saved)).toEqual(read(document('Workflow', '{ name: a, labels: { team: a } }')));
  });

  test('may hold a List', () => {
    const list = `kind: List\nitems:\n- ${workflow.replaceAll('\n', '\n  ')}`;
    expect(read(list)).toEqual(read(workflow));
  });

  test('that repeats a key earns a warning', () => {
    const { workflows, warnings } = read(`${workflow}spec: { entrypoint: other }`);
    expect(workflows[0].spec.entrypoint).toBe('other');
    expect(warnings).toEqual(['file.yaml:5:1: the key "spec" appears twice, and only the last counts.']);
  });

  test.each([
    ['is not YAML', 'a: [', /^file\.yaml:1:\d+: /],
    ['is plain text', 'hello', 'file.yaml:1:1: this document has no kind'],
    ['ends with another kind', `${workflow}---\nkind: ConfigMap`, /file\.yaml:6:1: cannot run a ConfigMap.*kubectl/],
    ['misspells its kind', document('Worklow', '{ name: a }'), 'Did you mean "Workflow"?'],
    [
      'misspells a field',
      document('Workflow', '{ name: a }', '{ entrypont: x }'),
      /:4:9: spec\.entrypont.*"entrypoint"/,
    ],
    ['has another API version', workflow.replace('v1alpha1', 'v1'), ':1:1: apiVersion must be argoproj.io/v1alpha1'],
    ['has no name', document('Workflow', '{}'), ':3:1: metadata: needs a name or a generateName'],
    ['contradicts --namespace', document('Workflow', '{ name: a, namespace: other }'), /"other" here but "chosen"/],
  ])('that %s is refused with the place and the cause', (_, text, message) => {
    expect(() => read(text, 'chosen')).toThrow(message);
  });
});

describe('parameters', () => {
  const parameters = [
    { name: 'colour', value: 'red', enum: ['red', 'blue'] },
    { name: 'secret', valueFrom: { configMapKeyRef: { name: 'a', key: 'b' } } },
  ];
  const templates = [{ name: 'main', inputs: { parameters: [{ name: 'size' }] } }];
  const declared = { metadata: {}, spec: { entrypoint: 'main', arguments: { parameters }, templates } };

  test('replace a value or its source, or are added', () => {
    const assignments = ['colour=green', 'secret=', '__proto__=a=b', 'colour=blue'];
    expect(withParameters(declared.spec, assignments).arguments.parameters).toEqual([
      { name: 'colour', value: 'blue', enum: ['red', 'blue'] },
      { name: 'secret', value: '' },
      { name: '__proto__', value: 'a=b' },
    ]);
  });

  test('that nothing declares earn a warning, unless they may be declared in a template', () => {
    expect(undeclaredParameters(declared, ['size=1', 'color=blue'])).toEqual([
      'the workflow declares no parameter "color". Did you mean "colour"?',
    ]);
    expect(undeclaredParameters({ spec: { workflowTemplateRef: { name: 't' } } }, ['color=blue'])).toEqual([]);
  });
});
