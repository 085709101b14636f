import { expect, test } from 'vitest';
import { locksOfPod } from '../pod/held-locks.ts';
import { Stage } from '../testing/stage.ts';

const hang = 'container: {image: i, command: [hang]}';

test('a pod names the locks of its workflow and of the templates around it, and no others', () => {
  const locked = (name) => `synchronization: {mutexes: [{name: ${name}}]}`;
  const stage = new Stage(`{${locked('all')},
    main: {${locked('outer')}, steps: [[{name: a, template: a}, {name: b, template: b}]]},
    templates: [{name: a, retryStrategy: {limit: 1}, ${locked('own')}, ${hang}}, {name: b, ${locked('other')}, ${hang}}]}`);
  expect(locksOfPod(stage.podOf('a(0)')).flatMap(({ locks }) => locks)).toEqual([
    'ns/Mutex/all',
    'ns/Mutex/outer',
    'ns/Mutex/own',
  ]);
});
