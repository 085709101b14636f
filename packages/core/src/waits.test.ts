import { expect, test } from 'vitest';
import { Waits } from './waits.ts';

const metadata = { name: 'wf', uid: 'u' };
const node = (id) => ({ id, name: id, type: 'Pod' });

test('waits are read back, by the workflow that they are about and by no copy of it', () => {
  const waits = new Waits({ metadata });
  waits.set(node('wf'), 2);
  waits.set(node('wf-4294967295'), -1);
  const read = (uid) => new Waits({ metadata: { ...metadata, uid, annotations: waits.annotations } });
  expect(['wf', 'wf-4294967295', 'wf-1'].map((id) => read('u').get(node(id)))).toEqual([2, 0, undefined]);
  expect(read('copy').get(node('wf'))).toBeUndefined();
});

test('the annotation stays small however many steps there are', () => {
  const waits = new Waits({ metadata });
  for (let index = 0; index < 50_000; index++) waits.set(node(`wf-${4e9 + index}`), 600);
  expect(JSON.stringify(waits.annotations).length).toBeLessThan(16_000);
});
