import type { WorkflowTaskSet } from '@tiphys/core';
import { expect, test } from 'vitest';
import { placeTask } from './placement.ts';
import { agentKeyPatch, entriesOf, planSpec, specPatch, statusPatch } from './task-set.ts';
import { allOn, taskRequest } from './testing/requests.ts';

const placed = (attempt: string, kib = 0) =>
  placeTask(taskRequest({ http: { url: '', body: 'x'.repeat(kib * 1024) } }, { attempt }), allOn);

test.each([
  { name: 'a new task is put', stored: {}, wanted: { a: placed('0') }, released: [], want: { put: ['a'] } },
  {
    name: 'a stored task is left alone',
    stored: { a: placed('0') },
    wanted: { a: placed('0') },
    released: [],
    want: {},
  },
  { name: 'an unclaimed task stays as evidence', stored: { a: placed('0') }, wanted: {}, released: [], want: {} },
  {
    name: 'an earlier attempt is replaced',
    stored: { a: placed('0') },
    wanted: { a: placed('1') },
    released: ['a'],
    want: { put: ['a'], remove: ['a'] },
  },
  {
    name: 'a task waits for room',
    stored: { a: placed('0', 500) },
    wanted: { b: placed('0', 500), c: placed('0') },
    released: [],
    want: { put: ['c'], held: ['b'] },
  },
  {
    name: 'an earlier attempt does not replace a later one',
    stored: { a: placed('1') },
    wanted: { a: placed('0') },
    released: [],
    want: {},
  },
  {
    name: 'pruning makes room',
    stored: { a: placed('0', 500) },
    wanted: { b: placed('0', 500) },
    released: ['a'],
    want: { put: ['b'], remove: ['a'] },
  },
])('$name', ({ stored, wanted, released, want }) => {
  const tasks = Object.fromEntries(Object.entries(stored).map(([nodeId, { task }]) => [nodeId, task]));
  const change = planSpec({ metadata: {}, spec: { tasks } }, new Map(Object.entries(wanted)), (nodeId) =>
    released.some((id) => id === nodeId),
  );
  expect({ ...change, put: [...change.put.keys()] }).toEqual({ put: [], remove: [], held: [], ...want });
});

const taskSet = {
  metadata: { uid: 'u' },
  spec: {
    tasks: { done: { attempt: '1' }, rerun: { attempt: '2' }, garbled: { attempt: '1' }, odd: { attempt: '1' } },
  },
  status: {
    nodes: {
      done: { attempt: '1', phase: 'Succeeded' },
      rerun: { attempt: '1', phase: 'Failed' },
      garbled: { attempt: '1', phase: 'Succeeded', outputs: { parameters: 'none' } },
      odd: { attempt: '1', phase: 'Done' },
      orphan: { attempt: '1', phase: 'Succeeded' },
    },
  },
} as unknown as WorkflowTaskSet;

test('a result counts only for its own attempt, and only if it can be read', () => {
  const unreadable = {
    attempt: '1',
    result: { attempt: '1', phase: 'Error', message: expect.stringContaining('cannot be read') },
  };
  expect(Object.fromEntries(entriesOf(taskSet))).toEqual({
    done: { attempt: '1', result: { attempt: '1', phase: 'Succeeded' } },
    rerun: { attempt: '2' },
    garbled: unreadable,
    odd: unreadable,
  });
});

test('a patch of the spec that comes late changes nothing', () => {
  expect(
    specPatch({ ...taskSet, metadata: { generation: 7 } }, { put: new Map(), remove: ['rerun'], held: [] }).slice(1),
  ).toEqual([
    { op: 'test', path: '/metadata/generation', value: 7 },
    { op: 'test', path: '/spec/tasks/rerun/attempt', value: '2' },
    { op: 'remove', path: '/spec/tasks/rerun' },
  ]);
});

test('only results whose task is gone are pruned', () => {
  expect(statusPatch(taskSet)).toEqual([
    { op: 'test', path: '/metadata/uid', value: 'u' },
    { op: 'test', path: '/status/nodes/orphan/attempt', value: '1' },
    { op: 'remove', path: '/status/nodes/orphan' },
  ]);
  expect(statusPatch({ metadata: {} })).toBeUndefined();
});

test("an agent's key is added to those that a TaskSet lists, unless it is there or the TaskSet lists none", () => {
  const listing = (keys?: string) => ({
    metadata: { uid: 'u', annotations: keys ? { 'workflows.argoproj.io/agent-keys': keys } : undefined },
  });
  const path = '/metadata/annotations/workflows.argoproj.io~1agent-keys';
  expect(agentKeyPatch(listing('a'), 'b')?.slice(1)).toEqual([
    { op: 'test', path, value: 'a' },
    { op: 'add', path, value: 'a,b' },
  ]);
  expect([agentKeyPatch(listing('a,b'), 'b'), agentKeyPatch(listing(), 'b')]).toEqual([undefined, undefined]);
});
