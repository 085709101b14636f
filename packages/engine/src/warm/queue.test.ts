import { describe, expect, test } from 'vitest';
import { assessPod } from '../pod/assess.ts';
import { mayStillRun } from '../pod/stop.ts';
import { at, exited, plan, running, withStates } from '../pod/testing/pods.ts';
import { assignSteps } from './assign.ts';
import { placeOf } from './place.ts';
import { stepPodOf } from './step-pod.ts';

const { entry, worker: workerPlan } = plan('container: { image: a, command: [run] }', {
  warm: { mostWorkers: 1 },
  attempt: '0',
}).warm;
const endOf = (code, ending = 'ran', more = {}) => ({
  finishedAt: 1000,
  report: { exits: [{ container: 'main', code, ending }] },
  ...more,
});

describe("a step's place", () => {
  const reporting = (record, more = {}) => ({ process: 'p', steps: record ? { 'wf-step-1/0': record } : {}, ...more });

  test.for([
    ['is unmarked', 1, { report: reporting(), generation: 1 }, 'queued'],
    ['was taken back before its mark', 1, { report: reporting(), generation: 2 }, 'waiting'],
    ['was marked before it could be taken back', 1, { report: reporting({ startedAt: 1 }), generation: 2 }, 'started'],
    ['was marked by the controller', undefined, { report: reporting(), generation: 2 }, 'started'],
    [
      'was never begun by a worker that has left',
      undefined,
      { report: reporting(undefined, { isClosed: true }) },
      'waiting',
    ],
    ['was stopped before it began', undefined, { report: reporting({}) }, 'waiting'],
    [
      'was marked by a worker that died',
      1,
      { report: reporting({ startedAt: 1 }), generation: 2, isDead: true },
      'lost',
    ],
    ['was not marked by a worker that died', 1, { report: reporting(), generation: 2, isDead: true }, 'waiting'],
    ['may have been marked in a report that was overwritten', 1, { generation: 2, isDead: true }, 'lost'],
    ['ended before its worker died', 1, { report: reporting({ startedAt: 1, end: endOf(0) }), isDead: true }, 'ended'],
  ])('when it %s', ([, generation, worker, place]) => {
    expect(placeOf({ ...entry, worker: 'w', generation }, worker)).toBe(place);
  });
});

test.for([
  { name: 'an idle worker gets one step, marked', workers: [[0]], waiting: 5, want: 'A' },
  { name: 'a busy worker of long steps gets none', workers: [[1, 5000]], waiting: 5, want: '' },
  {
    name: 'idle workers come first',
    workers: [
      [1, 10],
      [0, 10],
    ],
    waiting: 4,
    want: 'Baba',
  },
  { name: 'a step is left for each worker that is starting', workers: [[0, 10]], waiting: 4, starting: 2, want: 'Aa' },
  { name: 'a worker that has enough is not topped up', workers: [[20, 10]], waiting: 99, want: '' },
  { name: 'one that runs low is, to two seconds of work', workers: [[2, 400]], waiting: 99, want: 'aaaa' },
])('$name', ({ workers, waiting, starting = 0, want }) => {
  const named = workers.map(([open, paceMs], index) => ({ open, paceMs, name: 'ab'[index] }));
  const given = assignSteps(named, waiting, starting);
  expect(given.map(({ worker, isMarked }) => (isMarked ? worker.name.toUpperCase() : worker.name)).join('')).toBe(want);
});

describe('the verdict on a step', () => {
  const workerIn = (states, status = {}, metadata = {}) =>
    withStates({ ...workerPlan.pod, spec: { ...workerPlan.pod.spec, nodeName: 'node' } }, states, status, metadata);
  const up = workerIn({ wait: running, main: running });
  const down = { wait: exited(0), main: exited(0) };
  const deleted = { deletionTimestamp: at(40), deletionGracePeriodSeconds: 30 };
  const cutShort = { startedAt: 1, end: endOf(0, 'interrupted', { withWorker: true }) };
  const killed = { startedAt: 1, end: endOf(137, 'ran', { withWorker: true }) };

  test.for([
    ['waits', { place: 'waiting' }, 'Pending'],
    ['is marked', { place: 'started', worker: up }, 'Running'],
    ['succeeds', { place: 'ended', worker: up, record: { end: endOf(0) } }, 'Succeeded'],
    [
      'fails',
      { place: 'ended', worker: up, record: { end: endOf(3, 'ran', { message: 'why' }) } },
      'Failed: main: Error (exit code 3): why',
    ],
    [
      'succeeds before its worker is deleted',
      { place: 'ended', worker: workerIn(down, {}, deleted), record: { end: endOf(0) } },
      'Succeeded',
    ],
    [
      'exits 0 when it is stopped',
      { place: 'ended', worker: up, isStopped: true, record: { end: endOf(0, 'interrupted') } },
      /^Failed/,
    ],
    [
      'exits 0 when its worker is deleted',
      { place: 'ended', worker: workerIn(down, {}, deleted), record: cutShort },
      'Error: pod deleted',
    ],
    [
      'exits 0 when its worker is evicted',
      { place: 'ended', worker: workerIn(down, { reason: 'Evicted', message: 'disk' }), record: cutShort },
      'Failed: Evicted: disk',
    ],
    ['is killed, until its worker says why', { place: 'ended', worker: up, record: killed }, 'Running'],
    [
      'is killed for its memory',
      { place: 'ended', worker: workerIn({ ...down, main: exited(137, { reason: 'OOMKilled' }) }), record: killed },
      'Failed: main: OOMKilled (exit code 137)',
    ],
    [
      'loses its executor',
      { place: 'lost', worker: workerIn({ ...down, wait: exited(137) }) },
      /^Error: wait: the executor ended without reporting/,
    ],
    ['is lost though its worker exits 0', { place: 'lost', worker: workerIn(down) }, /^Error/],
  ] as const)('that %s', ([, state, want]) => {
    const pod = stepPodOf({ name: 'wf', namespace: 'ns', uid: 'uid' }, { entry, ...state });
    const { phase, message } = assessPod(pod, undefined);
    expect([phase, message].filter(Boolean).join(': ')).toMatch(
      typeof want === 'string' ? new RegExp(`^${RegExp.escape(want)}$`) : want,
    );
    expect(mayStillRun(pod)).toBe(phase === 'Pending' || phase === 'Running');
  });
});
