import { hash } from 'node:crypto';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadArtifact, openStore, saveArtifact } from '../index.ts';
import { failureOf, filesIn, folderWith, marker, optionsWith, secret, temporaryFolder } from '../testing/fixtures.ts';
import { certificate, serve } from '@tiphys/net/testing';

const secrets = { user: 'user', password: `${marker}\r\n` };
const options = optionsWith(secrets);
const basicAuth = { usernameSecret: secret('user'), passwordSecret: secret('password') };
const basicHeader = `Basic ${btoa(`user:${marker}`)}`;
const read = async (http, given = options) => text(await (await openStore({ http }, given)).openStream());
const hello = () => Readable.from([Buffer.from('hello')]);

test('sends headers and credentials to their own origin only', async () => {
  const elsewhere = await serve((_, response) => response.end('hello'));
  const { url, requests } = await serve((request, response) =>
    response.writeHead(302, { location: request.url.pathname === '/a' ? '/b' : elsewhere.url }).end(),
  );
  const http = {
    url: `${url}/a`,
    headers: [{ name: 'X-Key', value: 'v' }],
    auth: { basicAuth, oauth2: {}, clientCert: {} },
  };
  expect(await read(http)).toBe('hello');
  expect(requests[1].headers).toMatchObject({ authorization: basicHeader, 'x-key': 'v' });
  expect(Object.keys(elsewhere.requests[0].headers).sort()).toEqual(['connection', 'host', 'user-agent']);
});

test.each([
  ['header', '{"access_token":"token"}'],
  ['form', '{"access_token":"token"}'],
  ['header', 'token_type=bearer&access_token=t%6Fken\n'],
])('gets an OAuth2 token from a server that reads the %s and answers %j', async (place, answer) => {
  const tokens = await serve(({ headers, body }, response) => {
    const isKnown =
      place === 'header' ? headers.authorization === basicHeader : String(body).includes(`client_secret=${marker}`);
    response.writeHead(isKnown ? 200 : 401).end(answer);
  });
  const { url } = await serve(({ headers }, response) => response.end(headers.authorization));
  const oauth2 = {
    clientIDSecret: secret('user'),
    clientSecretSecret: secret('password'),
    tokenURLSecret: secret('url'),
    scopes: ['a', 'b'],
    endpointParams: [{ key: 'audience', value: 'x&y' }],
  };
  expect(await read({ url, auth: { oauth2 } }, optionsWith({ ...secrets, url: tokens.url }))).toBe('Bearer token');
  expect(String(tokens.requests[0].body)).toBe('audience=x%26y&grant_type=client_credentials&scope=a+b');
});

test('presents a client certificate', async () => {
  const [server, client] = [await certificate(), await certificate()];
  const trusted = getCACertificates();
  setDefaultCACertificates([server.cert]);
  onTestFinished(() => setDefaultCACertificates(trusted));
  const { url } = await serve((_, response) => response.end('hello'), {
    ...server,
    ca: client.cert,
    requestCert: true,
  });
  const clientCert = { clientCertSecret: secret('cert'), clientKeySecret: secret('key') };
  expect(await read({ url, auth: { clientCert } }, optionsWith(client))).toBe('hello');
  await failureOf(read({ url }));
});

test.each([
  {
    name: 'refuses',
    handle: (_, response) => response.writeHead(403).end(marker),
    cause: 'access denied (HTTP 403 Forbidden)',
    tries: 1,
  },
  {
    name: 'is busy',
    handle: (_, response) => response.writeHead(503).end(),
    cause: 'HTTP 503 Service Unavailable (tried 5 times)',
    tries: 5,
  },
  { name: 'hangs up', handle: (_, response) => response.destroy(), cause: 'socket hang up', tries: 5 },
  {
    name: 'loops',
    handle: (_, response) => response.writeHead(302, { location: '/a' }).end(),
    cause: 'more than 10 redirects',
    tries: 11,
  },
])('fails when the server $name', async ({ handle, cause, tries }) => {
  const { host, requests } = await serve(handle);
  const artifact = { name: 'a', optional: true, http: { url: `http://${marker}@${host}/a?token=${marker}` } };
  const { message } = await failureOf(loadArtifact(artifact, join(temporaryFolder(), 'a'), options));
  expect(message).toContain(`cannot load http artifact http://${host}/a: ${cause}`);
  expect(requests).toHaveLength(tries);
});

test('gives up on a silent server, and waits for a slow reader', async () => {
  const impatient = optionsWith({}, { timeouts: { answerMs: 200 } });
  const { url } = await serve(
    (request, response) => request.url.pathname === '/big' && response.end(Buffer.alloc(8e6)),
  );
  const stream = await (await openStore({ http: { url: `${url}/big` } }, impatient)).openStream();
  expect((await failureOf(read({ url }, impatient))).message).toContain('no answer within 0.2 s');
  expect(await text(stream)).toHaveLength(8e6);
});

test('hangs up when its stream is destroyed', async () => {
  const closed = vi.fn();
  const { url } = await serve((_, response) => response.on('close', closed).write('he'));
  (await (await openStore({ http: { url } }, options)).openStream()).destroy();
  await expect.poll(() => closed.mock.calls.length, { timeout: 20_000 }).toBe(1);
});

test('a header cannot smuggle another', async () => {
  const { url } = await serve((_, response) => response.end());
  const { message } = await failureOf(read({ url, headers: [{ name: 'a', value: `${marker}\r\nb: c` }] }));
  expect(message).toContain('header "a" has a character');
});

test('saves an archive through a redirect and a failure, and loads it', async () => {
  let stored;
  const { url, requests } = await serve((request, response) => {
    if (request.method === 'GET') return stored ? response.end(stored) : response.writeHead(404).end();
    if (request.url.pathname === '/a')
      return response.writeHead(requests.length === 2 ? 500 : 307, { location: '/b' }).end();
    stored = request.body;
    return response.writeHead(201).end();
  });
  const [artifact, target] = [{ name: 'a', optional: true, http: { url: `${url}/a` } }, temporaryFolder()];
  expect(await loadArtifact(artifact, target, options)).toBe(false);
  await saveArtifact(artifact, await folderWith({ x: '1', y: '2' }), options);
  await loadArtifact(artifact, target, options);
  expect(await filesIn(target)).toEqual({ x: '1', y: '2' });
});

test('a stream follows a redirect only with saveStreamViaFile', async () => {
  const { url, requests } = await serve((request, response) =>
    response.writeHead(request.url.pathname === '/b' ? 201 : 307, { location: '/b' }).end(),
  );
  const save = async (http) => (await openStore({ http }, options)).saveStream(hello());
  expect((await failureOf(save({ url }))).message).toContain('Set saveStreamViaFile: true');
  await save({ url, saveStreamViaFile: true });
  expect(String(requests.at(-1)?.body)).toBe('hello');
});

test('Artifactory gets credentials and checksums', async () => {
  const { url, requests } = await serve((_, response) => response.end('hello'));
  const store = await openStore({ artifactory: { url: `${url}/repo/a`, ...basicAuth } }, options);
  await store.saveStream(hello());
  expect(await text(await store.openStream())).toBe('hello');
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([basicHeader, basicHeader]);
  expect(requests[0].headers).toMatchObject({ 'content-length': '5', 'x-checksum-sha256': hash('sha256', 'hello') });
});
