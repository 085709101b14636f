import { requestKeys } from '@tiphys/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sendRequest } from './send-request.ts';
import { manualClock, mockApi } from './testing/index.ts';

const keys = requestKeys('retry');
const workflow = (metadata = {}) => ({
  metadata: { namespace: 'ns', name: 'wf', uid: 'u', resourceVersion: '1', ...metadata },
});
const pending = (id) =>
  workflow({ labels: { [keys.label]: 'true' }, annotations: { [keys.options]: JSON.stringify({ id }) } });
const answered = (answer) =>
  workflow({ annotations: { [keys.answer]: JSON.stringify({ id: 'mine', uid: 'u', ...answer }) } });

async function start(ref = {}) {
  const api = await mockApi();
  onTestFinished(() => api[Symbol.asyncDispose]());
  const clock = manualClock();
  vi.spyOn(clock, 'sleep').mockResolvedValue();
  const request = { kind: 'retry', options: { id: 'mine', parameters: ['a=1'] } };
  const outcome = sendRequest(api.client, { namespace: 'ns', name: 'wf', ...ref }, request, { clock }).catch(
    (error) => error,
  );

  async function read(state) {
    const call = await api.next();
    expect(call).toMatchObject({ method: 'PATCH', body: '{}', query: { dryRun: 'All' } });
    call.reply(state);
  }
  /** Plays the way up to the watch, which it returns. */
  async function placed() {
    await read(workflow());
    (await api.next()).reply(pending('mine'));
    return api.next();
  }
  return { api, clock, outcome, read, placed };
}

test('addresses the request to the version that it read, and waits for the answer with its own id', async () => {
  const { api, outcome, read } = await start();
  await read(workflow());
  const patch = await api.next();
  const { metadata } = JSON.parse(patch.body);
  expect(metadata).toMatchObject({ resourceVersion: '1', labels: { [keys.label]: 'true' } });
  expect(JSON.parse(metadata.annotations[keys.options])).toEqual({ id: 'mine', uid: 'u', parameters: ['a=1'] });
  patch.reply(pending('mine'));

  const watch = await api.next();
  watch.emit('MODIFIED', answered({ id: 'earlier', applied: false }));
  watch.emit('MODIFIED', answered({ applied: true }));
  expect(await outcome).toEqual(answered({ applied: true }));
});

test("throws the controller's refusal", async () => {
  const { outcome, placed } = await start();
  (await placed()).emit('MODIFIED', answered({ applied: false, message: 'Cannot retry a workflow in phase Running' }));
  expect(await outcome).toMatchObject({ outcome: 'refused', message: 'Cannot retry a workflow in phase Running' });
});

test('loses a race to another request without overwriting it', async () => {
  const { api, outcome, read } = await start();
  await read(workflow());
  (await api.next()).fail(409, 'Conflict');
  await read(pending('theirs'));
  expect(await outcome).toMatchObject({ outcome: 'busy' });
});

test.each([
  { name: 'is pending', state: pending('mine'), watches: true },
  { name: 'has been applied', state: answered({ applied: true }), watches: false },
])('after a lost reply it does not ask again for what $name', async ({ state, watches }) => {
  const { api, outcome, read } = await start();
  await read(workflow());
  (await api.next()).response.destroy();
  await read(state);
  if (watches) (await api.next()).emit('MODIFIED', answered({ applied: true }));
  expect(await outcome).toEqual(answered({ applied: true }));
});

test('polls for a caller who may only patch', async () => {
  const { api, outcome, read, placed } = await start();
  (await placed()).fail(403, 'Forbidden');
  await read(pending('mine'));
  (await api.next()).fail(403, 'Forbidden');
  await read(answered({ applied: true }));
  expect(await outcome).toEqual(answered({ applied: true }));
});

test('says that the request stands when no controller answers', async () => {
  const { clock, outcome, placed } = await start();
  await placed();
  await clock.advance(30_000);
  expect(await outcome).toMatchObject({ outcome: 'unanswered', message: expect.stringContaining(keys.label) });
});

test('leaves a namesake alone, and notices a deletion', async () => {
  const namesake = await start({ uid: 'older' });
  await namesake.read(workflow());
  expect(await namesake.outcome).toMatchObject({ outcome: 'gone' });

  const deleted = await start();
  (await deleted.placed()).emit('DELETED', pending('mine'));
  expect(await deleted.outcome).toMatchObject({ outcome: 'gone' });
});
