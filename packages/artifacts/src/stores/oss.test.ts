import { createHmac, hash } from 'node:crypto';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { serve } from '@tiphys/net/testing';
import { afterEach, expect, test, vi } from 'vitest';
import { loadArtifact, openStore } from '../index.ts';
import { bucketContract } from '../testing/bucket-contract.ts';
import { failureOf, marker, optionsWith, secret, temporaryFolder } from '../testing/fixtures.ts';
import { addressingOf } from './oss-client.ts';

const options = optionsWith({ id: 'id', key: `${marker}Key`, wrong: `${marker}Wrong` });
const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

afterEach(() => void vi.unstubAllEnvs());

/** Version 1 of OSS's signature. */
function signatureOf({ method, url, headers }) {
  const own = Object.keys(headers)
    .filter((name) => name.startsWith('x-oss-'))
    .sort();
  const signedKeys = ['lifecycle', 'partNumber', 'uploadId', 'uploads'].filter((name) => url.searchParams.has(name));
  const query = signedKeys.map((name) => [name, url.searchParams.get(name)].filter(Boolean).join('=')).join('&');
  const lines = [
    method,
    headers['content-md5'] ?? '',
    headers['content-type'] ?? '',
    headers['x-oss-date'],
    ...own.map((name) => `${name}:${headers[name]}`),
    decodeURIComponent(url.pathname) + (query && `?${query}`),
  ];
  return `OSS id:${createHmac('sha1', `${marker}Key`).update(lines.join('\n')).digest('base64')}`;
}

/** Stands in for OSS. It checks signatures and checksums, and lists two objects a page. */
async function connect(buckets = ['artifacts']) {
  const objects = new Map();
  const uploads = new Map();
  const settings = { lifecycle: '' };
  const server = await serve((request, response) => {
    const { method, url, headers, body } = request;
    const xml = (status, text) => response.writeHead(status, { 'content-type': 'application/xml' }).end(text);
    const fail = (status, code) => xml(status, `<Error><Code>${code}</Code><Message>No.</Message></Error>`);
    const [, bucket, key] = /^\/([^/]+)\/(.*)$/s.exec(decodeURIComponent(url.pathname));
    const { prefix, marker: after = '', uploadId, partNumber } = Object.fromEntries(url.searchParams);
    const described = Object.entries(headers).filter(([name]) => /^(x-oss-(meta-|tagging)|content-type)/.test(name));

    if (headers.authorization !== signatureOf(request)) return fail(403, 'SignatureDoesNotMatch');
    if (body.length > 0 && headers['content-md5'] !== hash('md5', body, 'base64')) return fail(400, 'InvalidDigest');
    if (method === 'PUT' && !key && !url.search) return (buckets.push(bucket), xml(200));
    if (!buckets.includes(bucket)) return fail(404, 'NoSuchBucket');
    if (url.searchParams.has('lifecycle')) {
      if (method === 'PUT') settings.lifecycle = String(body);
      return settings.lifecycle ? xml(200, settings.lifecycle) : fail(404, 'NoSuchLifecycle');
    }
    if (!key) {
      const keys = [...objects.keys()].filter((each) => each.startsWith(prefix) && each > after).sort();
      const contents = keys
        .slice(0, 2)
        .map(
          (each) =>
            `<Contents><Key>${escape(each)}</Key><LastModified>2026-01-01T00:00:00.000Z</LastModified><Owner><ID>1</ID></Owner></Contents>`,
        );
      const next = keys[2]
        ? `<IsTruncated>true</IsTruncated><NextMarker>${escape(keys[1])}</NextMarker>`
        : '<IsTruncated>false</IsTruncated>';
      return xml(200, `<ListBucketResult>${next}${contents.join('')}</ListBucketResult>`);
    }
    if (url.searchParams.has('uploads')) {
      uploads.set(key, { described, parts: [] });
      return xml(200, '<InitiateMultipartUploadResult><UploadId>u1</UploadId></InitiateMultipartUploadResult>');
    }
    if (partNumber)
      return (
        (uploads.get(key).parts[partNumber - 1] = body), response.writeHead(200, { etag: `"${partNumber}"` }).end()
      );
    if (uploadId) {
      objects.set(key, { described: uploads.get(key).described, content: Buffer.concat(uploads.get(key).parts) });
      return xml(200, '<CompleteMultipartUploadResult></CompleteMultipartUploadResult>');
    }
    if (method === 'PUT') return (objects.set(key, { described, content: body }), xml(200));
    if (method === 'DELETE') return (objects.delete(key), xml(204));
    if (!objects.has(key)) return fail(404, 'NoSuchKey');
    return response.writeHead(200, Object.fromEntries(objects.get(key).described)).end(objects.get(key).content);
  });
  const oss = {
    endpoint: server.host,
    bucket: 'artifacts',
    key: 'k',
    accessKeySecret: secret('id'),
    secretKeySecret: secret('key'),
  };
  const save = async (fields) =>
    (await openStore({ oss: { ...oss, ...fields } }, options)).saveStream(Readable.from([Buffer.from('a')]));
  return { at: (key) => ({ oss: { ...oss, key } }), options, oss, save, objects, settings, requests: server.requests };
}

bucketContract(() => connect());

test.each([
  { change: { secretKeySecret: secret('wrong') }, cause: 'access denied (SignatureDoesNotMatch' },
  { change: { secretKeySecret: undefined }, cause: 'must both have a value' },
  { change: { bucket: 'absent' }, cause: 'the bucket does not exist' },
])('optional does not hide "$cause"', async ({ change, cause }) => {
  const artifact = { name: 'a', optional: true, oss: { ...(await connect()).oss, ...change } };
  expect((await failureOf(loadArtifact(artifact, join(temporaryFolder(), 'a'), options))).message).toContain(cause);
});

test('creates a bucket if asked', async () => {
  const { save, objects } = await connect([]);
  expect((await failureOf(save({}))).message).toContain('set createBucketIfNotPresent');
  await save({ createBucketIfNotPresent: true });
  expect([...objects.keys()]).toEqual(['k']);
});

test("sends securityToken, or with useSDKCreds the process's own, which a guard withholds", async () => {
  const { save, oss, requests } = await connect();
  await save({ securityToken: 'given' });
  vi.stubEnv('ALIBABA_CLOUD_ECS_METADATA_DISABLED', 'true').stubEnv('ALIBABA_CLOUD_SECURITY_TOKEN', 'own');
  vi.stubEnv('ALIBABA_CLOUD_ACCESS_KEY_ID', 'id').stubEnv('ALIBABA_CLOUD_ACCESS_KEY_SECRET', `${marker}Key`);
  await save({ useSDKCreds: true, accessKeySecret: undefined });
  expect(requests.map(({ headers }) => headers['x-oss-security-token'])).toEqual(['given', 'own']);
  const guarded = openStore(
    { oss: { ...oss, useSDKCreds: true } },
    { ...options, guard: { identityRefusal: 'not yours' } },
  );
  expect((await failureOf(guarded)).message).toContain('not yours');
});

test("lifecycleRule adds one rule for all its objects, and keeps the bucket's others", async () => {
  const { save, objects, settings } = await connect();
  const theirs = '<Rule><ID>theirs</ID><Novel>kept</Novel></Rule>';
  settings.lifecycle = `<LifecycleConfiguration>${theirs}</LifecycleConfiguration>`;
  const lifecycleRule = { markInfrequentAccessAfterDays: 30, markDeletionAfterDays: 90 };
  for (const key of ['a', 'b']) await save({ key, lifecycleRule });
  const [kept, added, ...more] = settings.lifecycle.match(/<Rule>.*?<\/Rule>/g);
  expect([kept, more]).toEqual([theirs, []]);
  expect(added).toMatch(/<Value>30-90<.*<Transition><Days>30<.*<Expiration><Days>90</);
  expect(objects.get('b').described).toContainEqual(['x-oss-tagging', 'tiphys-lifecycle=30-90']);
});

test.each([
  [
    'oss-cn-hangzhou.aliyuncs.com',
    { endpoint: 'https://oss-cn-hangzhou.aliyuncs.com', region: 'oss-cn-hangzhou', authorizationV4: true },
  ],
  ['http://oss-eu-central-1-internal.aliyuncs.com', { region: 'oss-eu-central-1', sldEnable: false }],
  ['10.0.0.1:8080', { endpoint: 'http://10.0.0.1:8080', sldEnable: true }],
])('addresses %s', (endpoint, want) => {
  expect(addressingOf(endpoint)).toMatchObject(want);
});
