import { createHmac } from 'node:crypto';
import { labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { beforeAll, describe, expect, test } from 'vitest';
import { apiUserRights, client, installedApi, nodeOf, useSandbox, watchUntil } from '../support/index.ts';

const ns = useSandbox('events');
const secret = 'known-to-both';
let api;

const binding = (name, selector, submit) => ({
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'WorkflowEventBinding',
  metadata: { name },
  spec: { event: { selector }, submit: { workflowTemplateRef: { name: 'note' }, ...submit } },
});

beforeAll(async () => {
  const rights = await apiUserRights();
  api = installedApi.as(await ns.account('sender', rights));
  const types = ['github', 'gitlab', 'bitbucket', 'bitbucketserver'];
  await Promise.all(types.map((type) => ns.account(type, rights)));
  const clients = types.map((type) => [type, JSON.stringify({ type, secret: `${secret}-${type}` })]);
  const main = { name: 'main', inputs: { parameters: [{ name: 'text', default: '' }] }, suspend: { duration: '0' } };
  await ns.apply(
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'argo-workflows-webhook-clients' },
      stringData: { broken: '{', ...Object.fromEntries(clients) },
    },
    {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'WorkflowTemplate',
      metadata: { name: 'note' },
      spec: { entrypoint: 'main', templates: [main] },
    },
    binding('faulty', 'discriminator == "note" && payload.text > 1'),
    binding('noting', 'discriminator == "note" && metadata["x-team"] == ["data"]', {
      metadata: { name: 'payload.name', labels: { size: 'string(len(payload.text))' } },
      arguments: { parameters: [{ name: 'text', valueFrom: { event: 'payload.text' } }] },
    }),
    binding('hooked', 'discriminator == "hook"', {
      metadata: { name: 'payload.name', annotations: { headers: 'toJson(keys(metadata))' } },
    }),
  );
  await ns.kubectl([
    'create',
    'rolebinding',
    'delegate',
    '--clusterrole=argo-server-delegate',
    '--serviceaccount=argo:argo-server',
  ]);
});

test("an event's text reaches its workflow as it is, while a faulty binding is reported on itself and to the sender", async () => {
  const text = '{{workflow.uid}} {{{=1 + 1}}} "quoted"';
  const reply = await api.call(`POST /api/v1/events/${ns.name}/note`, {
    body: { name: 'noted', text },
    headers: { 'X-Team': 'data' },
  });
  expect([reply.status, reply.json.message]).toEqual([
    500,
    expect.stringMatching(/^failed to dispatch event.*"faulty"/),
  ]);
  expect(reply.json.message).not.toContain('payload.text');

  const workflow = await ns.completed('noted');
  expect(nodeOf(workflow, 'WF').inputs.parameters[0].value).toBe(text);
  expect(workflow.metadata.labels).toMatchObject({ size: String(text.length), [labels.eventBinding]: 'noting' });
  const selection = { namespace: ns.name, fieldSelector: 'involvedObject.kind=WorkflowEventBinding' };
  const warning = await watchUntil(resources.events, selection, ([first]) => first);
  expect(warning).toMatchObject({
    involvedObject: { name: 'faulty' },
    reason: 'WorkflowEventBindingError',
    message: expect.stringContaining('payload.text'),
  });
});

test('an event that no binding selects starts nothing, and may have no discriminator', async () => {
  expect((await api.call(`POST /api/v1/events/${ns.name}/`, { body: { name: 'unselected' } })).status).toBe(200);
  await expect(ns.get('unselected')).rejects.toMatchObject({ code: 404 });
  expect((await api.json(`GET /api/v1/workflow-event-bindings/${ns.name}`)).items).toHaveLength(3);
});

describe.each([
  { type: 'github', sign: (key, body) => ({ 'X-GitHub-Event': 'push', 'X-Hub-Signature-256': hmac(key, body) }) },
  { type: 'gitlab', sign: (key) => ({ 'X-Gitlab-Event': 'Push Hook', 'X-Gitlab-Token': key }) },
  { type: 'bitbucket', sign: (key) => ({ 'X-Event-Key': 'repo:push', 'X-Hook-UUID': key }) },
  {
    type: 'bitbucketserver',
    sign: (key, body) => ({ 'X-Event-Key': 'repo:refs_changed', 'X-Hub-Signature': hmac(key, body) }),
  },
])('a $type webhook', ({ type, sign }) => {
  const deliver = (name, key) => {
    const body = JSON.stringify({ name });
    return installedApi.call(`POST /api/v1/events/${ns.name}/hook`, { body, headers: sign(key, body) });
  };

  test("acts as its client's account", async () => {
    expect((await deliver(type, `${secret}-${type}`)).status).toBe(200);
    const { metadata } = await client.get(resources.workflows, { namespace: ns.name, name: type });
    expect(metadata.labels[labels.creator]).toBe(`system-serviceaccount-${ns.name}-${type}`);
    expect(metadata.annotations.headers).not.toMatch(/token|uuid/);
  });

  test('is refused with another secret', async () => {
    expect((await deliver(`${type}-mistaken`, 'mistaken')).status).toBe(401);
    await expect(ns.get(`${type}-mistaken`)).rejects.toMatchObject({ code: 404 });
  });
});

test('a webhook past the limit is refused by its length alone', async () => {
  const headers = { 'X-GitHub-Event': 'push', 'Content-Length': String(2 * 1024 * 1024 + 1) };
  const { status, json } = await installedApi.call(`POST /api/v1/events/${ns.name}/hook`, { headers });
  expect([status, json.message]).toEqual([413, expect.stringContaining('2097152 bytes')]);
});

function hmac(key, body) {
  return `sha256=${createHmac('sha256', key).update(body).digest('hex')}`;
}
