import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { hintsFor } from '../run/hints.ts';
import { plainDisplay } from './displays.ts';
import { elapsed } from './text.ts';
import { drawTree } from './tree.ts';

const startedAt = '2026-01-01T00:00:00Z';
const now = Date.parse(startedAt) + 65_000;
const done = { phase: 'Succeeded', finishedAt: '2026-01-01T00:00:02Z' };

/** Each node's ID and names are its key. They are stored in reverse, since the order of a map means nothing. */
function workflowOf(nodes, spec = {}, status = {}) {
  const entries = Object.entries(nodes).map(([id, node]) => [
    id,
    { id, name: id, displayName: id, type: 'Pod', phase: 'Running', startedAt, ...node },
  ]);
  return { metadata: { name: 'wf' }, spec, status: { ...status, nodes: Object.fromEntries(entries.toReversed()) } };
}

const drawn = (workflow, height) => drawTree(workflow, now, height).map(stripVTControlCharacters);
const inRoot = { boundaryID: 'wf' };

test('steps nest under what contains them, in the order in which they run', () => {
  const workflow = workflowOf({
    wf: { type: 'Steps', templateName: 'main', children: ['[0]'] },
    '[0]': { ...inRoot, type: 'StepGroup', children: ['once', 'inner'] },
    once: { ...inRoot, ...done, type: 'Retry', children: ['once(0)'] },
    'once(0)': { ...inRoot, ...done, templateName: 'say', children: ['[1]'] },
    inner: { ...inRoot, ...done, type: 'DAG', templateRef: { name: 'lib', template: 'dag' }, children: ['no'] },
    no: {
      boundaryID: 'inner',
      type: 'Skipped',
      phase: 'Skipped',
      message: "when 'a' evaluated false",
      children: ['[1]'],
    },
    '[1]': { ...inRoot, type: 'StepGroup', children: ['flaky'] },
    flaky: { ...inRoot, type: 'Retry', children: ['flaky(0)', 'flaky(1)'] },
    'flaky(0)': { ...inRoot, ...done, phase: 'Failed', message: 'exit code 1' },
    'flaky(1)': { ...inRoot, phase: 'Pending' },
    'wf.onExit': {},
  });
  expect(drawn(workflow)).toEqual([
    '● wf              main  1m05s',
    '├─ ✔ once         say      2s',
    '├─ ✔ inner        dag      2s',
    "│  └─ ○ no                     when 'a' evaluated false",
    '└─ ● flaky              1m05s',
    '   ├─ ✖ flaky(0)           2s  exit code 1',
    '   └─ ◷ flaky(1)        1m05s',
    '● wf.onExit             1m05s',
  ]);
});

test('on a short screen, steps that ended well give way to those that need attention', () => {
  const members = { a: done, b: { ...done, phase: 'Failed' }, c: done, d: done, e: {} };
  const nested = Object.entries(members).map(([id, node]) => [id, { ...inRoot, ...node }]);
  const workflow = workflowOf({ wf: { type: 'DAG', children: Object.keys(members) }, ...Object.fromEntries(nested) });
  expect(drawn(workflow, 5).map((line) => line.split('  ')[0])).toEqual([
    '● wf',
    '├─ ✖ b',
    '├─ ✔ d',
    '└─ ● e',
    '… and 2 more steps',
  ]);
});

test('a corrupt graph still shows every node', () => {
  const workflow = workflowOf({
    a: { boundaryID: 'b', children: ['b', 'lost'] },
    b: { boundaryID: 'a', children: ['a'], phase: 'Odd' },
  });
  expect(drawn(workflow)).toHaveLength(2);
});

test('a message cannot steer the terminal', () => {
  const [line] = drawTree(workflowOf({ wf: { message: 'one\r\n\u001b[2Jtwo\b' } }), now);
  expect(line).toMatch(/ {2}one two$/);
});

const resource = { resource: { action: 'get' } };

test.each([
  { name: 'its own type', node: { type: 'ResourceMonitor' }, is: true },
  { name: 'a local template', node: { templateName: 'make', templateScope: 'local/wf' }, is: true },
  { name: 'a plugin', node: { templateName: 'ask', templateScope: 'local/wf' }, is: false },
  { name: 'a reference', node: { templateRef: { name: 'lib', template: 'ask', clusterScope: true } }, is: true },
  { name: "a template of a reference's scope", node: { templateName: 'ask', templateScope: 'cluster/lib' }, is: true },
])('a node with $name is a resource monitor: $is', ({ node, is }) => {
  const spec = {
    templates: [
      { name: 'make', ...resource },
      { name: 'ask', plugin: {} },
    ],
  };
  const workflow = workflowOf({ wf: { type: 'Plugin', ...node } }, spec, {
    storedTemplates: { 'cluster/lib/ask': resource },
  });
  expect(drawn(workflow)[0].includes('(resource monitor)')).toBe(is);
});

test('an inline resource step is found through its caller', () => {
  const steps = [
    [
      { name: 'make', inline: resource },
      { name: 'ask', inline: { plugin: {} } },
    ],
  ];
  const nodes = {
    wf: { type: 'Steps', templateName: 'main', children: ['wf[0].make(0:a.b)', 'wf[0].ask'] },
    'wf[0].make(0:a.b)': { ...inRoot, type: 'Plugin' },
    'wf[0].ask': { ...inRoot, type: 'Plugin' },
  };
  const lines = drawn(workflowOf(nodes, { templates: [{ name: 'main', steps }] }));
  expect(lines.map((line) => line.includes('(resource monitor)'))).toEqual([false, true, false]);
});

test('plain output has a line for each change, and a step ends after its members', () => {
  const lines = [];
  const display = plainDisplay((line) => lines.push(line));
  const state = (root, member) =>
    workflowOf({ wf: { type: 'DAG', children: ['a'], ...root }, a: { ...inRoot, ...member } });
  for (const workflow of [state({}, { phase: 'Pending' }), state({}, {}), state({}, {}), state(done, done)])
    display.update(workflow);
  expect(lines).toEqual(['Running    wf', 'Pending    a', 'Running    a', 'Succeeded  a  2s', 'Succeeded  wf  2s']);
});

test('both of the ways in which the kubelet names a missing image give one hint, on a sealed cluster only', () => {
  const workflow = workflowOf({
    a: {
      phase: 'Pending',
      message: 'ErrImagePull: failed to pull and unpack image "docker.io/library/nginx:latest": not found',
    },
    b: { phase: 'Pending', message: 'ImagePullBackOff: Back-off pulling image "nginx"' },
  });
  expect([...new Set(hintsFor(workflow, { isSealed: true }))]).toEqual([
    expect.stringMatching(/image nginx, .*tiphys load/),
  ]);
  expect(hintsFor(workflow, { isSealed: false })).toEqual([]);
});

test.each([
  [-5, '0s'],
  [59.9, '59s'],
  [60, '1m00s'],
  [7620, '2h07m'],
])('%d seconds read as %s', (seconds, text) => {
  expect(elapsed({ startedAt }, Date.parse(startedAt) + seconds * 1000)).toBe(text);
});
