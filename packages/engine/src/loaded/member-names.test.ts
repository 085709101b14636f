import { expect, test } from 'vitest';
import { play } from '../testing/stage.ts';

const env = '{{workflow.parameters.env}}';
const run = (main, value = 'dev') =>
  play(`{arguments: {parameters: [{name: code, value: '0'}, {name: env, value: '${value}'}]}, main: {${main}}}`);
const passing = (value) => `arguments: {parameters: [{name: text, value: "${value}"}]}`;
const member = (name, more = '') => `{name: '${name}', image: i, command: [exit, '0'], ${more}}`;

test.each([
  { main: `steps: [[{name: 'to-${env}', template: ok}]]`, phases: ['to-dev'] },
  {
    main: `dag: {tasks: [{name: ship, template: ok, depends: 'to-${env}.Succeeded'}, {name: 'to-${env}', template: ok}]}`,
    phases: ['to-dev', 'ship'],
  },
  {
    main: `dag: {target: ship, tasks: [{name: ship, template: ok, dependencies: ['to-${env}']}, {name: to-dev, template: ok}]}`,
    phases: ['to-dev', 'ship'],
  },
  {
    main: `containerSet: {containers: [${member(`to-${env}`)}, ${member('main', `dependencies: ['to-${env}']`)}]}`,
    phases: ['to-dev', 'main'],
  },
])('runs $main', ({ main, phases }) => {
  const stage = run(main);
  expect(stage.status.phase).toBe('Succeeded');
  expect(Object.keys(stage.phases)).toEqual(phases);
});

test.each([`to-${env}`, 'to-dev'])('a later step reads it as %s', (name) => {
  const first = `{name: 'to-${env}', template: say, ${passing('hi')}}`;
  const stage = run(`steps: [[${first}], [{name: b, template: say, ${passing(`{{steps.${name}.outputs.result}}`)}}]]`);
  expect(stage.input('b')).toBe('hi');
});

test.each([
  { main: `steps: [[{name: '${env}', template: ok}]]`, value: 'a.b', want: "'a.b' is invalid" },
  { main: `steps: [[{name: '${env}', template: ok}], [{name: a, template: ok}]]`, value: 'a', want: 'is not unique' },
  { main: `dag: {tasks: [{name: a, template: ok, depends: '${env}'}]}`, value: 'a', want: 'dependency cycle' },
  { main: `dag: {tasks: [{name: a, template: ok, depends: '${env}'}]}`, value: 'b', want: "'b' not defined" },
])('starts nothing if $want', ({ main, value, want }) => {
  const stage = run(main, value);
  expect(stage.status).toMatchObject({ phase: 'Error', message: expect.stringContaining(want) });
  expect(stage.started).toEqual([]);
});
