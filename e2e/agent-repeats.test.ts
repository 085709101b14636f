import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { runningAgent, single, startEchoServer } from './support/agent/fixtures.ts';
import { client, eventually, useSandbox } from './support/index.ts';
import { labelAsker, stockCliAsker } from './support/requests.ts';

const ns = useSandbox('repeats');

test('an HTTP call keeps its idempotency key under a new agent, and each retry has another', async () => {
  const url = await startEchoServer(ns);
  const keysAt = async (path) =>
    [...(await ns.kubectl(['logs', 'echo'])).matchAll(new RegExp(`^${path} (.*)$`, 'gm'))].map(([, key]) => key);

  async function interrupted() {
    const workflow = await ns.submit(single({ http: { url: `${url}/hang`, method: 'POST', timeoutSeconds: 300 } }));
    await eventually(async () => expect(await keysAt('/hang')).toHaveLength(1), { timeoutMs: 60_000 });
    await client.delete(resources.pods, (await runningAgent(ns, workflow)).metadata);
    await eventually(async () => expect(await keysAt('/hang')).toHaveLength(2), { timeoutMs: 60_000 });
  }
  async function retried() {
    const failed = await ns.run(single({ http: { url: `${url}/500`, method: 'POST' }, retryStrategy: { limit: 1 } }));
    for (const asker of [labelAsker(ns), stockCliAsker(ns)]) {
      await asker.retry(failed);
      await ns.completed(failed);
    }
  }
  await Promise.all([interrupted(), retried()]);

  const [first, repeated] = await keysAt('/hang');
  expect(repeated).toBe(first);
  expect(new Set([first, ...(await keysAt('/500'))]).size).toBe(7);
});
