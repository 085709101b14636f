import { fanInFiles } from '@tiphys/core';
import { stepVariable } from '@tiphys/step-protocol';
import { expect, test } from 'vitest';
import { garbageOf, withDeleted } from '../artifact-gc/garbage.ts';
import { play, Stage } from '../testing/stage.ts';

const templates = `templates:
- {name: make, inputs: {parameters: [{name: do}]}, outputs: {artifacts: [{name: file, path: /f, optional: true}]},
   container: {image: i, command: ['{{inputs.parameters.do}}', '{{workflow.parameters.code}}']}}
- {name: join, inputs: {artifacts: [{name: all, path: /all}]}, container: {image: i, command: [exit, '0']}}
- {name: nested, steps: [[{name: in, template: make, withItems: [say, say], arguments: {parameters: [{name: do, value: '{{item}}'}]}}]],
   outputs: {artifacts: [{name: file, from: '{{steps.in.outputs.artifacts.file}}'}]}}`;
const loop = (more, template = 'make') =>
  `{name: a, template: ${template}, ${more}, arguments: {parameters: [{name: do, value: '{{item}}'}]}}`;
const join = (root, more = '', part = '') =>
  `{name: b, template: join, ${more} arguments: {artifacts: [{name: all, ${part} from: '{{${root}.a.outputs.artifacts.file}}'}]}}`;
const inSteps = (first, part = '') => `main: {steps: [[${first}], [${join('steps', '', part)}]]}\n${templates}`;
const pathsOf = (stage) =>
  fanInFiles(stage.node('b').inputs.artifacts[0]).map(({ path, artifact }) => (artifact ? path : `${path}/`));

test.for([
  { name: 'steps', spec: inSteps(loop('withItems: [say, say]')), paths: ['/0', '/1'] },
  {
    name: 'tasks',
    spec: `main: {dag: {tasks: [${loop('withItems: [say, say]')}, ${join('tasks', 'depends: a,')}]}}\n${templates}`,
    paths: ['/0', '/1'],
  },
  {
    name: 'a loop with a failed member',
    spec: inSteps(loop('withItems: [say, exit, say], continueOn: {failed: true}')),
    paths: ['/0', '/2'],
  },
  {
    name: 'a loop with a skipped member',
    spec: inSteps(loop(`withItems: [exit, say], when: '{{item}} == say'`)),
    paths: ['/1'],
  },
  { name: 'an empty loop of steps', spec: inSteps(loop(`withParam: '[]'`)), paths: ['/'] },
  {
    name: 'an empty loop of tasks',
    spec: `main: {dag: {tasks: [${loop(`withParam: '[]'`)}, ${join('tasks', 'depends: a,')}]}}\n${templates}`,
    paths: ['/'],
  },
  {
    name: 'loops in a loop',
    spec: inSteps(loop('withItems: [1, 2]', 'nested')),
    paths: ['/0/0', '/0/1', '/1/0', '/1/1'],
  },
  {
    name: 'one member of those',
    spec: inSteps(loop('withItems: [1, 2]', 'nested'), `subPath: '1',`),
    paths: ['/0', '/1'],
  },
  {
    name: 'retried members',
    spec: inSteps(loop('withItems: [say]')).replace('{name: make,', '{name: make, retryStrategy: {limit: 1},'),
    paths: ['/0'],
  },
])('the artifacts of $name are gathered', ({ spec, paths }) => {
  const stage = play(spec, { config: { initContainers: 'Never' } });
  expect(stage.status.phase).toBe('Succeeded');
  expect(pathsOf(stage)).toEqual(paths);
});

test('a retry gathers the members of the new list, by their places in it', () => {
  const stage = new Stage(`${inSteps(loop(`withParam: '{{workflow.parameters.list}}'`))}
arguments: {parameters: [{name: code, value: 1}, {name: list, value: '["exit", "say"]'}]}`).play();
  const [kept] = stage.node('a(1:say)').outputs.artifacts;
  stage.retry({ parameters: ['list=["say"]'] }).play();
  expect(stage.started).toEqual(['b']);
  const { env } = stage.podOf('b').spec.containers[0];
  expect(JSON.parse(env.find(({ name }) => name === stepVariable).value).inputs[0].files).toEqual([
    { path: '/0', artifact: { name: '0', s3: kept.s3 } },
  ]);
});

test("artifact GC deletes each member's once, and marks the folder", () => {
  const { workflow } = play(
    `{entrypoint: nested, artifactGC: {strategy: OnWorkflowCompletion}, ${templates.replace('templates:\n- ', 'templates: [').replaceAll('\n- ', ', ')}]}`,
  );
  const garbage = garbageOf(workflow);
  expect(garbage.map(({ location }) => Object.keys(location))).toEqual([['s3'], ['s3']]);
  expect(withDeleted(workflow, garbage.slice(1)).status.nodes.wf.outputs.artifacts).toMatchObject([{ deleted: true }]);
});
