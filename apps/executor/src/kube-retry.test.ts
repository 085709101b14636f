import { KubeError } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { withRetries } from './kube-retry.ts';

test.each([
  { name: 'an outage of nine minutes is waited out', code: 0, forMs: 9 * 60_000, outcome: 'written' },
  { name: 'an outage of eleven minutes is not', code: 0, forMs: 11 * 60_000, outcome: 'gave up' },
  { name: 'the refusals of a starting server are waited out', code: 403, forMs: 3000, outcome: 'written' },
  { name: 'a missing right is not', code: 403, forMs: 4000, outcome: 'gave up' },
  { name: 'an invalid result is sent once', code: 422, forMs: 1, outcome: 'gave up' },
])('$name', async ({ code, forMs, outcome }) => {
  let now = 0;
  const clock = { monotonic: () => now, random: () => 0, sleep: async (ms) => void (now += ms) };
  async function write() {
    if (now < forMs) throw new KubeError({ code, message: 'gave up' });
  }
  const writing = withRetries(write, clock).then(() => 'written');
  expect(await writing.catch(({ message }) => message)).toBe(outcome);
});
