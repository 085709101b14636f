import { ownedByWorkflow } from '@tiphys/core';
import { mockApi } from '@tiphys/kube/testing';
import { expect, test } from 'vitest';
import { LogReader } from './reader.ts';

const workflow = { metadata: { namespace: 'ns', name: 'wf', uid: 'u' }, spec: {} };
const podWith = (state, owner = workflow) => ({
  metadata: { name: 'wf', ownerReferences: [ownedByWorkflow(owner.metadata)] },
  status: { containerStatuses: [{ name: 'main', state }] },
});

function linesFrom(api, request = {}) {
  const call = { kube: api.client, installation: { config: {}, sharedRepositories: async () => [] } };
  const [log] = new LogReader(workflow, request, call).ofPod(podWith({ running: {} }));
  return Array.fromAsync(log.read(new AbortController().signal), ({ content }) => content);
}

test.each([
  ['has not started', podWith({ waiting: {} })],
  ['was ended before it started', podWith({ terminated: { exitCode: 137 } })],
  ['belongs to an earlier workflow of that name', podWith({ running: {} }, { metadata: { name: 'wf', uid: 'old' } })],
])('a pod that %s has no log', (_, pod) => {
  expect(new LogReader(workflow, {}, {}).ofPod(pod)).toEqual([]);
});

test('a pod that is collected just before it is read is read from the archive', async () => {
  await using api = await mockApi();
  const lines = linesFrom(api);
  const outputs = { artifacts: [{ name: 'main-logs', raw: { data: 'kept\n' } }] };
  (await api.next()).fail(404, 'NotFound');
  (await api.next()).reply({ ...workflow, status: { nodes: { wf: { id: 'wf', name: 'wf', type: 'Pod', outputs } } } });
  expect(await lines).toEqual(['kept']);
});

test('a node out of reach is noted among many logs, and is an error for one', async () => {
  await using api = await mockApi();
  const ofAll = linesFrom(api);
  (await api.next()).fail(500, 'NoRoute');
  expect(await ofAll).toEqual(['[this log cannot be read: it was NoRoute]']);

  const ofOne = linesFrom(api, { podName: 'wf' });
  (await api.next()).fail(500, 'NoRoute');
  await expect(ofOne).rejects.toThrow('it was NoRoute');
});

test('a line without end comes in parts', async () => {
  await using api = await mockApi();
  const lines = linesFrom(api);
  (await api.next()).reply('x'.repeat(3_000_000));
  const lengths = (await lines).map((line) => line.length);
  expect(Math.max(...lengths)).toBeLessThan(1_200_000);
  expect(lengths.reduce((sum, length) => sum + length)).toBe(3_000_000);
});

test('a grep that would compile to a huge program is refused', () => {
  expect(() => new LogReader(workflow, { grep: `(${'a'.repeat(900)}){1000}` }, {})).toThrow('grep repeats too much');
});
