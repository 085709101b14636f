import { expect, test } from 'vitest';
import { bigNumber } from '../json.ts';
import { formatProblems } from '../problems.ts';
import { isUndecodable, madeDecodable, setAsideAnnotation, setAsideProblems } from './set-aside.ts';

const stored = (phase, container, status = {}) => ({
  metadata: { name: 'a', annotations: { mine: 'kept' } },
  spec: { templates: [{ container }] },
  status: { phase, ...status },
});

test('a sound workflow is left alone', () => {
  expect(madeDecodable(stored('Succeeded', { args: ['1'], typo: 1 }))).toBeUndefined();
});

test.each(['Running', 'Succeeded'])('missing quotes are added to one that is %s, which may run on', (phase) => {
  const workflow = madeDecodable(stored(phase, { args: [1, true, bigNumber('9007199254740993')] }));
  expect(workflow).toEqual(stored(phase, { args: ['1', 'true', '9007199254740993'] }));
  expect(setAsideProblems(workflow.metadata)).toEqual([]);
});

const container = { args: [{ a: 1 }, 2, ['b'], 'c'], resources: { limits: { cpu: '1', memory: '{{item}}' } } };

test('a running workflow keeps the values that it may need', () => {
  expect(madeDecodable(stored('Running', container))).toBeUndefined();
});

test('a completed one keeps them in an annotation, and may not run without them', () => {
  const before = stored('Failed', container, { startedAt: 'noon' });
  const workflow = madeDecodable(before);
  expect([isUndecodable(before), isUndecodable(workflow)]).toEqual([true, false]);
  expect(workflow.spec.templates).toEqual([{ container: { args: ['2', 'c'], resources: { limits: { cpu: '1' } } } }]);
  expect(workflow.metadata.annotations.mine).toBe('kept');
  expect(JSON.parse(workflow.metadata.annotations[setAsideAnnotation])).toEqual({
    'spec.templates[0].container.args[0]': { a: 1 },
    'spec.templates[0].container.args[2]': ['b'],
    'spec.templates[0].container.resources.limits.memory': '{{item}}',
    'status.startedAt': 'noon',
  });
  expect(formatProblems(setAsideProblems(workflow.metadata))).toContain('container.args[0]');
});

test('what was set aside before is not overwritten', () => {
  const { metadata } = madeDecodable(stored('Failed', { command: 'first' }));
  const again = madeDecodable({ ...stored('Failed', { command: 'second' }), metadata });
  expect(again.metadata.annotations[setAsideAnnotation]).toMatch(/second.*first/);
});
