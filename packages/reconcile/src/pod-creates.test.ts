import { formatTime } from '@tiphys/core';
import { KubeError } from '@tiphys/kube';
import { manualClock } from '@tiphys/kube/testing';
import { expect, test } from 'vitest';
import { PodCreates } from './pod-creates.ts';

const pod = { namespace: 'ns', name: 'step' };
const createdAt = (time) => ({ metadata: { creationTimestamp: formatTime(time) } });

test.each([
  { answer: 'a success', code: undefined, holds: false },
  { answer: 'a refusal', code: 403, holds: false },
  { answer: 'throttling', code: 429, holds: false },
  { answer: 'no reply', code: 0, holds: true },
  { answer: "a gateway's time-out", code: 504, holds: true },
])('after $answer to a create, the pod keeps its name: $holds', async ({ code, holds }) => {
  const clock = manualClock();
  const creates = new PodCreates({ clock });
  const workflow = createdAt(clock.now() + 1000);
  const create = () => (code === undefined ? Promise.resolve() : Promise.reject(new KubeError({ code, message: '' })));
  await Promise.allSettled([creates.send('uid', pod, create)]);
  await creates.send('uid', pod, () => Promise.resolve());
  await clock.advance(59_000);
  expect(creates.holdMs(pod, workflow, false) > 0).toBe(holds);
  await clock.advance(1000);
  expect(creates.holdMs(pod, workflow, false)).toBeLessThanOrEqual(0);
});

test("a new leader lets no pod of an older workflow go while the last leader's creates may arrive", () => {
  const clock = manualClock();
  const creates = new PodCreates({ clock });
  expect(creates.holdMs(pod, createdAt(clock.now() - 5000), true)).toBe(60_000);
  expect(creates.holdMs(pod, createdAt(clock.now() - 5000), false)).toBeLessThanOrEqual(0);
  expect(creates.holdMs(pod, createdAt(clock.now() + 5000), true)).toBeLessThanOrEqual(0);
});

test('a leader whose lease has run out creates nothing', async () => {
  const creates = new PodCreates({ clock: manualClock(), holdsLease: () => false });
  await expect(creates.send('uid', pod, () => expect.unreachable())).rejects.toThrow('no longer holds the lease');
});

test("a read of a workflow's pods waits for its creates that are under way, and for no other's", async () => {
  const creates = new PodCreates({ clock: manualClock() });
  const create = Promise.withResolvers();
  const order = [];
  const sent = creates.send('uid', pod, () => create.promise).catch(() => {});
  const own = creates.afterCreates('uid', async () => order.push('own'));
  await creates.afterCreates('other', async () => order.push('other'));
  order.push('answered');
  create.reject(new KubeError({ code: 403, message: '' }));
  await Promise.all([sent, own]);
  expect(order).toEqual(['other', 'answered', 'own']);
});
