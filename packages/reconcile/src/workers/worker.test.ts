import { expect, test } from 'vitest';
import { Worker } from './worker.ts';

const [earlier, now] = ['2030-01-01T00:00:00Z', '2030-01-01T00:00:40Z'];
const clock = { now: () => Date.parse(now), monotonic: () => 0 };

test.for([
  ['now, if no controller has noted it', {}, now],
  ['when an earlier controller noted it', { isClosed: true, endedAt: earlier }, earlier],
])('a pod that is missing counts as deleted %s', ([, spec, deletedAt]) => {
  const worker = new Worker({ clock } as any, 'worker');
  worker.seeTaskSet({ metadata: { name: 'worker', uid: 'uid', resourceVersion: '1' }, spec } as any, 'watch');
  worker.losePod();
  expect(worker.state.pod?.metadata.deletionTimestamp).toBe(deletedAt);
});
