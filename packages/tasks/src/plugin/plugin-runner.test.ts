import { Secret, type LeftOutPlugin } from '@tiphys/core';
import { manualClock } from '@tiphys/kube/testing';
import { expect, test } from 'vitest';
import { idempotencyKey } from '@tiphys/net/idempotency-key';
import { NetworkError } from '@tiphys/net/http';
import type { HttpRequest } from '../http/send.ts';
import { taskContext } from '../testing/servers.ts';
import { pluginRunner } from './plugin-runner.ts';

type Answer = object | number | 'refused';
const done = { node: { phase: 'Succeeded' } };
const workflow = { name: 'wf', namespace: 'ns', uid: 'u' };

/** Each plugin gives its answers in order, and then repeats the last. */
function agentWith(scripts: Record<string, Answer[]>, leftOut: LeftOutPlugin[] = []) {
  const clock = manualClock();
  const names = Object.keys(scripts);
  const calls: string[] = [];
  const requests: HttpRequest[] = [];
  const runner = pluginRunner({
    clock,
    settings: {
      workflow,
      taskSet: 'wf',
      pluginKeys: [],
      leftOut,
      plugins: names.map((name, index) => ({ name, container: name, port: 4000 + index })),
    },
    readToken: async (container) => new Secret(`token-of-${container}`),
    async send(request) {
      const name = names[Number(new URL(request.url).port) - 4000]!;
      calls.push(`${name}@${clock.monotonic()}`);
      requests.push(request);
      const answer = scripts[name]!.length > 1 ? scripts[name]!.shift() : scripts[name]![0];
      if (answer === 'refused') throw new NetworkError('connection refused', 'ECONNREFUSED');
      if (typeof answer === 'number') return { statusCode: answer, statusMessage: 'Status', headers: {}, body: 'why' };
      return { statusCode: 200, statusMessage: 'OK', headers: {}, body: JSON.stringify(answer) };
    },
  });
  async function run(key: string) {
    const context = taskContext();
    const outcome = runner({ name: 't', attempt: '1', plugin: { [key]: null } }, context).catch((error) => ({
      thrown: error.message,
    }));
    await clock.advance(200_000);
    return { ...(await outcome), reports: context.reports };
  }
  return { run, calls, requests };
}

test("the request is Argo's, with the plugin's own token", async () => {
  const agent = agentWith({ a: [done] });
  await agent.run('a');
  const [request] = agent.requests;
  expect(request).toMatchObject({
    url: 'http://localhost:4000/api/v1/template.execute',
    method: 'POST',
    headers: { Authorization: ['Bearer token-of-a'], 'Idempotency-Key': [idempotencyKey('uid/node/0')] },
  });
  expect(JSON.parse(String(request?.body))).toEqual({
    workflow: { metadata: workflow },
    template: { name: 't', inputs: {}, outputs: {}, metadata: {}, plugin: { a: null } },
  });
});

test.each<{ name: string; scripts: Record<string, Answer[]>; key: string; want: object; calls: string[] }>([
  {
    name: 'the named plugin is asked first',
    scripts: { a: [done], b: [done] },
    key: 'b',
    want: done.node,
    calls: ['b@0'],
  },
  {
    name: 'one that declines passes the turn',
    scripts: { a: [{}], b: [done] },
    key: 'x',
    want: done.node,
    calls: ['a@0', 'b@0'],
  },
  {
    name: 'all decline',
    scripts: { a: [{}], b: [404] },
    key: 'x',
    want: { phase: 'Failed', message: 'no plugin executed the template' },
    calls: ['a@0', 'b@0'],
  },
  {
    name: '503 is tried again',
    scripts: { a: [503, 503, done] },
    key: 'a',
    want: done.node,
    calls: ['a@0', 'a@1000', 'a@3000'],
  },
  {
    name: 'five tries are the most',
    scripts: { a: [503] },
    key: 'a',
    want: { thrown: 'plugin "a" was unavailable 5 times: 503 Status: why' },
    calls: ['a@0', 'a@1000', 'a@3000', 'a@7000', 'a@15000'],
  },
  {
    name: 'another status is fatal',
    scripts: { a: [500], b: [done] },
    key: 'a',
    want: { thrown: '500 Status: why' },
    calls: ['a@0'],
  },
  {
    name: 'a plugin that is starting is waited for',
    scripts: { a: ['refused', 'refused', done] },
    key: 'a',
    want: done.node,
    calls: ['a@0', 'a@100', 'a@200'],
  },
  {
    name: 'a dead plugin does not delay another',
    scripts: { a: ['refused'], b: [done] },
    key: 'x',
    want: done.node,
    calls: ['a@0', 'b@0'],
  },
  {
    name: 'requeue goes back to the plugin that asked',
    scripts: { a: [{}], b: [{ node: { phase: 'Running', message: 'busy' }, requeue: '2m' }, done] },
    key: 'x',
    want: { ...done.node, reports: [{ phase: 'Running', message: 'busy' }] },
    calls: ['a@0', 'b@0', 'b@120000'],
  },
  {
    name: 'unknown fields are ignored and numbers become text',
    scripts: { a: [{ node: { phase: 'Succeeded', extra: 1, outputs: { parameters: [{ name: 'n', value: 3 }] } } }] },
    key: 'a',
    want: { outputs: { parameters: [{ name: 'n', value: '3' }] } },
    calls: ['a@0'],
  },
  {
    name: 'a reply without a phase is invalid',
    scripts: { a: [{ node: {} }] },
    key: 'a',
    want: { thrown: expect.stringContaining('node.phase must be') },
    calls: ['a@0'],
  },
])('$name', async ({ scripts, key, want, calls }) => {
  const agent = agentWith(scripts);
  expect(await agent.run(key)).toMatchObject(want);
  expect(agent.calls).toEqual(calls);
});

test('404 retires a plugin', async () => {
  const agent = agentWith({ a: [404], b: [done] });
  await agent.run('x');
  await agent.run('x');
  expect(agent.calls).toEqual(['a@0', 'b@0', 'b@200000']);
});

test('a plugin that never opens its port fails the step in the end', async () => {
  expect(await agentWith({ a: ['refused'] }).run('a')).toMatchObject({
    thrown: 'plugin "a" was unavailable 5 times: connection refused',
  });
});

test('a plugin that was left out fails only the steps that name it', async () => {
  const agent = agentWith({ b: [done] }, [{ name: 'a', reason: 'no port' }]);
  expect(await agent.run('a')).toMatchObject({ phase: 'Error', message: 'plugin "a" cannot start: no port' });
  expect(await agent.run('b')).toMatchObject(done.node);
});
