import { expect, test } from 'vitest';
import { assignmentsOf, parametersOf } from './parameters.ts';

const fromMap = { valueFrom: { configMapKeyRef: { name: 'settings', key: 'k' } } };

test.each([
  { argument: { value: 'v', default: 'd' }, shows: { holds: 'v' }, sends: [] },
  { argument: { default: 'd' }, shows: { offered: 'd' }, sends: ['p=d'] },
  { argument: { default: '' }, shows: { offered: '' }, sends: ['p='] },
  {
    argument: {},
    input: { default: 'i', enum: ['i', 'j'] },
    shows: { offered: 'i', enum: ['i', 'j'] },
    sends: ['p=i'],
  },
  {
    argument: { value: 'j' },
    input: { enum: ['i', 'j'], description: 'why' },
    shows: { holds: 'j', enum: ['i', 'j'], description: 'why' },
    sends: [],
  },
  { argument: { ...fromMap, default: 'unused' }, shows: { source: 'key k of ConfigMap settings' }, sends: [] },
  { input: { default: 'i' }, shows: { holds: 'i' }, sends: [] },
  { input: fromMap, shows: { source: 'key k of ConfigMap settings' }, sends: [] },
  { input: {}, shows: {}, sends: [] },
])('the argument $argument and the input $input', ({ argument, input, shows, sends }) => {
  const listed = (parameter) => ({ parameters: parameter && [{ name: 'p', ...parameter }] });
  const parameters = parametersOf({
    entrypoint: 'main',
    arguments: listed(argument),
    templates: [{ name: 'main', inputs: listed(input) }],
  });
  expect(parameters).toEqual([{ name: 'p', ...shows }]);
  expect(assignmentsOf(parameters, new Map([['of another entrypoint', 'x']]))).toEqual(sends);
  expect(assignmentsOf(parameters, new Map([['p', 'typed']]))).toEqual(['p=typed']);
});
