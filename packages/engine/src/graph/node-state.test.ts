import { expect, test } from 'vitest';
import { play } from '../testing/stage.ts';
import { messageFor, plainText, stateOf } from './node-state.ts';

const states = [
  ['Running', { is: 'stopping', phase: 'Failed', cause: 'a deadline:\npassed' }],
  ['Pending', { is: 'stopping', phase: 'Error', cause: 'pod deleted', until: Date.UTC(2030, 0) }],
  ['Running', { is: 'stopping', phase: 'Succeeded' }],
  ['Omitted', { is: 'leftOut' }],
  ['Failed', { is: 'neverStarted', cause: 'timeout' }],
  ['Skipped', { is: 'reused', originalId: 'wf-1' }],
] as const;

test.each(states)('a %s node keeps the state %j, and no text from outside passes for it', (phase, state) => {
  const message = messageFor(state);
  expect(stateOf({ phase, message })).toEqual(state);
  expect(stateOf({ phase, message: plainText({ phase, message }) })).toBeUndefined();
});

const plugin = `templates: [{name: ask, plugin: {hello: {}}}]`;

test('a plugin that says it is stopping something goes on after a restart', () => {
  const stage = play(`{main: {steps: [[{name: a, template: ask}]]}, ${plugin}}`, {}, (on) => {
    on.answer('a', { phase: 'Running', message: 'Stopping: the old replicas' });
    on.pass(1000).answer('a', { phase: 'Succeeded' });
  });
  expect(stage.phases).toEqual({ a: 'Succeeded' });
});

test('a step gets its exit handler, whatever its last words are', () => {
  const stage = play(`{main: {steps: [[{name: a, template: ask, onExit: ok}]]}, ${plugin}}`, {}, (on) =>
    on.answer('a', { phase: 'Failed', message: 'job 7 was lost (the step never started)' }),
  );
  expect(stage.phases).toEqual({ a: 'Failed', 'a.onExit': 'Succeeded' });
});
