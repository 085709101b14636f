import { expect, test } from 'vitest';
import { Stage } from '../testing/stage.ts';

function runningStep(): Stage {
  const stage = new Stage(`
    onExit: ok
    main: {steps: [[{name: a, template: a}]]}
    templates: [{name: a, container: {image: i, command: [hang]}}]`);
  stage.isKubeletSilent = true;
  return stage.start('a');
}

test('a workflow whose spec becomes malformed ends only when its pods have', () => {
  const stage = runningStep().edit(({ spec }) => (spec.parallelism = 'many'));
  expect(stage.status.phase).toBe('Running');
  expect(stage.end('a', 143).status).toMatchObject({
    phase: 'Failed',
    message: expect.stringContaining('parallelism'),
  });
});

test('the exit handler waits for the pod of a step that failed before it was found again', () => {
  const stage = runningStep();
  stage.edit(() => Object.assign(stage.node('a'), { phase: 'Failed' }));
  expect(stage.started).toEqual(['a']);
  expect(stage.end('a', 143).started).toEqual(['a', 'onExit']);
});
