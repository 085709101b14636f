import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { freePort } from '@tiphys/scripts';
import { afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { ArtifactNotFoundError, ArtifactRefusedError, loadArtifact, openStore } from '../index.ts';
import { bucketContract } from '../testing/bucket-contract.ts';
import { failureOf, filesIn, marker, optionsWith, secret, temporaryFolder } from '../testing/fixtures.ts';
import { startSeaweedFs } from '../testing/programs.ts';
import { certificate, serve } from '@tiphys/net/testing';
import { addressingOf, movedTo } from './s3-client.ts';

const secrets = { id: `${marker}Id`, key: `${marker}Key\n`, wrong: `${marker}Wrong`, token: `${marker}Token` };
const options = optionsWith(secrets);
const base = {
  bucket: 'artifacts',
  key: 'k',
  insecure: true,
  accessKeySecret: secret('id'),
  secretKeySecret: secret('key'),
};
const save = async (s3, given = options) =>
  (await openStore({ s3 }, given)).saveStream(Readable.from([Buffer.from('hello')]));
const read = async (s3, given = options) => text(await (await openStore({ s3 }, given)).openStream());

beforeEach(() => {
  vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  for (const name of ['AWS_CONFIG_FILE', 'AWS_SHARED_CREDENTIALS_FILE']) vi.stubEnv(name, '/dev/null');
});
afterEach(() => void vi.unstubAllEnvs());

describe('against SeaweedFS', () => {
  let s3;
  beforeAll(async () => {
    const { endpoint, stop } = await startSeaweedFs(secrets.id, secrets.key.trim());
    s3 = { ...base, endpoint };
    await save({ ...s3, createBucketIfNotPresent: {} });
    return stop;
  });

  bucketContract(async () => ({ at: (key) => ({ s3: { ...s3, key } }), options }));

  test.each([
    { change: { secretKeySecret: secret('wrong') }, cause: 'access denied (SignatureDoesNotMatch' },
    { change: { accessKeySecret: secret('wrong') }, cause: 'access denied (InvalidAccessKeyId' },
    { change: { secretKeySecret: secret('absent') }, cause: 'no key "absent"' },
    { change: { secretKeySecret: undefined }, cause: 'must both have a value' },
    { change: { bucket: 'absent' }, cause: 'the bucket does not exist' },
  ])('optional does not hide "$cause"', async ({ change, cause }) => {
    const artifact = { name: 'a', optional: true, s3: { ...s3, ...change } };
    const { message } = await failureOf(loadArtifact(artifact, join(temporaryFolder(), 'a'), options));
    expect(message).toContain(`cannot load s3 key "k" in bucket "${artifact.s3.bucket}" at ${s3.endpoint}: `);
    expect(message).toContain(cause);
  });

  test("a guard withholds the SDK's credentials, or hides older objects from them", async () => {
    vi.stubEnv('AWS_ACCESS_KEY_ID', secrets.id);
    vi.stubEnv('AWS_SECRET_ACCESS_KEY', secrets.key.trim());
    const absent = { ...secret('absent'), optional: true };
    const own = { ...s3, accessKeySecret: absent, secretKeySecret: absent };
    const since = (year) => ({ ...options, guard: { ownIdentitySince: new Date(year, 0) } });
    const refusing = { ...options, guard: { identityRefusal: 'not yours' } };
    expect(await failureOf(read(own, refusing))).toBeInstanceOf(ArtifactRefusedError);
    expect(await Promise.all([read(s3, refusing), read(s3, since(3000)), read(own, since(2000))])).toEqual(
      Array(3).fill('hello'),
    );
    expect(await failureOf(read(own, since(3000)))).toBeInstanceOf(ArtifactNotFoundError);
    const list = async (year) => (await openStore({ s3: own }, since(year))).list();
    expect([await list(2000), await list(3000)]).toEqual([['k'], []]);
  });

  test("uses the SDK's own credentials", async () => {
    vi.stubEnv('AWS_ACCESS_KEY_ID', secrets.id);
    vi.stubEnv('AWS_SECRET_ACCESS_KEY', secrets.key.trim());
    expect(await read({ ...s3, accessKeySecret: undefined, secretKeySecret: undefined, useSDKCreds: true })).toBe(
      'hello',
    );
  });
});

describe('against a stand-in', () => {
  const s3Error = (response, status, code, message = '') =>
    response.writeHead(status).end(`<Error><Code>${code}</Code><Message>${message}</Message></Error>`);

  test('retries a busy server and a broken download', async () => {
    const { host, requests } = await serve((_, response) => {
      if (requests.length === 1) return s3Error(response, 503, 'SlowDown');
      response.writeHead(200, { 'content-length': 5 });
      return requests.length === 2 ? response.write('he', () => response.destroy()) : response.end('hello');
    });
    const path = join(temporaryFolder(), 'a');
    await loadArtifact({ name: 'a', s3: { ...base, endpoint: host } }, path, options);
    expect([await readFile(path, 'utf8'), requests.length]).toEqual(['hello', 3]);
  });

  test.each([
    { name: 'never answers', handle: () => {}, cause: 'no answer within 0.1 s (tried 5 times)' },
    { name: 'stalls', handle: (_, response) => response.write('he'), cause: 'no answer within 0.1 s (tried 5 times)' },
    { name: 'echoes the key', handle: (_, response) => s3Error(response, 400, 'Bad', secrets.id), cause: '[redacted]' },
    { name: 'is not S3', handle: (_, response) => response.writeHead(404).end('<html>'), cause: 'HTTP 404' },
  ])('fails when the server $name', async ({ handle, cause }) => {
    const artifact = { name: 'a', optional: true, s3: { ...base, endpoint: (await serve(handle)).host } };
    const impatient = optionsWith(secrets, { timeouts: { answerMs: cause.includes('answer') ? 100 : 30_000 } });
    expect((await failureOf(loadArtifact(artifact, join(temporaryFolder(), 'a'), impatient))).message).toContain(cause);
  });

  test('names a store that is not there', async () => {
    const port = await freePort();
    expect((await failureOf(save({ ...base, endpoint: `127.0.0.1:${port}` }))).message).toContain('ECONNREFUSED');
  });

  test('abandons the parts of a cancelled upload', async () => {
    const cancel = new AbortController();
    const { host, requests } = await serve(({ method }, response) => {
      if (method === 'PUT') cancel.abort(new Error('the step was stopped'));
      else response.end('<Result><UploadId>u1</UploadId></Result>');
    });
    const store = await openStore({ s3: { ...base, endpoint: host } }, { ...options, signal: cancel.signal });
    const { message } = await failureOf(store.saveStream(Readable.from([Buffer.alloc(9 * 1024 * 1024)])));
    expect(message).toContain('the step was stopped');
    expect(requests.map(({ method }) => method)).toEqual(['POST', 'PUT', 'DELETE']);
  });

  test.each([
    { keys: ['k/a', 'k/b'], want: { 'a/a': 'x', 'a/b': 'x' } },
    { keys: ['k/a', 'k/../../escaped'], want: {} },
  ])('loads the folder $keys page by page, and confines it', async ({ keys, want }) => {
    const { host } = await serve(({ url }, response) => {
      if (url.pathname === '/artifacts/k') return s3Error(response, 404, 'NoSuchKey');
      if (!url.searchParams.has('prefix')) return response.end('x');
      const page = Number(url.searchParams.get('continuation-token'));
      const next = page === 0 ? '<NextContinuationToken>1</NextContinuationToken>' : '';
      return response.end(`<ListBucketResult><Contents><Key>${keys[page]}</Key></Contents>${next}</ListBucketResult>`);
    });
    const folder = temporaryFolder();
    await loadArtifact({ name: 'a', s3: { ...base, endpoint: host } }, join(folder, 'a'), options).catch(() => {});
    expect(await filesIn(folder)).toEqual(want);
  });

  const sse = 'x-amz-server-side-encryption';
  test.each([
    { fields: { sessionTokenSecret: secret('token') }, headers: { 'x-amz-security-token': secrets.token } },
    { fields: { region: 'eu-west-3' }, headers: { authorization: expect.stringContaining('/eu-west-3/s3/') } },
    { fields: { encryptionOptions: { enableEncryption: true } }, headers: { [sse]: 'AES256' } },
    {
      fields: { encryptionOptions: { enableEncryption: true, kmsKeyId: 'kms', kmsEncryptionContext: '{"a": "b"}' } },
      headers: { [sse]: 'aws:kms', [`${sse}-aws-kms-key-id`]: 'kms', [`${sse}-context`]: btoa('{"a":"b"}') },
    },
  ])('sends $headers', async ({ fields, headers }) => {
    const { host, requests } = await serve((_, response) => response.end());
    await save({ ...base, endpoint: host, ...fields });
    expect(requests[0].headers).toMatchObject(headers);
  });

  test('trusts caSecret, and sends one customer key to write and to read', async () => {
    const tls = await certificate();
    const { host, requests } = await serve(
      ({ method }, response) => response.end(method === 'GET' ? 'hello' : ''),
      tls,
    );
    const encryptionOptions = { enableEncryption: true, serverSideCustomerKeySecret: secret('token') };
    const s3 = { ...base, endpoint: host, insecure: false };
    expect((await failureOf(save(s3))).message).toContain('self-signed certificate');
    const trusting = optionsWith({ ...secrets, ca: tls.cert });
    await save({ ...s3, caSecret: secret('ca'), encryptionOptions }, trusting);
    await read({ ...s3, caSecret: secret('ca'), encryptionOptions }, trusting);
    const [written, used] = requests.map(({ headers }) => String(headers[`${sse}-customer-key`]));
    expect(Buffer.from(written, 'base64')).toHaveLength(32);
    expect(used).toBe(written);
  });

  test('creates a locked, encrypted bucket', async () => {
    const { host, requests } = await serve((_, response) =>
      requests.length === 1 ? s3Error(response, 404, 'NoSuchBucket') : response.end(),
    );
    const fields = { createBucketIfNotPresent: { objectLocking: true }, encryptionOptions: { enableEncryption: true } };
    await save({ ...base, endpoint: host, ...fields });
    expect(requests[1].headers['x-amz-bucket-object-lock-enabled']).toBe('true');
    expect(String(requests[2].body)).toContain('<SSEAlgorithm>AES256');
    expect(String(requests[3].body)).toBe('hello');
  });

  test.each([
    {
      store: 'AWS',
      status: 301,
      headers: { 'x-amz-bucket-region': 'eu-west-3' },
      error: '<Code>PermanentRedirect</Code>',
    },
    { store: 'MinIO', status: 400, error: '<Code>AuthorizationHeaderMalformed</Code><Region>eu-west-3</Region>' },
  ])("finds the bucket's region once, as $store names it", async ({ status, headers, error }) => {
    const { host, requests } = await serve(({ headers: { authorization } }, response) =>
      authorization.includes('/eu-west-3/')
        ? response.end()
        : response.writeHead(status, headers).end(`<Error>${error}</Error>`),
    );
    const store = await openStore({ s3: { ...base, endpoint: host } }, options);
    for (const content of ['a', 'b']) await store.saveStream(Readable.from([Buffer.from(content)]));
    expect(requests.map(({ body }) => String(body))).toEqual(['a', 'a', 'b']);
  });

  test.each([
    ['report.html', 'text/html'],
    ['main.log', 'text/plain'],
    ['out.tgz', 'application/gzip'],
    ['html', 'application/octet-stream'],
  ])('%s is stored as %s', async (key, type) => {
    const { host, requests } = await serve((_, response) => response.end());
    await save({ ...base, endpoint: host, key });
    expect(requests[0].headers['content-type']).toBe(type);
  });

  test("Argo's variables set the size of parts, and how many are under way", async () => {
    vi.stubEnv('ARTIFACT_S3_UPLOAD_PART_SIZE_MIB', '5').stubEnv('ARTIFACT_S3_UPLOAD_THREADS', '3');
    const held = [];
    const { host, requests } = await serve(({ method, url }, response) => {
      if (method !== 'PUT') return response.end('<Result><UploadId>u1</UploadId></Result>');
      held.push(() => response.writeHead(200, { etag: url.searchParams.get('partNumber') }).end());
      return requests.length > 3 && held.splice(0).forEach((answer) => answer());
    });
    const parts = [1, 2, 3, 4, 5].map((byte) => Buffer.alloc(5 * 1024 * 1024, byte));
    await (await openStore({ s3: { ...base, endpoint: host } }, options)).saveStream(Readable.from(parts));
    const sent = requests.filter(({ method }) => method === 'PUT');
    expect(sent.map(({ url, body }) => body.equals(parts[Number(url.searchParams.get('partNumber')) - 1]))).toEqual(
      parts.map(() => true),
    );
    expect(String(requests.at(-1).body).match(/(?<=<ETag>)\d/g)).toEqual(['1', '2', '3', '4', '5']);
  });

  test('assumes roleARN', async () => {
    const role = '<AccessKeyId>ROLE</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>';
    const sts = await serve((_, response) =>
      response.end(
        `<AssumeRoleResponse><AssumeRoleResult><Credentials>${role}</Credentials></AssumeRoleResult></AssumeRoleResponse>`,
      ),
    );
    vi.stubEnv('AWS_ENDPOINT_URL_STS', sts.url);
    const { host, requests } = await serve((_, response) => response.end());
    await save({ ...base, endpoint: host, roleARN: 'arn:aws:iam::1:role/r' });
    expect(new URLSearchParams(String(sts.requests[0].body)).get('RoleArn')).toBe('arn:aws:iam::1:role/r');
    expect(requests[0].headers.authorization).toContain('Credential=ROLE/');
  });
});

test.each([
  { s3: { endpoint: 'minio:9000', insecure: true }, want: { endpoint: 'http://minio:9000/', forcePathStyle: true } },
  {
    s3: { endpoint: 'store', addressingStyle: 'virtual-hosted' },
    want: { endpoint: 'https://store/', forcePathStyle: false },
  },
  { s3: { endpoint: 's3.eu-west-1.amazonaws.com' }, want: { region: 'eu-west-1', forcePathStyle: false } },
  {
    s3: { endpoint: 's3.amazonaws.com', addressingStyle: 'path' },
    want: { region: 'us-east-1', forcePathStyle: true },
  },
])('addresses $s3', ({ s3, want }) => {
  expect(addressingOf(s3)).toMatchObject(want);
});

test.each([
  ['https://s3.us-east-1.amazonaws.com/', 'https://s3.eu-west-3.amazonaws.com/'],
  ['https://s3-us-west-2.amazonaws.com/', 'https://s3.eu-west-3.amazonaws.com/'],
  ['https://s3.dualstack.us-east-1.amazonaws.com/', 'https://s3.dualstack.eu-west-3.amazonaws.com/'],
  ['http://s3.example.test/', 'http://s3.example.test/'],
])('for a bucket in another region, %s becomes %s', (endpoint, want) => {
  expect(movedTo('eu-west-3', { endpoint, region: 'any' })).toEqual({ endpoint: want, region: 'eu-west-3' });
});
