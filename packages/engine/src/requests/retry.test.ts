import { describe, expect, test } from 'vitest';
import { play, Stage } from '../testing/stage.ts';
import { planRetry } from './retry.ts';

const dag = (tasks) => `dag: {tasks: [${tasks}]}`;
const selecting = (nodeFieldSelector) => ({ restartSuccessful: true, nodeFieldSelector, parameters: ['code=0'] });

describe('a manual retry', () => {
  test.each([
    { name: 'a single pod', spec: 'entrypoint: gate', rerun: ['wf'] },
    {
      name: 'the failed step and the later groups',
      spec: 'main: {steps: [[{name: a, template: ok}], [{name: b, template: gate}, {name: c, template: ok}], [{name: d, template: ok}]]}',
      rerun: ['b', 'd'],
    },
    {
      name: 'nested DAGs from the inside out',
      spec: `main: {${dag('{name: a, template: ok}, {name: in, template: inner, depends: a}, {name: z, template: ok, depends: in}')}},
        templates: [{name: inner, ${dag('{name: l, template: ok}, {name: r, template: gate}, {name: j, template: ok, depends: l && r}')}}]`,
      rerun: ['in.r', 'in.j', 'z'],
    },
    {
      name: "only a loop's failed members",
      spec: `main: {${dag(`{name: each, template: exit, withItems: [0, 1], arguments: {parameters: [{name: text, value: '{{=asInt(item) * asInt(workflow.parameters.code)}}'}]}}, {name: z, template: ok, depends: each}`)}}`,
      rerun: ['each(1:1)', 'z'],
    },
    {
      name: 'a step whose hook succeeded, and the hook',
      spec: `main: {${dag('{name: a, template: gate, onExit: ok}')}}`,
      rerun: ['a', 'a.onExit'],
    },
    {
      name: "a single pod, but not the workflow's hook that has fired",
      spec: `entrypoint: gate, hooks: {begun: {template: ok, expression: 'workflow.status == "Running"'}}`,
      rerun: ['wf'],
    },
    {
      name: "no hook of the workflow's that failed half-way and is not due now",
      spec: `main: {steps: [[{name: a, template: gate}]]}, hooks: {bad: {template: tell, expression: 'workflow.status == "Failed"'}},
        templates: [{name: tell, steps: [[{name: p, template: ok}], [{name: q, template: gate}]]}]`,
      rerun: ['a'],
    },
    {
      name: 'the exit handler afresh',
      spec: 'onExit: ok, main: {steps: [[{name: a, template: gate}]]}',
      rerun: ['a', 'onExit'],
    },
    { name: 'only the exit handler if only it failed', spec: 'onExit: gate, entrypoint: ok', rerun: ['onExit'] },
    {
      name: 'attempts from zero',
      spec: 'main: {steps: [[{name: a, template: twice}]]}, templates: [{name: twice, retryStrategy: {limit: 1}, container: {image: i, command: [exit, "{{workflow.parameters.code}}"]}}]',
      rerun: ['a(0)'],
    },
    {
      name: "what failed in a retried template's last attempt",
      spec: `main: {${dag('{name: a, template: inner}, {name: z, template: ok, depends: a}')}},
        templates: [{name: inner, retryStrategy: {limit: 1}, steps: [[{name: p, template: ok}], [{name: q, template: gate}]]}]`,
      rerun: ['a(1).q', 'z'],
    },
    {
      name: 'no failure that the workflow got past',
      spec: 'main: {steps: [[{name: a, template: fail, continueOn: {failed: true}}], [{name: b, template: ok}], [{name: c, template: gate}]]}',
      rerun: ['c'],
    },
    {
      name: 'a failure that left a task out, though another dealt with it',
      spec: `main: {${dag('{name: a, template: gate}, {name: tidy, template: ok, depends: a.Failed}, {name: b, template: ok, depends: a}')}}`,
      rerun: ['a', 'b'],
    },
    {
      name: 'what failFast left out',
      spec: `main: {failFast: true, parallelism: 1, ${dag('{name: a, template: gate}, {name: each, template: ok, withItems: [p]}, {name: z, template: ok, depends: each}')}}`,
      rerun: ['a', 'each(0:p)', 'z'],
    },
    {
      name: 'a daemon that the failed step needs, but not the steps between',
      spec: `main: {${dag('{name: db, template: daemon}, {name: load, template: ok, depends: db}, {name: use, template: gate, depends: load}')}}`,
      rerun: ['db', 'use'],
    },
    {
      name: 'a whole container set',
      spec: `main: {containerSet: {containers: [{name: a, image: i, command: [exit, '{{workflow.parameters.code}}']}]}}`,
      rerun: ['wf'],
    },
    {
      name: 'new members of a changed list, and what follows the loop',
      spec: `main: {steps: [[{name: each, template: ok, withParam: '["same", "{{workflow.parameters.code}}"]'}], [{name: sum, template: ok}], [{name: z, template: gate}]]}`,
      rerun: ['each(1:0)', 'sum', 'z'],
    },
    {
      name: 'selected steps and their dependants, beside the failed ones',
      spec: `main: {${dag('{name: a, template: ok}, {name: b, template: ok, depends: a}, {name: c, template: ok}, {name: d, template: gate}')}}`,
      options: selecting('displayName=a'),
      rerun: ['a', 'd', 'b'],
    },
  ])('reruns $name', ({ spec, options, rerun }) => {
    const stage = play(`{${spec}}`, {}, (each) => {
      expect(each.play().status.phase).toBe('Failed');
      each.retry(options);
    });
    expect(stage.started).toEqual(rerun);
    expect(stage.status.phase).toBe('Succeeded');
    const linked = new Set(['wf', ...stage.nodes.flatMap(({ children = [] }) => children)]);
    expect(stage.nodes.filter(({ id, name }) => !linked.has(id) && name !== 'wf.onExit')).toEqual([]);
  });

  test('keeps the members whose items a new list has moved, and gathers them in its order', () => {
    const spec = `
      arguments: {parameters: [{name: code, value: '1'}, {name: list, value: '["a", "b", "c"]'}]}
      main:
        steps:
          - - {name: each, template: say, withParam: '{{workflow.parameters.list}}', arguments: {parameters: [{name: text, value: '{{item}}'}]}}
          - - {name: sum, template: say, arguments: {parameters: [{name: text, value: '{{steps.each.outputs.parameters.text}}'}]}}
          - - {name: z, template: gate}`;
    const stage = play(spec, {}, (each) => each.play().retry({ parameters: ['code=0', 'list=["c", "new", "a"]'] }));
    expect(stage.started).toEqual(['each(1:new)', 'sum', 'z']);
    expect(stage.input('sum')).toBe('["c","new","a"]');
  });

  test('keeps to the parallelism of templates that it reopens', () => {
    const stage = new Stage(`
      main: {parallelism: 1, steps: [[{name: each, template: inner, withItems: [a, b]}]]}
      templates: [{name: inner, steps: [[{name: x, template: gate}]]}]`).play();
    expect(stage.retry().live).toEqual(['each(0:a).x']);
  });

  test('runs a stopped workflow again, and a suspend step that the stop failed', () => {
    const stage = new Stage('main: {steps: [[{name: a, template: ok}], [{name: ask, template: wait}]]}')
      .play()
      .request('stop')
      .play()
      .retry();
    expect(stage.phases).toEqual({ a: 'Succeeded', ask: 'Running' });
    expect(stage.workflow.spec.shutdown).toBeUndefined();
    expect(stage.status.finishedAt).toBeUndefined();
  });

  test.each([
    { by: 'label', retry: (stage) => stage.retry() },
    {
      by: 'the stock CLI',
      retry: (stage) => stage.edit(({ spec, status }) => Object.assign(status, { phase: '' }) && delete spec.shutdown),
    },
  ])('by $by runs a workflow that was suspended and then stopped', ({ retry }) => {
    const stage = new Stage('main: {steps: [[{name: a, template: ok}], [{name: b, template: ok}]]}');
    expect(stage.request('suspend').play().request('stop').play().status.phase).toBe('Failed');
    expect(retry(stage).play().phases).toEqual({ a: 'Succeeded', b: 'Succeeded' });
  });

  test("keeps a suspension that followed the stock CLI's retry", () => {
    const stage = new Stage('entrypoint: fail').play().edit(({ spec, status }) => {
      Object.assign(status, { phase: '', nodes: undefined });
      spec.suspend = true;
    });
    expect([stage.status.phase, stage.live]).toEqual(['Running', []]);
  });

  test("never takes an earlier run's task result", () => {
    const stage = new Stage('main: {plugin: {some: {}}}').answer('wf', { phase: 'Failed' });
    stage.tasks.set('wf', { attempt: '0', result: { phase: 'Failed' } });
    expect(stage.retry().status.phase).toBe('Running');
    expect(stage.answer('wf', { phase: 'Succeeded' }).play().status.phase).toBe('Succeeded');
  });

  test('lets pod GC see the pods of the first run', () => {
    const stage = new Stage(
      '{podGC: {strategy: OnWorkflowSuccess}, main: {steps: [[{name: a, template: ok}], [{name: b, template: gate}]]}}',
    ).play();
    expect(stage.pods.size).toBe(2);
    expect(stage.retry().play().pods.size).toBe(0);
  });

  test("finishes a client's own reset, and does not take the old pod for the new", () => {
    const stage = new Stage('entrypoint: gate').play().edit(({ spec, status }) => {
      spec.arguments.parameters[0].value = '0';
      Object.assign(status, { phase: '', nodes: undefined, finishedAt: undefined });
    });
    expect(stage.workflow.metadata.annotations['workflows.argoproj.io/run']).toBe('uid/1');
    expect(stage.play().status.phase).toBe('Succeeded');
  });

  test("fires the hooks of a template again that a client's reset has reopened", () => {
    const stage = new Stage(
      `{main: {${dag('{name: in, template: inner, onExit: ok}')}}, templates: [{name: inner, ${dag('{name: a, template: gate}')}}]}`,
    ).play();
    const [inner, failed] = [stage.node('in'), stage.node('in.a')];
    stage.started.length = 0;
    stage.edit(({ spec, status }) => {
      spec.arguments.parameters[0].value = '0';
      delete status.nodes[failed.id];
      Object.assign(inner, { phase: 'Running', children: inner.children.filter((id) => id !== failed.id) });
      status.nodes.wf.phase = 'Running';
      status.phase = '';
    });
    expect(stage.play().started).toEqual(['in.a', 'in.onExit']);
  });

  test("keeps the hooks and the followers of a template that a client's reset has only passed through", () => {
    const stage = new Stage(
      `{main: {${dag('{name: in, template: inner, onExit: ok}, {name: b, template: ok, depends: in}, {name: z, template: gate, depends: b}')}},
        templates: [{name: inner, steps: [[{name: a, template: ok}]]}]}`,
    ).play();
    const [inner, group, before, failed] = ['in', 'wf.in[0]', 'b', 'z'].map((name) => stage.node(name));
    stage.started.length = 0;
    stage.edit(({ spec, status }) => {
      spec.arguments.parameters[0].value = '0';
      delete status.nodes[failed.id];
      before.children = [];
      for (const node of [status.nodes.wf, inner, group]) node.phase = 'Running';
      status.phase = '';
    });
    expect(stage.play().started).toEqual(['z']);
  });

  test('runs the exit handler of a call whose loop the stock CLI has emptied, and a new list leaves empty', () => {
    const stage = new Stage(`
      arguments: {parameters: [{name: list, value: '[1]'}, {name: code, value: '1'}]}
      onExit: fail
      main: {dag: {tasks: [{name: call, template: inner, onExit: ok}]}}
      templates: [{name: inner, steps: [[{name: each, template: ok, withParam: '{{workflow.parameters.list}}'}]]}]`).play();
    const [call, group, member] = ['call', 'wf.call[0]', 'call.each(0:1)'].map((name) => stage.node(name));
    stage.started.length = 0;
    stage.edit(({ spec, status }) => {
      spec.arguments.parameters[0].value = '[]';
      delete status.nodes[member.id];
      group.children = call.outboundNodes = [];
      for (const node of [status.nodes.wf, call, group]) node.phase = 'Running';
      status.phase = '';
    });
    expect(stage.play().started).toEqual(['call.onExit', 'onExit']);
  });

  test('runs the exit handler that a Terminate denied a step which had ended', () => {
    const stage = new Stage('main: {steps: [[{name: a, template: ok, onExit: ok}], [{name: b, template: ok}]]}');
    stage.isWatchStalled = true;
    stage.end('a').isWatchStalled = false;
    expect(stage.request('stop', {}, 'Terminate').play().phases).toEqual({ a: 'Succeeded', b: 'Failed' });
    expect(stage.retry().play().started).toEqual(['a.onExit', 'b']);
  });

  test('can be planned without being applied', () => {
    const stage = play(
      `main: {${dag('{name: a, template: ok}, {name: b, template: fail, depends: a}, {name: c, template: ok, depends: b}')}}`,
    );
    const before = JSON.stringify(stage.workflow);
    const { chosen, superseded } = planRetry(stage.workflow, {}, 0);
    expect(superseded.map(({ displayName }) => displayName)).toEqual(['b', 'c']);
    expect(chosen).toEqual([stage.node('b')]);
    expect(JSON.stringify(stage.workflow)).toBe(before);
  });
});

test('a retry runs the tolerated failure of a template that it has failed, beside another failure', () => {
  const inner = `dag: {target: x w, tasks: [{name: x, template: gate}, {name: w, template: ok, depends: x.Failed || x}]}`;
  const stage = play(`main: {${dag('{name: a, template: gate}, {name: in, template: inner}')}}
templates: [{name: inner, ${inner}}]`);
  expect(stage.phases).toMatchObject({ a: 'Failed', in: 'Failed', 'in.w': 'Succeeded' });
  expect(stage.retry().play().status.phase).toBe('Succeeded');
});

test('a selector leaves the steps of an earlier attempt as they are', () => {
  const stage = play(
    'main: {retryStrategy: {limit: 1}, steps: [[{name: a, template: ok}], [{name: b, template: gate}]]}',
  );
  const ofFirst = () => Object.values(stage.status.nodes).filter(({ name }) => name.startsWith('wf(0)'));
  const before = ofFirst();
  expect(stage.retry(selecting('displayName=a')).play().status.phase).toBe('Succeeded');
  expect(ofFirst()).toEqual(before);
});
