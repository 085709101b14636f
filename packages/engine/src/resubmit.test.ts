import { nodeId } from '@tiphys/core';
import { expect, test } from 'vitest';
import { withFieldsCopied } from './requests/dropped-fields.ts';
import { resubmit } from './resubmit.ts';

const key = (name) => `workflows.argoproj.io/${name}`;
const id = (name) => nodeId('old', name);
const node = (name, type, phase, more = {}) => [id(name), { id: id(name), name, type, phase, ...more }];
const outputs = { parameters: [{ name: 'p', value: '1' }] };

const failed = {
  metadata: {
    name: 'old',
    namespace: 'ns',
    uid: 'u',
    labels: { team: 'a', [key('phase')]: 'Failed', [key('creator-email')]: 'x', [key('retry')]: 'true' },
    annotations: { note: 'n', [key('retry-options')]: '{}', [key('run')]: 'u/1' },
  },
  spec: { shutdown: 'Stop', activeDeadlineSeconds: 0, arguments: { parameters: [{ name: 'a', value: '1' }] } },
  status: {
    phase: 'Failed',
    nodes: Object.fromEntries([
      node('old', 'DAG', 'Failed', { displayName: 'old', children: [id('old.good')], templateScope: 'local/old' }),
      node('old.good', 'Pod', 'Succeeded', { boundaryID: 'old', outputs, children: [id('old.bad'), id('old.not')] }),
      node('old.bad', 'Pod', 'Failed', { boundaryID: 'old', outputs, message: 'exit 1' }),
      node('old.not', 'Skipped', 'Skipped', { boundaryID: 'old', message: "when 'false' evaluated false" }),
      node('old.onExit', 'Pod', 'Succeeded'),
    ]),
  },
};
const phasesOf = ({ status }) => Object.fromEntries(Object.values(status.nodes).map((it) => [it.name, it.phase]));

test('a resubmitted workflow has the fields that the stock CLI has just dropped', () => {
  const parameters = [{ name: 'a', value: '1', schema: { type: 'integer' } }];
  const stored = withFieldsCopied({ ...failed, spec: { arguments: { parameters } } });
  const dropped = { ...stored, spec: { arguments: { parameters: [{ name: 'a', value: '1' }] } } };
  expect(resubmit(dropped).spec.arguments.parameters).toEqual(parameters);
});

test('a resubmitted workflow has the spec and nothing of the run', () => {
  expect(resubmit(failed, { parameters: ['a=x=y'] })).toEqual({
    metadata: {
      namespace: 'ns',
      generateName: 'old-',
      labels: { team: 'a', [key('resubmitted-from-workflow')]: 'old' },
      annotations: { note: 'n' },
    },
    spec: { arguments: { parameters: [{ name: 'a', value: 'x=y' }] } },
  });
});

test('memoized keeps what succeeded, under new names and IDs, and drops the exit handler', () => {
  const again = resubmit(failed, { memoized: { nameSuffix: 'abcde' } });
  const newId = (step) => nodeId('old-abcde', `old-abcde.${step}`);

  expect(phasesOf(again)).toEqual({
    'old-abcde': 'Pending',
    'old-abcde.good': 'Skipped',
    'old-abcde.bad': 'Pending',
    'old-abcde.not': 'Pending',
  });
  expect(again.status.nodes['old-abcde']).toMatchObject({ displayName: 'old-abcde', templateScope: 'local/old-abcde' });
  expect(again.status.nodes[newId('good')]).toMatchObject({
    type: 'Skipped',
    message: `original pod: ${id('old.good')}`,
    outputs,
    boundaryID: 'old-abcde',
    children: [newId('bad'), newId('not')],
  });
  expect(again.status.nodes[newId('bad')].outputs).toBeUndefined();
});

test('a step that was kept once is kept again', () => {
  const once = resubmit(failed, { memoized: { nameSuffix: 'abcde' } });
  expect(phasesOf(resubmit(once, { memoized: { nameSuffix: 'fghij' } }))['old-fghij.good']).toBe('Skipped');
});

test('a suspension is copied only if the workflow was submitted with it', () => {
  const suspended = { ...failed, spec: { suspend: true } };
  expect(resubmit(suspended).spec.suspend).toBeUndefined();
  expect(resubmit({ ...suspended, status: { phase: 'Running' } }).spec.suspend).toBe(true);
});

test('the name stays within 63 characters', () => {
  const long = { metadata: { name: 'x'.repeat(63) }, spec: {} };
  expect(resubmit(long, { memoized: { nameSuffix: 'abcde' } }).metadata.name).toHaveLength(63);
});

test('a parameter without a value is refused', () => {
  expect(() => resubmit(failed, { parameters: ['a'] })).toThrow('NAME=VALUE');
});
