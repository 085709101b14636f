import { describe, expect, test } from 'vitest';
import { play, Stage } from '../testing/stage.ts';

describe('steps', () => {
  test.each([
    {
      name: 'run group after group',
      steps: '[[{name: a, template: ok}], [{name: b, template: ok}, {name: c, template: ok}]]',
      phase: 'Succeeded',
      phases: { a: 'Succeeded', b: 'Succeeded', c: 'Succeeded' },
    },
    {
      name: 'finish a failed group and start no other',
      steps: '[[{name: a, template: fail}, {name: b, template: ok}], [{name: c, template: ok}]]',
      phase: 'Failed',
      phases: { a: 'Failed', b: 'Succeeded' },
    },
    {
      name: 'go on after a failure with continueOn',
      steps: '[[{name: a, template: fail, continueOn: {failed: true}}], [{name: b, template: ok}]]',
      phase: 'Succeeded',
      phases: { a: 'Failed', b: 'Succeeded' },
    },
    {
      name: 'do not take a failure for an error',
      steps: '[[{name: a, template: fail, continueOn: {error: true}}], [{name: b, template: ok}]]',
      phase: 'Failed',
      phases: { a: 'Failed' },
    },
    {
      name: 'skip by when',
      steps: `[[{name: a, template: ok}], [{name: b, template: ok, when: '{{steps.a.status}} == Failed'}], [{name: c, template: ok}]]`,
      phase: 'Succeeded',
      phases: { a: 'Succeeded', b: 'Skipped', c: 'Succeeded' },
    },
    {
      name: 'end in an error where when cannot be evaluated',
      steps: `[[{name: a, template: ok, when: '{{workflow.name}} - x'}]]`,
      phase: 'Failed',
      phases: { a: 'Error' },
    },
  ])('$name', ({ steps, phase, phases }) => {
    const stage = play(`main: {steps: ${steps}}`);
    expect(stage.phases).toEqual(phases);
    expect(stage.status.phase).toBe(phase);
  });

  test("have Argo's IDs, edges, labels, conditions and progress", () => {
    const stage = play(
      'main: {steps: [[{name: a, template: ok}, {name: b, template: ok}], [{name: c, template: fail}]]}',
    );
    expect(['wf', 'wf[0]', 'a', 'b', 'wf[1]'].map((name) => stage.childrenOf(name))).toEqual([
      ['[0]'],
      ['a', 'b'],
      ['[1]'],
      ['[1]'],
      ['c'],
    ]);
    const c = stage.node('c');
    expect(c).toMatchObject({
      name: 'wf[1].c',
      boundaryID: 'wf',
      templateName: 'fail',
      templateScope: 'local/wf',
      progress: '0/1',
    });
    expect(stage.node('wf')).toMatchObject({ id: 'wf', type: 'Steps', outboundNodes: [c.id], progress: '2/3' });
    expect(stage.node('wf[1]').progress).toBe('0/1');
    expect(stage.status).toMatchObject({
      message: `child '${c.id}' failed: step 'c': main: Error (exit code 1)`,
      progress: '2/3',
    });
    expect(stage.status.conditions).toEqual([
      { type: 'PodRunning', status: 'False' },
      { type: 'Completed', status: 'True' },
    ]);
    expect(stage.workflow.metadata.labels).toEqual({
      'workflows.argoproj.io/phase': 'Failed',
      'workflows.argoproj.io/completed': 'true',
    });
  });

  test('start the next pod without waiting for a write, and touch the last only after it', () => {
    const stage = new Stage('main: {steps: [[{name: a, template: ok}], [{name: b, template: ok}]]}').end('a');
    const { id } = stage.node('a');
    const phaseAt = (kind) => stage.effects.findLast((effect) => effect.kind === kind).stored.nodes[id].phase;
    expect(phaseAt('createPod')).toBe('Pending');
    expect(phaseAt('releasePod')).toBe('Succeeded');
  });

  test('recurse until a condition ends it', () => {
    const stage = play(`
      main:
        inputs: {parameters: [{name: left, default: 3}]}
        steps:
          - - {name: work, template: ok}
          - - name: again
              template: main
              when: '{{inputs.parameters.left}} > 1'
              arguments: {parameters: [{name: left, value: '{{=asInt(inputs.parameters.left) - 1}}'}]}`);
    expect(stage.started).toEqual(['work', 'again.work', 'again.again.work']);
    expect(stage.status.phase).toBe('Succeeded');
  });

  test('end endless recursion at the stated depth', () => {
    const stage = new Stage('main: {steps: [[{name: again, template: main}]]}').play();
    expect(stage.status.phase).toBe('Failed');
    expect(stage.nodes.find(({ phase }) => phase === 'Error').message).toMatch(/Maximum recursion depth exceeded.*250/);
  });

  test('keep two nodes whose names have the same hash apart', () => {
    const stage = play('main: {steps: [[{name: su0un4, template: ok}, {name: s3uidjy, template: fail}]]}');
    expect(
      stage.nodes.filter(({ type }) => type === 'Pod').map(({ displayName, phase }) => [displayName, phase]),
    ).toEqual([
      ['su0un4', 'Succeeded'],
      ['s3uidjy', 'Failed'],
    ]);
  });

  test('stop their daemons when they end', () => {
    const stage = play(`
      main:
        steps:
          - - {name: db, template: daemon}
          - - {name: use, template: say, arguments: {parameters: [{name: text, value: '{{steps.db.ip}}'}]}}`);
    expect(stage.input('use')).toBe('10.0.0.9');
    expect(stage.phases).toEqual({ db: 'Succeeded', use: 'Succeeded' });
  });
});
