import { expect, test } from 'vitest';
import { beyondRetention } from './retention.ts';

const workflow = (name, phase, second, metadata = {}) => ({
  metadata: { name, ...metadata },
  spec: {},
  status: { phase, finishedAt: `2026-01-01T00:00:0${second}Z` },
});
const workflows = [
  workflow('new', 'Succeeded', 3),
  workflow('old', 'Succeeded', 1),
  workflow('middle', 'Succeeded', 2),
  workflow('leaving', 'Succeeded', 4, { deletionTimestamp: '2026-01-01T00:00:05Z' }),
  workflow('failed', 'Failed', 1),
  workflow('errored', 'Error', 1),
  workflow('running', 'Running', 0),
];

test.each([
  { name: 'no policy keeps all', retentionPolicy: undefined, want: [] },
  { name: 'the latest are kept', retentionPolicy: { completed: 1 }, want: ['middle', 'old'] },
  { name: 'one that is being deleted takes no room', retentionPolicy: { completed: 3 }, want: [] },
  { name: 'each phase has its own limit', retentionPolicy: { failed: 1, errored: 0 }, want: ['errored'] },
])('$name', ({ retentionPolicy, want }) => {
  expect(beyondRetention(workflows, { retentionPolicy }).map(({ metadata }) => metadata.name)).toEqual(want);
});
