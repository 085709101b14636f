import { methodNames, methods } from '@tiphys/api';
import { encodeProtobuf, grpcPath } from '@tiphys/api/grpc';
import { limits } from '@tiphys/core';
import { silentLogger } from '@tiphys/kube';
import { beforeAll, describe, expect, test } from 'vitest';
import { Observability } from '../../apps/server/src/observability.ts';
import { plainRoutes } from '../../apps/server/src/routes.ts';
import { operations } from '../../apps/server/src/services/index.ts';
import { RawGrpc } from '../../apps/server/src/testing/grpc-client.ts';
import { isArchived, pause } from '../database/support.ts';
import { allow, apiUserRights, installedApi, useSandbox } from '../support/index.ts';

const ns = useSandbox('access');
const elsewhere = useSandbox('elsewhere');
const spec = { entrypoint: 'main', templates: [{ name: 'main', suspend: {} }] };
const tokens = {};
let archivedUid;

beforeAll(async () => {
  tokens.insider = await ns.account('insider', await apiUserRights());
  tokens.outsider = await elsewhere.account('outsider', await apiUserRights());
  await ns.apply({ apiVersion: 'argoproj.io/v1alpha1', kind: 'WorkflowTemplate', metadata: { name: 'target' }, spec });
  await ns.submit({ metadata: { name: 'target' }, spec });
  archivedUid = (await ns.waitFor(await ns.submit({ spec: pause('0') }), isArchived)).metadata.uid;
});

const fill = (path) =>
  path
    .replaceAll(/\{namespace\}|:namespace/g, ns.name)
    .replace(/\{uid\}|:uid/, archivedUid)
    .replaceAll(/\{\w+\}|:\w+|\*/g, 'target');
const httpStatuses = { 0: 200, 7: 403, 12: 501, 16: 401 };

describe('every route', () => {
  const routes = [
    ...new Observability(silentLogger, AbortSignal.abort()).routes(),
    ...plainRoutes({ baseHref: '/', maxUploadBytes: 1 }, operations),
  ];
  const callers = [
    ['no token', () => undefined],
    ['a made-up token', () => 'made-up'],
    ["another namespace's token", () => tokens.outsider],
  ];

  test.each(callers)('of the services is closed to %s', async (who, token) => {
    using grpc = new RawGrpc(installedApi.url);
    const seen = {};
    const wanted = {};
    for (const name of methodNames) {
      const { verb, path, request, service } = methods[name];
      const message = encodeProtobuf(request, { namespace: ns.name, name: 'target' });
      const { status, json } = await installedApi.as(token()).call(`${verb} ${fill(path)}`);
      seen[name] = [status, json.code ?? 0, (await grpc.call(grpcPath(name), message, token())).code];

      const forKnownCaller = service === 'info.InfoService' ? 0 : operations[name] ? 7 : 12;
      const code = who.includes('namespace') ? forKnownCaller : 16;
      wanted[name] = [httpStatuses[code], code, code];
    }
    expect(seen).toEqual(wanted);
  });

  test.each(callers)('outside them is closed to %s, but for three', async (who, token) => {
    const open = [];
    for (const { verb, path } of routes) {
      const { status } = await installedApi.as(token()).call(`${verb} ${fill(path)}`);
      const refusals = who.includes('namespace') ? [403, 501] : [401];
      if (!refusals.includes(status)) open.push(`${path} ${status}`);
    }
    // Any known caller may read the metrics, which name no namespace.
    const metrics = who.includes('namespace') ? ['/metrics 200'] : [];
    // And may ask what they themselves may do, and for the plugins that they may list.
    const own = who.includes('namespace')
      ? routes.filter(({ path }) => /^\/api\/v1\/(rights|plugins)\//.test(path))
      : [];
    expect(open).toEqual([
      '/healthz 200',
      '/readyz 200',
      ...metrics,
      '/openapi.json 200',
      ...own.map(({ path }) => `${path} 200`),
    ]);
  });
});

test("no selector reaches past a caller's namespace", async () => {
  const list = (selector) =>
    installedApi.as(tokens.outsider).call(`GET /api/v1/workflows/?listOptions.fieldSelector=${selector}`);
  expect((await list(`metadata.namespace!=${elsewhere.name}`)).status).toBe(403);
  expect((await list(`metadata.namespace=${ns.name}`)).status).toBe(403);
  expect((await list(`metadata.namespace=${elsewhere.name}`)).json.items).toBeNull();
});

test('a scheme that Kubernetes ignores is no way in', async () => {
  const reply = await installedApi.call('GET /api/v1/info', { headers: { Authorization: `Basic ${btoa('a:b')}` } });
  expect(reply.status).toBe(401);
});

test('a cookie carries the token too', async () => {
  const headers = { Cookie: `authorization=Bearer ${tokens.insider}` };
  expect((await installedApi.call('GET /api/v1/userinfo', { headers })).json).toMatchObject({
    subject: `system:serviceaccount:${ns.name}:insider`,
    serviceAccountName: 'insider',
  });
});

test('a right to one name reaches that name alone', async () => {
  const rule = { ...allow('get', 'argoproj.io', 'workflowtemplates'), resourceNames: ['target'] };
  const api = installedApi.as(await ns.account('narrow', [rule]));
  expect((await api.call(`GET /api/v1/workflow-templates/${ns.name}/target`)).status).toBe(200);
  expect((await api.call(`GET /api/v1/workflow-templates/${ns.name}/other`)).status).toBe(403);
});

test('one who may only create can use a template, but learns nothing of it from lint', async () => {
  const api = installedApi.as(await ns.account('submitter', [allow('create', 'argoproj.io', 'workflows')]));
  const workflow = { metadata: { name: 'blind' }, spec: { workflowTemplateRef: { name: 'target' } } };
  const body = { workflow, serverDryRun: true };
  expect((await api.call(`POST /api/v1/workflows/${ns.name}`, { body })).status).toBe(200);
  expect((await api.call(`POST /api/v1/workflows/${ns.name}/lint`, { body })).status).toBe(403);
});

test("the server's own account can touch no pod, TaskSet or workflow", async () => {
  const rights = await ns.kubectl(['auth', 'can-i', '--list', '--as=system:serviceaccount:argo:argo-server']);
  expect(rights).toContain('selfsubjectreviews');
  expect(rights).not.toMatch(/^(pods|workflow|\*)/m);
});

describe('bad input is refused, and the server goes on', () => {
  const tooLarge = Buffer.alloc(limits.fileBytes + 1, ' ');

  test.each([
    ['broken JSON', '{"workflow":', 400, 'not valid JSON'],
    ['a list', '[]', 400, 'must be a JSON object'],
    ['no workflow', '{}', 400, 'workflow is required'],
    ['a wrong type', { workflow: { spec: { templates: 1 } } }, 400, 'workflow.spec.templates: must be a list'],
    ['a misspelt field', { workflow: { spec: { entrypont: 'a' } } }, 400, 'Did you mean "entrypoint"?'],
    ['another namespace', { workflow: { metadata: { namespace: 'argo' }, spec } }, 400, "is not the request's"],
    ['endless nesting', `{"workflow":${'['.repeat(1e5)}${']'.repeat(1e5)}}`, 400, 'nested deeper'],
  ])('REST: %s', async (_, body, status, message) => {
    const api = installedApi.as(tokens.insider);
    const reply = await api.call(`POST /api/v1/workflows/${ns.name}`, { body });
    expect([reply.status, reply.json.message]).toEqual([status, expect.stringContaining(message)]);
    expect((await api.call('GET /api/v1/info')).status).toBe(200);
  });

  test('REST: a body past the limit, by its length alone', async () => {
    const api = installedApi.as(tokens.insider);
    const headers = { 'Content-Length': String(tooLarge.length) };
    expect((await api.call(`POST /api/v1/workflows/${ns.name}`, { headers })).status).toBe(413);
    expect((await api.call('GET /api/v1/info')).status).toBe(200);
  });

  test.each(['%zz', 'a%2Fstatus', '..%2F..%2Fsecrets'])('REST: the name %s', async (name) => {
    expect((await installedApi.as(tokens.insider).call(`GET /api/v1/workflows/${ns.name}/${name}`)).status).toBe(400);
  });

  test.each([
    ['broken protobuf', Uint8Array.of(0x12, 0xff, 0xff, 0x03), 3],
    ['a message past the limit', tooLarge, 8],
  ])('gRPC: %s', async (_, bytes, code) => {
    using grpc = new RawGrpc(installedApi.url);
    expect(await grpc.call(grpcPath('CreateWorkflow'), bytes, tokens.insider)).toMatchObject({ code });
    expect(await grpc.call(grpcPath('GetInfo'), new Uint8Array(), tokens.insider)).toMatchObject({ code: 0 });
  });
});
