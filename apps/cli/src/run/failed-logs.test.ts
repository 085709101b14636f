import { expect, test } from 'vitest';
import { failedContainers } from './failed-logs.ts';

const step = (name, type, phase, members = [], remark = '') => ({
  node: { name, displayName: name, type, phase },
  members,
  remark,
});
const failed = (name) => step(name, 'Pod', 'Failed');

test.each([
  {
    name: 'the failed pods of a DAG',
    top: step('d', 'DAG', 'Failed', [step('a', 'Pod', 'Succeeded'), failed('b')]),
    want: ['b/main'],
  },
  {
    name: 'the last attempt',
    top: step('r', 'Retry', 'Failed', [failed('r(0)'), failed('r(1)')]),
    want: ['r(1)/main'],
  },
  { name: 'no attempt of a step that then passed', top: step('r', 'Retry', 'Succeeded', [failed('r(0)')]), want: [] },
  {
    name: 'the failed members of a container set',
    top: step('set', 'Pod', 'Failed', [step('a', 'Container', 'Succeeded'), step('b', 'Container', 'Failed')]),
    want: ['set/b'],
  },
  { name: 'no step of the agent', top: step('m', 'Pod', 'Failed', [], ' (resource monitor)'), want: [] },
])('the logs shown are those of $name', ({ top, want }) => {
  expect(failedContainers(top).map(({ pod, container }) => `${pod.name}/${container}`)).toEqual(want);
});
