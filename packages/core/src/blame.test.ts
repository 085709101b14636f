import { expect, test } from 'vitest';
import { failureBehind } from './blame.ts';

const attempt = (message) => ({ message, nodeFlag: { retried: true } });
const nodes = new Map(
  Object.entries({
    group: { message: "child 'pod' failed" },
    pod: { message: 'OOMKilled' },
    circle: { message: "child 'circle' failed" },
    retried: { type: 'Retry', message: 'No more retries left', children: ['first', 'last', 'hook'] },
    first: attempt('Evicted'),
    last: attempt("child 'pod' failed"),
    hook: { message: 'of the hook' },
  }),
);

test.each([
  ["child 'group' failed", 'OOMKilled'],
  ["child 'group' failed: step 'pod': OOMKilled", 'OOMKilled'],
  ["child 'retried' failed", 'OOMKilled'],
  ["child 'circle' failed", "child 'circle' failed"],
  ["child 'absent' failed", undefined],
  ['OOMKilled', undefined],
])('behind "%s" is %s', (message, cause) => {
  expect(failureBehind(message, (id) => nodes.get(id))?.message).toBe(cause);
});
