import { expect, test } from 'vitest';
import { flow, problemsOf, resourceOf } from './testing/problems.ts';

function problems(value, calls, lint) {
  const inputs = { parameters: [{ name: 'rate', value }] };
  const steps = calls.map((name, at) => [
    { name: `s${at}`, template: 'callee', arguments: { parameters: name ? [{ name, value: '1' }] : [] } },
  ]);
  const templates = [
    { name: 'callee', inputs, ...flow('container: {image: busybox}') },
    { name: 'main', steps },
  ];
  return problemsOf([resourceOf('Workflow', { entrypoint: 'main', templates })], { lint });
}

test.each([
  { calls: ['rate', 'rate'], lint: true, isRefused: false },
  { calls: ['rate', undefined], lint: false, isRefused: true },
  { calls: [], lint: false, isRefused: false },
  { calls: [], lint: true, isRefused: true },
])('a default that cannot be resolved: %j', ({ calls, lint, isRefused }) => {
  const found = problems('{{tasks.hi.status}}', calls, lint).map((problem) => problem.split(' {{')[0]);
  expect(found).toEqual(isRefused ? ['spec.templates[0].inputs.parameters[0].value: failed to resolve'] : []);
});

test('lint finds an argument that just misses an input with a default, and passes any other', () => {
  expect(problems('0', ['rat'], true)).toEqual([expect.stringMatching(/no input "rat".* Did you mean "rate"\?/)]);
  expect(problems('0', ['rat'], false)).toEqual([]);
  expect(problems('0', ['colour'], true)).toEqual([]);
});
