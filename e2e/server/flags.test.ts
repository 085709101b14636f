import { once } from 'node:events';
import { connect } from 'node:tls';
import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { selfSignedCertificate } from '../../apps/server/src/transport/certificate.ts';
import { apiUserRights, client, startOwnServer, useSandbox } from '../support/index.ts';

const ns = useSandbox('flags');

test('plain text, auth mode server, a base path and a managed namespace', async () => {
  const flags = ['--secure=false', '--auth-mode=server', '--base-href=argo', `--managed-namespace=${ns.name}`];
  await using server = await startOwnServer(ns.name, flags);
  const workflow = { metadata: { name: 'open' }, spec: { entrypoint: 'a', templates: [{ name: 'a', suspend: {} }] } };

  await server.running.printed(/Auth mode 'server' is on/);
  expect((await server.api.json('POST /argo/api/v1/workflows/', { workflow })).metadata.namespace).toBe(ns.name);
  expect(await server.api.json('GET /api/v1/info')).toEqual({ managedNamespace: ns.name });
  const env = { ARGO_BASE_HREF: '/argo' };
  for (const transport of ['gRPC', 'HTTP/1']) {
    expect(await server.api.as('ignored').argo(ns.name, transport)(['list', '-o', 'name'], { env })).toBe('open\n');
  }
});

test("a Secret's certificate, both auth modes, and SIGTERM", async () => {
  const { cert, key } = await selfSignedCertificate();
  const stringData = { 'tls.crt': cert, 'tls.key': key };
  await client.create(resources.secrets, { metadata: { namespace: ns.name, name: 'tls' }, stringData });
  const flags = ['--tls-certificate-secret-name=tls', '--auth-mode=server', '--auth-mode=client', '--loglevel=debug'];
  await using server = await startOwnServer(ns.name, flags);
  const api = server.api.as(await ns.account('user', await apiUserRights()));

  const socket = connect({ host: '127.0.0.1', port: Number(api.url.port), servername: 'localhost', ca: cert });
  await once(socket, 'secureConnect');
  socket.destroy();
  expect((await api.json('GET /api/v1/userinfo')).serviceAccountName).toBe('user');
  expect((await server.api.call('GET /api/v1/workflows/')).status).toBe(200);
  // A token that fails does not fall back on the server's own rights.
  expect((await api.call('GET /api/v1/workflows/')).status).toBe(403);
  expect((await api.as('marker-secret').call('GET /api/v1/workflows/')).status).toBe(401);

  const watch = await api.stream(`GET /api/v1/workflow-events/${ns.name}`);
  server.running.process.kill('SIGTERM');
  expect(await Array.fromAsync(watch)).toEqual([]);
  const { code, stdout, stderr } = await server.running.ended;
  expect(code).toBe(0);
  for (const secret of ['marker-secret', api.token, key]) expect(stdout + stderr).not.toContain(secret);
});

test('a missing certificate stops the server, which names it', async () => {
  await expect(startOwnServer(ns.name, ['--tls-certificate-secret-name=absent'])).rejects.toThrow(
    'Cannot read the TLS certificate in Secret absent',
  );
});
