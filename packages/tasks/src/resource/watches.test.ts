import { labels } from '@tiphys/core';
import { resources, silentLogger, systemClock } from '@tiphys/kube';
import { mockApi } from '@tiphys/kube/testing';
import { expect, onTestFinished, test } from 'vitest';
import { Watches } from './watches.ts';

async function setUp() {
  const api = await mockApi();
  const watches = new Watches({ client: api.client, clock: systemClock, logger: silentLogger });
  const heard: string[] = [];
  const undoings: (() => void)[] = [];
  onTestFinished(async () => {
    for (const undo of undoings) undo();
    await api[Symbol.asyncDispose]();
  });
  function subscribe(who: string, which: { name: string } | { workflow: string; node: string }) {
    const hear = (what: string) => () => void heard.push(`${who} ${what}`);
    const listener = { changed: hear('changed'), unsure: hear('unsure'), refused: hear('refused') };
    undoings.push(watches.subscribe({ resource: resources.configMaps, namespace: 'ns', ...which }, listener));
  }
  return { api, heard, subscribe };
}

const emptyList = { metadata: { resourceVersion: '1' }, items: [] };
const object = (name: string, node = '') => ({
  metadata: { name, uid: name, resourceVersion: '2', labels: { [labels.monitoredResourceNodeId]: node } },
});

test("steps share the workflow's watch, and each hears only of its own object", async () => {
  const { api, heard, subscribe } = await setUp();
  for (const node of ['a', 'b']) subscribe(node, { workflow: 'wf', node });
  (await api.next()).reply(emptyList);
  const watch = await api.next();
  expect(watch.query).toMatchObject({ watch: 'true', labelSelector: `${labels.monitoredResource}=wf` });
  watch.emit('ADDED', object('x', 'a'));
  watch.emit('MODIFIED', object('x', 'b'));
  watch.emit('DELETED', object('x', 'b'));
  await expect.poll(() => heard).toEqual(['a unsure', 'b unsure', 'a changed', 'a unsure', 'b changed', 'b unsure']);
});

test('a refusal reaches those who come later too', async () => {
  const { api, heard, subscribe } = await setUp();
  subscribe('a', { workflow: 'wf', node: 'a' });
  (await api.next()).fail(403, 'Forbidden');
  await expect.poll(() => heard).toEqual(['a refused']);
  subscribe('b', { workflow: 'wf', node: 'b' });
  expect(heard).toEqual(['a refused', 'b refused']);
});

test('past 32 watches, objects that are wanted by name share one', async () => {
  const { api, heard, subscribe } = await setUp();
  for (let number = 0; number < 40; number++) subscribe(`n${number}`, { name: `n${number}` });
  const lists = [];
  while (lists.length < 33) lists.push(await api.next());
  const shared = lists.filter(({ query }) => !query.fieldSelector);
  expect(shared).toHaveLength(1);
  shared[0]?.reply(emptyList);
  const watch = await api.next();
  expect(heard.splice(0)).toHaveLength(8);
  watch.emit('ADDED', object('unwanted'));
  watch.emit('ADDED', object('n39'));
  await expect.poll(() => heard).toEqual(['n39 changed']);
});
