import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from '@tiphys/core';
import { argoFiles } from '@tiphys/scripts';
import { describe, expect, test } from 'vitest';
import { findingsIn } from './findings.ts';

const WORKFLOW = `apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: demo-
spec:
  entrypoint: main
  templates:
    - name: main
      steps:
        - - name: greet
            templateRef: {name: library, template: say}
`;
const LIBRARY = `apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: library}
spec:
  templates:
    - name: say
      container: {image: busybox}
`;

function lint(...texts: string[]): string[] {
  return findingsIn(texts.map((text, index) => ({ file: 'abc'.charAt(index), text }))).map(
    ({ file, line, column, severity, message }) => `${file}:${line}:${column}: ${severity}: ${message}`,
  );
}

const inNamespace = (text: string, name: string) =>
  text.replace(/metadata:( \{|\n {2})/, (start) => `${start}namespace: ${name}${start.endsWith('{') ? ', ' : '\n  '}`);

test.each([
  { name: 'a template in another file', texts: [WORKFLOW, LIBRARY] },
  {
    name: 'a template in the same file, among empty documents',
    texts: [`---\n${WORKFLOW}---\n# nothing\n---\n${LIBRARY}---\n`],
  },
  { name: 'a byte-order mark and CRLF', texts: [`\uFEFF${WORKFLOW.replaceAll('\n', '\r\n')}`, LIBRARY] },
  { name: 'a List', texts: [WORKFLOW, `kind: List\nitems:\n- ${LIBRARY.replaceAll('\n', '\n  ')}`] },
  {
    name: 'objects of other kinds',
    texts: ['apiVersion: v1\nkind: ConfigMap\n---\napiVersion: argoproj.io/v1alpha1\nkind: Sensor'],
  },
  { name: "another project's Workflow", texts: ['apiVersion: tinkerbell.org/v1alpha1\nkind: Workflow'] },
])('passes $name', ({ texts }) => {
  expect(lint(...texts)).toEqual([]);
});

test.each([
  {
    texts: [WORKFLOW.replace('entrypoint', 'entryPoint'), LIBRARY],
    want: 'a:6:3: error: spec.entryPoint: unknown field "entryPoint". Did you mean "entrypoint"?',
  },
  {
    texts: [WORKFLOW.replace('say', 'sya'), LIBRARY],
    want: 'a:11:42: error: spec.templates[0].steps[0][0].templateRef.template: template reference library.sya not found. Did you mean "say"?',
  },
  { texts: [WORKFLOW], want: `"library" not found. No cluster is read, so name the template's file too.` },
  { texts: [inNamespace(WORKFLOW, 'one'), inNamespace(LIBRARY, 'two')], want: '"library" not found' },
  {
    texts: [`${LIBRARY}      archiveLocation: {hdfs: {krbRealm: A}}`],
    want: 'a:8:32: warning: spec.templates[0].archiveLocation.hdfs.krbRealm: Tiphys does not support krbRealm',
  },
  { texts: [`${LIBRARY}metadata: {name: other}`], want: 'a:8:1: warning: the key "metadata" appears twice' },
  { texts: [LIBRARY.replace('WorkflowTemplate', 'WorkflowTempalte')], want: 'a:2:1: error: kind: unknown kind' },
  { texts: [LIBRARY.replace('v1alpha1', 'v1')], want: 'a:1:1: error: apiVersion: must be argoproj.io/v1alpha1' },
  { texts: ['just text'], want: 'a:1:1: error: this is not a Kubernetes object' },
  { texts: [''], want: 'a:1:1: error: the file holds no document' },
  { texts: ['a: 1\n\tb: 2'], want: 'a:2:1: error: Tabs are not allowed' },
])('reports $want', ({ texts, want }) => {
  expect(lint(...texts)).toEqual([expect.stringContaining(want)]);
});

test('a bad quantity hides no other mistake', () => {
  const container = 'busybox, imagePullPolicy: always, resources: {limits: {memory: 2GB}}';
  expect(lint(WORKFLOW, LIBRARY.replace('busybox', container))).toEqual([
    expect.stringMatching(/^a:.*imagePullPolicy/),
    expect.stringMatching(/^b:.*imagePullPolicy/),
    expect.stringMatching(/^b:.*must be a quantity/),
  ]);
});

test('a null in an unknown field and an empty list for a value are passed, as kubectl passes them', () => {
  const fields = 'busybox, newField: null}\n      inputs: {parameters: [{name: a, value: []}]';
  expect(lint(LIBRARY.replace('busybox', fields))).toEqual([]);
});

test('a malformed template is reported, and its users say that they wait for it', () => {
  expect(lint(WORKFLOW, LIBRARY.replace('container', 'contianer'))).toEqual([
    'a:1:1: error: not checked, because it uses "library" in b, which has errors',
    expect.stringContaining('b:7:7: error: spec.templates[0].contianer: unknown field'),
  ]);
});

describe("Argo's examples", () => {
  test('all pass', async () => {
    const { examples } = await argoFiles();
    const files = globSync('**/*.{yaml,yml}', { cwd: examples });
    const findings = findingsIn(files.map((file) => ({ file, text: readFileSync(join(examples, file), 'utf8') })));
    expect(files).toHaveLength(217);
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});

test('a number for a string is an error with its remedy, except where it will be given its quotes', () => {
  const text = LIBRARY.replace('busybox', 'busybox, args: [1]');
  expect(lint(text)).toEqual([expect.stringContaining('args[0]: must be a string, but is 1. Put it in quotes.')]);
  expect(findingsIn([{ file: 'a', text }], { decoder: decode })).toEqual([]);
});
