import { KubeError } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { retrying } from './retrying.ts';

test.each([
  { name: 'an hour without the API server is waited out', code: 0, forMs: 3_600_000, outcome: 'done' },
  { name: 'a minute of server errors is waited out', code: 500, forMs: 60_000, outcome: 'done' },
  { name: 'an hour of them, as from a broken webhook, is not', code: 500, forMs: 3_600_000, outcome: 'gave up' },
  { name: 'a refusal is final', code: 403, forMs: 1, outcome: 'gave up' },
])('$name', async ({ code, forMs, outcome }) => {
  let now = 0;
  const clock = { random: () => 0, sleep: async (ms) => void (now += ms) };
  async function call() {
    if (now >= forMs) return 'done';
    throw new KubeError({ code, reason: code === 0 ? 'Unreachable' : undefined, message: 'gave up' });
  }
  const calling = retrying(call, { clock, signal: new AbortController().signal });
  expect(await calling.catch(({ message }) => message)).toBe(outcome);
});
