import { expect, test } from 'vitest';
import { WarmStep } from './warm-step.ts';

const entry = { name: 'step', attempt: '0', annotations: {}, graceSeconds: 30 };
const recalled = { report: { process: 'p', steps: {} }, generation: 2, isDead: true };
const overwritten = { generation: 2, isDead: true };

function placesAfter(...changes) {
  const step = new WarmStep({ namespace: 'ns', name: 'wf', uid: 'uid' }, entry);
  return changes.map(([worker, state]) => {
    step.stored = { ...entry, worker, generation: 1 };
    step.update(state, undefined, 0);
    return step.place;
  });
}

test("a step that its worker has not started is not lost with that worker's report", () => {
  expect(placesAfter(['a', recalled], ['a', overwritten])).toEqual(['waiting', 'waiting']);
});

test('it can be lost with the next worker', () => {
  expect(placesAfter(['a', recalled], ['b', overwritten])).toEqual(['waiting', 'lost']);
});
