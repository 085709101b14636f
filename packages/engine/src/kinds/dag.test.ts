import { describe, expect, test } from 'vitest';
import { play, Stage } from '../testing/stage.ts';

describe('a DAG', () => {
  test.each([
    {
      name: 'omits what depends on a failure, and runs the other branches',
      dag: 'tasks: [{name: a, template: fail}, {name: b, template: ok, depends: a}, {name: c, template: ok}, {name: d, template: ok, depends: c}]',
      phase: 'Failed',
      phases: { a: 'Failed', b: 'Omitted', c: 'Succeeded', d: 'Succeeded' },
    },
    {
      name: 'starts nothing more after a failure with failFast',
      dag: 'failFast: true, tasks: [{name: a, template: fail}, {name: c, template: ok}, {name: d, template: ok, depends: c}]',
      phase: 'Failed',
      phases: { a: 'Failed', c: 'Succeeded', d: 'Omitted' },
    },
    {
      name: 'succeeds when a task deals with the failure',
      dag: 'failFast: true, tasks: [{name: a, template: fail}, {name: b, template: ok, depends: a.Failed}]',
      phase: 'Succeeded',
      phases: { a: 'Failed', b: 'Succeeded' },
    },
    {
      name: 'fails when another branch was left out because of it',
      dag: 'tasks: [{name: a, template: fail}, {name: b, template: ok, depends: a.Failed}, {name: c, template: ok, depends: a}]',
      phase: 'Failed',
      phases: { a: 'Failed', b: 'Succeeded', c: 'Omitted' },
    },
    {
      name: 'goes past a skipped task but not an omitted one',
      dag: `tasks: [{name: a, template: ok, when: 'false'}, {name: b, template: ok, depends: a}, {name: c, template: ok, depends: b.Failed}, {name: d, template: ok, depends: c}]`,
      phase: 'Succeeded',
      phases: { a: 'Skipped', b: 'Succeeded', c: 'Omitted', d: 'Omitted' },
    },
    {
      name: 'honours continueOn with dependencies',
      dag: 'tasks: [{name: a, template: fail, continueOn: {failed: true}}, {name: b, template: ok, dependencies: [a]}]',
      phase: 'Succeeded',
      phases: { a: 'Failed', b: 'Succeeded' },
    },
    {
      name: 'runs only what its target needs',
      dag: 'target: b, tasks: [{name: a, template: ok}, {name: b, template: ok, depends: a}, {name: c, template: fail, depends: a}]',
      phase: 'Succeeded',
      phases: { a: 'Succeeded', b: 'Succeeded' },
    },
    {
      name: "tells how a loop's members ended",
      dag: `tasks: [
        {name: a, template: exit, withItems: [0, 1], arguments: {parameters: [{name: text, value: '{{item}}'}]}},
        {name: any, template: ok, depends: a.AnySucceeded}, {name: all, template: ok, depends: a.AllFailed || any.Failed},
        {name: last, template: ok, depends: any || all}]`,
      phase: 'Succeeded',
      phases: {
        a: 'Failed',
        'a(0:0)': 'Succeeded',
        'a(1:1)': 'Failed',
        any: 'Succeeded',
        all: 'Omitted',
        last: 'Succeeded',
      },
    },
  ])('$name', ({ dag, phase, phases }) => {
    const stage = play(`main: {dag: {${dag}}}`);
    expect(stage.phases).toEqual(phases);
    expect(stage.status.phase).toBe(phase);
  });

  test('links a task to the last nodes of each dependency', () => {
    const stage = play(`
      main: {dag: {tasks: [{name: in, template: inner}, {name: each, template: ok, withItems: [p, q]}, {name: z, template: ok, depends: in && each}]}}
      templates: [{name: inner, dag: {tasks: [{name: a, template: ok}, {name: b, template: ok, depends: a}]}}]`);
    const edges = ['wf', 'in', 'in.a', 'in.b', 'each', 'each(1:q)'].map((name) => stage.childrenOf(name));
    expect(edges).toEqual([['in', 'each'], ['a'], ['b'], ['z'], ['each(0:p)', 'each(1:q)'], ['z']]);
    expect(stage.node('wf').outboundNodes).toEqual([stage.node('z').id]);
    expect(stage.node('in.b').boundaryID).toBe(stage.node('in').id);
  });

  test('starts a task as soon as its own dependencies have ended', () => {
    const stage = new Stage(
      'main: {dag: {tasks: [{name: a, template: ok}, {name: b, template: ok}, {name: c, template: ok, depends: b}]}}',
    );
    expect(stage.end('b').live).toEqual(['a', 'c']);
  });

  test('runs a chain of 5,000 tasks without overflowing the stack', () => {
    const tasks = Array.from({ length: 5000 }, (_, i) => ({
      name: `t${i}`,
      template: 'ok',
      when: 'false',
      depends: i ? `t${i - 1}` : '',
    }));
    const stage = new Stage({ main: { dag: { tasks } } }).play();
    expect(stage.status.phase).toBe('Succeeded');
    expect(stage.nodes).toHaveLength(5001);
  });
});
