import { expect, test } from 'vitest';
import { PodPace } from './pod-pace.ts';

const times = (count, ms) => Array.from({ length: count }, () => ms);

test.each([
  { name: 'keeps its window while calls are quick', took: [10, 21, 15], window: 16, restMs: 0 },
  { name: 'keeps it while calls are evenly slow', took: times(50, 400), window: 16, restMs: 0 },
  { name: 'halves it for each call that met a queue', took: [10, 30, 30], window: 4, restMs: 0 },
  { name: 'rests when one call at a time is too many', took: [4, ...times(5, 15)], window: 1, restMs: 15 },
  { name: 'rests only briefly after a very slow call', took: [4, ...times(5, 9000)], window: 1, restMs: 20 },
  { name: 'widens it again by one for each quick call', took: [10, ...times(5, 30), 10, 10], window: 3, restMs: 0 },
  { name: 'gets used to calls that stay slower', took: [10, ...times(400, 100)], window: 16, restMs: 0 },
  { name: 'gives way to nobody when alone', took: [10, ...times(5, 300)], isAlone: true, window: 16, restMs: 0 },
])('a workflow that makes pods $name', ({ took, isAlone, window, restMs }) => {
  const pace = new PodPace();
  for (const ms of took) pace.record(ms, !isAlone);
  expect({ window: pace.window, restMs: pace.restMs }).toEqual({ window, restMs });
});
