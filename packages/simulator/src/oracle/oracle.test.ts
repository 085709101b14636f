import { describe, expect, test } from 'vitest';
import { History } from './history.ts';
import { interpret } from './interpreter.ts';
import { Program } from './program.ts';
import { applyRetry } from './retry.ts';

const container = { image: 'step' };
const mode = '{{workflow.parameters.mode}}';
const leaves = [
  { name: 'ok', container },
  { name: 'bad', container },
  { name: 'flaky', container, retryStrategy: { limit: 1 } },
];
const ok = (name: string, rest = {}) => ({ name, template: 'ok', ...rest });
const bad = (name: string, rest = {}) => ({ name, template: 'bad', ...rest });
const dag = (...tasks: object[]) => ({ dag: { tasks } });
const steps = (...groups: object[][]) => ({ steps: groups });

function programOf(main: object, rest = {}, inner = {}) {
  const templates = [{ name: 'main', ...main }, { name: 'inner', ...inner }, ...leaves];
  return new Program({ entrypoint: 'main', templates, ...rest }, { mode: '0', items: '[1,2]' });
}

/** The workflow's phase, and then the steps that are executed. */
function run(program: Program, history = new History(), failing = ['bad', 'flaky']) {
  const executed: string[] = [];
  const phase = interpret(program, history, {
    seen: () => undefined,
    execute({ name, template }) {
      executed.push(name);
      return { phase: failing.includes(template.name ?? '') ? 'Failed' : 'Succeeded' };
    },
  });
  return [phase, ...executed].join(' ');
}

test.each([
  ['ends steps after the group that fails', steps([bad('a'), ok('b')], [ok('c')]), 'Failed [0].a [0].b'],
  ['goes on with continueOn', steps([bad('a', { continueOn: { failed: true } })], [ok('b')]), 'Succeeded [0].a [1].b'],
  ['omits what depends on a failure', dag(bad('a'), ok('b', { depends: 'a' }), ok('c')), 'Failed .a .c'],
  ['lets a task deal with a failure', dag(bad('a'), ok('b', { depends: '(a || a.Failed)' })), 'Succeeded .a .b'],
  ['goes on after a skipped task', dag(bad('a', { when: `${mode} == 1` }), ok('b', { depends: 'a' })), 'Succeeded .b'],
  ['decides for each item', dag(ok('a', { withItems: [1, 2], when: '{{item}} >= 2' })), 'Succeeded .a(1:2)'],
  ['retries up to the limit', dag({ name: 'a', template: 'flaky' }), 'Failed .a(0) .a(1)'],
  ['fails nothing for a hook', dag(ok('a', { hooks: { exit: { template: 'bad' } } })), 'Succeeded .a .a.onExit'],
])('the oracle %s', (_, main, expected) => {
  expect(run(programOf(main))).toBe(expected);
});

test('the oracle fails a workflow for its exit handler', () => {
  expect(run(programOf(dag(ok('a')), { onExit: 'bad' }))).toBe('Failed .a .onExit');
});

describe('after a retry', () => {
  const inner = {
    inputs: { parameters: [{ name: 'in' }] },
    ...dag(ok('x', { when: '{{inputs.parameters.in}} == 1' })),
  };
  const nested = { name: 'a', template: 'inner', arguments: { parameters: [{ name: 'in', value: mode }] } };

  test.each([
    ['keeps what succeeded', steps([ok('a')], [bad('b')], [ok('c')]), [], '[1].b [2].c'],
    [
      'takes each when again',
      dag(bad('a', { when: `${mode} == 0` }), ok('b', { when: `${mode} == 1` })),
      ['mode=1'],
      '.b',
    ],
    ['looks into calls that had ended', steps([nested], [ok('b')], [bad('c')]), ['mode=1'], '[0].a.x [1].b [2].c'],
    [
      'runs new items only',
      dag(ok('a', { withParam: '{{workflow.parameters.items}}' }), bad('b')),
      ['items=[3,2]'],
      '.a(0:3) .b',
    ],
  ])('the oracle %s', (_, main, parameters, expected) => {
    const program = programOf(main, {}, inner);
    const history = new History();
    run(program, history);
    const retried = program.with(parameters);
    expect(applyRetry(retried, history, { byController: () => 'removed' })).toEqual([]);
    expect(run(retried, history, [])).toBe(`Succeeded ${expected}`);
  });

  test('the oracle objects to a failure that is wrongly kept, or wrongly reset', () => {
    const program = programOf(steps([bad('a', { continueOn: { failed: true } })], [ok('b')], [bad('c')]));
    const complaints = (wasReset: (name: string) => boolean) => {
      const history = new History();
      run(program, history);
      return applyRetry(program, history, { byController: (name) => (wasReset(name) ? 'removed' : undefined) });
    };
    expect(complaints((name) => name === '')).toEqual(['[2].c has failed, and does not run again']);
    expect(complaints(() => true)).toEqual(['[0].a runs again, though its failure was tolerated']);
  });
});
