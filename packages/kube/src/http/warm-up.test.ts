import { expect, test } from 'vitest';
import { resources } from '../resources.ts';
import { manualClock, mockApi } from '../testing/index.ts';

const noRole = 'pods is forbidden: User "system:serviceaccount:argo:c" cannot create resource "pods" in API group ""';
const notReady = 'pods "a" is forbidden: not yet ready to handle request';
const podSecurity = 'pods "a" is forbidden: violates PodSecurity "restricted:latest"';

const createPod = (client) =>
  client.create(resources.pods, { metadata: { namespace: 'ns', name: 'a' } }).catch((error) => error);

async function loseConnection(api) {
  const call = createPod(api.client);
  (await api.next()).response.destroy();
  await call;
}

async function refusal(api, client, message) {
  const call = createPod(client);
  (await api.next()).reply({ reason: 'Forbidden', message }, 403);
  return call;
}

test.each([
  { name: 'a missing role stands', message: noRole, code: 403 },
  { name: 'a missing role just after an outage may pass', message: noRole, sinceOutageMs: 29_999, code: 503 },
  { name: 'a missing role long after an outage stands', message: noRole, sinceOutageMs: 30_000, code: 403 },
  { name: 'a verdict of admission stands even then', message: podSecurity, sinceOutageMs: 0, code: 403 },
  { name: 'admission that is not ready may always pass', message: notReady, code: 503 },
])('$name', async ({ message, sinceOutageMs, code }) => {
  const clock = manualClock();
  await using api = await mockApi({ clock });
  if (sinceOutageMs !== undefined) {
    await loseConnection(api);
    await clock.advance(sinceOutageMs);
  }
  expect(await refusal(api, api.client, message)).toMatchObject({ code, message: expect.stringContaining(message) });
});

test("an outage does not soften the refusal of another caller's request", async () => {
  await using api = await mockApi();
  await loseConnection(api);
  expect(await refusal(api, api.client.withAuthorization('Bearer caller'), noRole)).toMatchObject({ code: 403 });
});
