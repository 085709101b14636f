import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { readManifests } from '@tiphys/core';
import { expect, test } from 'vitest';
import { plansOf } from './plan-files.ts';
import { planAsJson, planAsText } from './plan-report.ts';
import { rightsIn } from './rbac-files.ts';

const sourcesOf = (...texts) => texts.map((text, index) => ({ file: `${index}.yaml`, text }));
const example = (name) =>
  sourcesOf(readFileSync(new URL(`../../../../examples/${name}.yaml`, import.meta.url), 'utf8'));
const argo = (kind, metadata, spec) =>
  `apiVersion: argoproj.io/v1alpha1\nkind: ${kind}\nmetadata: ${metadata}\nspec: ${spec}\n`;
const planOf = (sources, options = {}) => plansOf(sources, options).plans[0];

const library = argo(
  'WorkflowTemplate',
  '{ name: library }',
  `
  entrypoint: main
  arguments: { parameters: [{ name: size, valueFrom: { configMapKeyRef: { name: sizes, key: size } } }] }
  templates:
    - name: main
      steps:
        - [{ name: ask, template: work }]
        - [{ name: more, template: work, when: "{{steps.ask.outputs.result}} > {{workflow.parameters.size}}" }]
        - [{ name: tidy, template: tidy }]
    - { name: work, container: { image: busybox, command: [echo, "yes"] } }
    - { name: tidy, resource: { action: delete, flags: [cm, "on", -n, other] } }`,
);
const workflow = argo('Workflow', '{ generateName: w- }', '{ workflowTemplateRef: { name: library } }');
const sizes = 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: sizes }\ndata: { size: "3" }\n';

test('draws what is undecided, and what it hangs on', () => {
  expect(stripVTControlCharacters(planAsText(planOf(sourcesOf(workflow, library, sizes)), {})).split('\n')).toEqual([
    '? w-xxxxx  main',
    '├─ ✔ ask   work',
    '├─ ? more  work  undecided: hangs on ask.result',
    '└─ ? tidy  tidy  waits for an undecided step',
    'Undecided after 1 pod: it hangs on ask.result. Give outputs with --output STEP.NAME=VALUE.',
  ]);
});

test.for([
  { name: 'several files', texts: [workflow, library, sizes] },
  {
    name: 'one file with CRLF and a byte-order mark',
    texts: [`\uFEFF${[sizes, library, '', workflow].join('---\n').replaceAll('\n', '\r\n')}`],
  },
  { name: 'a template alone', texts: [library, sizes] },
  {
    name: 'a CronWorkflow',
    texts: [
      argo(
        'CronWorkflow',
        '{ name: c }',
        '{ schedules: ["* * * * *"], workflowSpec: { workflowTemplateRef: { name: library } } }',
      ),
      library,
      sizes,
    ],
  },
])('plans from $name', ({ texts }) => {
  const json = planAsJson(planOf(sourcesOf(...texts), { output: ['ask.result=2'], fail: ['tidy'] }), {});
  expect(json).toMatchObject({ phase: 'Failed', needs: [] });
  expect(json.nodes.filter(({ type }) => type !== 'StepGroup')).toMatchObject([
    { step: 'main', phase: 'Failed', message: 'tidy failed' },
    { step: 'ask', template: 'work', phase: 'Succeeded', outputs: { result: '2' } },
    { step: 'more', phase: 'Skipped', message: "when '2 > 3' evaluated false" },
    { step: 'tidy', phase: 'Failed' },
  ]);
});

test("takes workflowDefaults from the controller's ConfigMap", () => {
  const config = `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: workflow-controller-configmap }
data: { workflowDefaults: "spec: { serviceAccountName: runner }" }`;
  const sources = sourcesOf(workflow, library, config);
  expect(planOf(sources).pods[0].spec.serviceAccountName).toBe('runner');
  expect(rightsIn(sources, {}).yaml).toContain('name: runner');
});

test('with --pods, the output is YAML that reads back as the pods', () => {
  const plan = planOf(example('dag'), { parameter: ['project=no'] });
  expect(plan.pods).toHaveLength(5);
  expect(readManifests(planAsText(plan, { pods: true })).map(({ value }) => value)).toEqual(plan.pods);
});

test.for([
  [[workflow], /the files have errors\.\n0\.yaml:4:\d+: .*"library" not found/],
  [[sizes], /hold no Workflow/],
  [[workflow.replace('{ gen', '{ namespace: a, gen'), library], /"a" in 0\.yaml but "b" in --namespace/],
  [[library, 'kind: ConfigMap\nmetadata: { name: sizes }\ndata: []'], /the ConfigMap sizes is malformed/],
])('refuses %j', ([texts, message]) => {
  expect(() => plansOf(sourcesOf(...texts), { namespace: 'b' })).toThrow(message);
});

test('a template that no workflow of the files uses is named as left out', () => {
  const unrelated = argo('Workflow', '{ name: other }', '{ entrypoint: a, templates: [{ name: a, suspend: {} }] }');
  const { warnings } = rightsIn(sourcesOf(unrelated, library), { namespace: 'team' });
  expect(warnings).toEqual([expect.stringContaining('the WorkflowTemplate "library" in 1.yaml is left out')]);
});

test('prints a Role and a binding for each namespace, with the step behind each rule', () => {
  const { yaml, warnings } = rightsIn(sourcesOf(workflow, library), { namespace: 'team' });
  expect(warnings).toEqual([]);
  expect(yaml).toContain('  # tidy: deletes ConfigMap on\n  - apiGroups: [""]\n');
  const subjects = [{ kind: 'ServiceAccount', name: 'default', namespace: 'team' }];
  const rule = { apiGroups: [''], resources: ['configmaps'], resourceNames: ['on'], verbs: ['get', 'delete'] };
  expect(readManifests(yaml).map(({ value }) => value)).toMatchObject([
    { kind: 'Role', metadata: { name: 'tiphys:w:default', namespace: 'team' } },
    { kind: 'RoleBinding', metadata: { namespace: 'team' }, roleRef: { name: 'tiphys:w:default' }, subjects },
    { kind: 'Role', metadata: { name: 'tiphys:team:w:default', namespace: 'other' }, rules: [rule] },
    { kind: 'RoleBinding', metadata: { namespace: 'other' }, roleRef: { name: 'tiphys:team:w:default' }, subjects },
  ]);
});

test('prints no Role for a workflow that needs none', () => {
  expect(rightsIn(example('dag'), {}).yaml).toBe(
    '# dag needs no rights, apart from any that its own containers use.\n',
  );
});

test.for([
  ['plan examples/retry.yaml --fail check -o json', 0, /"phase": "Failed"/],
  [
    'plan examples/retry.yaml --fail chek',
    1,
    /^tiphys: --fail chek: no step is named "chek". Did you mean "check"\?\n$/,
  ],
  ['plan examples/fan-out.yaml --output list.result=none', 1, /could not be parsed as a JSON list/],
  ['plan examples/retry.yaml --fail check -o mermaid', 0, /n0\["✖ retry-xxxxx<br>deploy"\]:::Failed.*n0 --> n\d/s],
  ['plan examples/fan-out.yaml -o svg', 0, /^<svg .*<title>Undecided<\/title>.*\? square<.*<\/svg>\n$/s],
  ['rbac examples/fan-out.yaml', 0, /resources: \[workflowtaskresults\]/],
])('tiphys %s exits with %i', { timeout: 120_000 }, ([args, code, printed]) => {
  const options = { cwd: join(import.meta.dirname, '../../../..'), encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(process.execPath, ['apps/cli/src/main.ts', ...args.split(' ')], options);
  expect({ status, printed: stdout + stderr }).toEqual({ status: code, printed: expect.stringMatching(printed) });
});
