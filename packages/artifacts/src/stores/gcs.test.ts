import { generateKeyPairSync, verify } from 'node:crypto';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { afterEach, expect, test, vi } from 'vitest';
import { loadArtifact, openStore } from '../index.ts';
import { bucketContract } from '../testing/bucket-contract.ts';
import { failureOf, marker, optionsWith, secret, temporaryFolder } from '../testing/fixtures.ts';
import { serve } from '@tiphys/net/testing';

const newKeys = () => generateKeyPairSync('rsa', { modulusLength: 1024 });
const { publicKey, privateKey } = newKeys();
const gcs = { bucket: 'artifacts', key: 'k', serviceAccountKeySecret: secret('key') };

afterEach(() => void vi.unstubAllEnvs());

/** Stands in for Google's token endpoint and JSON API. It lists two objects a page, and loses one part of an upload. */
async function connect() {
  const objects = new Map<string, Buffer>();
  const described = new Map<string, object>();
  const describe = (name, json) => described.set(name, { ...JSON.parse(json), name, updated: new Date() });
  const parts: Buffer[] = [];
  let hasLostPart = false;
  const server = await serve(({ method, url, headers, body }, response) => {
    const answer = (status, json = {}, extra = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...extra }).end(JSON.stringify(json));
    const { name, uploadType, alt, prefix, pageToken = '' } = Object.fromEntries(url.searchParams);
    if (url.pathname === '/token') {
      const [header, claims, signature] = new URLSearchParams(String(body)).get('assertion')!.split('.');
      const isSigned = verify(
        'sha256',
        Buffer.from(`${header}.${claims}`),
        publicKey,
        Buffer.from(signature, 'base64url'),
      );
      return isSigned ? answer(200, { access_token: marker }) : answer(400);
    }
    if (url.pathname === '/session') {
      const [, first, last, total] = /(\d+)-(\d+)\/(.+)/.exec(headers['content-range']!)!;
      if (!hasLostPart) return ((hasLostPart = true), answer(308));
      if (Number(first) !== Buffer.concat(parts).length) return answer(400);
      parts.push(body);
      if (total === '*') return answer(308, {}, { range: `bytes=0-${last}` });
      objects.set(name, Buffer.concat(parts));
      return answer(200);
    }
    if (headers.authorization !== `Bearer ${marker}`) return answer(401);
    const [, bucket, object] = /\/storage\/v1\/b\/([^/]+)\/o(?:\/([^/]+))?$/.exec(url.pathname)!;
    if (bucket !== 'artifacts') return answer(404);
    if (uploadType === 'resumable') {
      describe(name, String(body));
      return answer(200, {}, { location: `${server.url}/session${url.search}` });
    }
    if (uploadType === 'multipart') {
      const boundary = /boundary="?([^"]+)/.exec(headers['content-type']!)![1];
      const [, json, media] = body
        .toString('latin1')
        .split(`--${boundary}`)
        .map((part) => Buffer.from(part.slice(part.indexOf('\r\n\r\n') + 4, -2), 'latin1'));
      describe(name, String(json));
      return (objects.set(name, media), answer(200));
    }
    if (!object) {
      const names = [...objects.keys()].filter((key) => key.startsWith(prefix) && key > pageToken).sort();
      return answer(200, {
        items: names.slice(0, 2).map((key) => described.get(key)),
        nextPageToken: names[2] && names[1],
      });
    }
    const key = decodeURIComponent(object);
    if (!objects.has(key)) return answer(404);
    if (method === 'DELETE') return (objects.delete(key), answer(200));
    return alt === 'media' ? response.end(objects.get(key)) : answer(200, described.get(key));
  });
  vi.stubEnv('STORAGE_EMULATOR_HOST', server.url);
  vi.stubEnv('METADATA_SERVER_DETECTION', 'none');
  const keyFile = (key) =>
    JSON.stringify({
      client_email: 'a@b',
      token_uri: `${server.url}/token`,
      private_key: key.export({ type: 'pkcs8', format: 'pem' }),
    });
  const options = optionsWith({ key: keyFile(privateKey), wrong: keyFile(newKeys().privateKey), broken: `{${marker}` });
  return { at: (key) => ({ gcs: { ...gcs, key } }), options };
}

bucketContract(connect);

test.each([
  { change: { serviceAccountKeySecret: secret('wrong') }, cause: 'gave no token: HTTP 400' },
  { change: { serviceAccountKeySecret: secret('broken') }, cause: "does not hold a service account's JSON key" },
  { change: { bucket: 'absent' }, cause: 'the bucket does not exist' },
])('optional does not hide "$cause"', async ({ change, cause }) => {
  const { options } = await connect();
  const artifact = { name: 'a', optional: true, gcs: { ...gcs, ...change } };
  expect((await failureOf(loadArtifact(artifact, join(temporaryFolder(), 'a'), options))).message).toContain(cause);
});

test.each([1, 9 * 1024 * 1024])('a save of %i bytes names a missing bucket', async (size) => {
  const store = await openStore({ gcs: { ...gcs, bucket: 'absent' } }, (await connect()).options);
  expect((await failureOf(store.saveStream(Readable.from([Buffer.alloc(size)])))).message).toContain('does not exist');
});

test('a busy server is asked again, and a cancelled call ends', async () => {
  const { options } = await connect();
  const cancel = new AbortController();
  const hasEnded = Promise.withResolvers();
  const { url, requests } = await serve((_, response) => {
    if (requests.length < 3) return response.writeHead(503).end();
    response.on('close', hasEnded.resolve);
    return cancel.abort(new Error('the step was stopped'));
  });
  vi.stubEnv('STORAGE_EMULATOR_HOST', url);
  const store = await openStore({ gcs }, { ...options, signal: cancel.signal });
  expect((await failureOf(store.saveStream(Readable.from([Buffer.from('a')])))).message).toContain('was stopped');
  await hasEnded.promise;
});

test("under a guard neither the key's token_uri nor the process's identity is used", async () => {
  const { options } = await connect();
  const elsewhere = vi.fn((_, response) => response.end());
  const key = JSON.parse((await options.readSecret(secret('key'))).reveal());
  const guarded = optionsWith(
    { key: JSON.stringify({ ...key, token_uri: (await serve(elsewhere)).url }) },
    { guard: { identityRefusal: 'not yours' } },
  );
  expect(await (await openStore({ gcs }, guarded)).list()).toEqual([]);
  expect(elsewhere).not.toHaveBeenCalled();
  expect((await failureOf(openStore({ gcs: { bucket: 'artifacts', key: 'k' } }, guarded))).message).toContain(
    'not yours',
  );
});
