import { expect, test } from 'vitest';
import { linkAddress } from './link-variables.ts';

const workflow = {
  metadata: { name: 'w', namespace: 'n', labels: { 'a.b/c': 'x&y' } },
  spec: {},
  status: { startedAt: '1970-01-01T00:00:01Z' },
};

test.each([
  ['https://a/${metadata.namespace}/${metadata.name}/${workflow.metadata.name}', 'https://a/n/pod/w'],
  [
    '/a?from=${status.startedAtEpoch}&to=${status.finishedAtEpoch}&end=${status.finishedAt}',
    '/a?from=1000&to=5000&end=null',
  ],
  ['?a=${workflow.metadata.labels.a.b/c}&b=${workflow.constructor.name}', '?a=x%26y&b='],
  ['javascript:alert(1)', undefined],
])('the link %s', (pattern, want) => {
  expect(linkAddress(pattern, { workflow, name: 'pod' }, 5000)).toBe(want);
});
