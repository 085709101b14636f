import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { nodeBundle } from '@tiphys/scripts';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { folderWith, secret } from './testing/fixtures.ts';
import { serve } from '@tiphys/net/testing';

// The SDKs load their ways of signing in lazily, and a bundler can break that where the source works.
let outdir;
beforeAll(async () => {
  outdir = await mkdtemp(join(tmpdir(), 'bundled-'));
  await build({
    ...nodeBundle,
    entryPoints: [join(import.meta.dirname, 'testing/bundled-main.ts')],
    outdir,
    splitting: true,
  });
  return () => rm(outdir, { recursive: true });
});

async function run(action, location, variables = {}) {
  const env = { HOME: outdir, AWS_EC2_METADATA_DISABLED: 'true', METADATA_SERVER_DETECTION: 'none', ...variables };
  const args = [join(outdir, 'bundled-main.mjs'), action, JSON.stringify(location)];
  return (await promisify(execFile)(process.execPath, args, { env })).stdout.trim();
}

test.each([
  { gcs: { bucket: 'b', key: 'k' } },
  { azure: { endpoint: 'https://127.0.0.1/a', container: 'c', blob: 'k', useSDKCreds: true } },
  { oss: { endpoint: '127.0.0.1', bucket: 'b', key: 'k', useSDKCreds: true } },
  { plugin: { name: 'p', key: 'k' } },
])('a bundle opens %o', async (location) => {
  expect(await run('open', location)).toBe('opened');
});

test('a bundle reads from OSS and from GCS', async () => {
  const { url } = await serve(({ url: { search, pathname } }, response) =>
    search || pathname === '/bucket/k'
      ? response.end('hello')
      : response.writeHead(200, { 'content-type': 'application/json' }).end('{"access_token": "t", "expires_in": 600}'),
  );
  const oss = {
    endpoint: url,
    bucket: 'bucket',
    key: 'k',
    accessKeySecret: secret('id'),
    secretKeySecret: secret('key'),
  };
  expect(await run('read', { oss })).toBe('hello');
  const folder = await folderWith({ token: 't' });
  const key = {
    type: 'external_account',
    audience: 'a',
    subject_token_type: 'jwt',
    token_url: url,
    credential_source: { file: join(folder, 'token') },
  };
  const GOOGLE_APPLICATION_CREDENTIALS = join(await folderWith({ key: JSON.stringify(key) }), 'key');
  const variables = { STORAGE_EMULATOR_HOST: url, GOOGLE_APPLICATION_CREDENTIALS, GOOGLE_CLOUD_PROJECT: 'p' };
  expect(await run('read', { gcs: { bucket: 'b', key: 'k' } }, variables)).toBe('hello');
});

test.each(['a role', 'web identity', 'pod identity'])('a bundle signs in to S3 with %s', async (way) => {
  const role = { AccessKeyId: 'ROLE', SecretAccessKey: 's', SessionToken: 't', Expiration: '2100-01-01T00:00:00Z' };
  const issuer = await serve(({ method, body }, response) => {
    if (method === 'GET') return response.end(JSON.stringify({ ...role, Token: 't' }));
    const action = new URLSearchParams(String(body)).get('Action');
    const fields = Object.entries(role)
      .map(([name, value]) => `<${name}>${value}</${name}>`)
      .join('');
    return response.end(
      `<${action}Response><${action}Result><Credentials>${fields}</Credentials></${action}Result></${action}Response>`,
    );
  });
  const { host } = await serve(({ headers }, response) => response.end(headers.authorization));
  const roleARN = 'arn:aws:iam::1:role/r';
  const tokenFile = join(await folderWith({ token: 'token' }), 'token');
  const [fields, variables] = {
    'a role': [{ roleARN, accessKeySecret: secret('id'), secretKeySecret: secret('key') }, {}],
    'web identity': [{ useSDKCreds: true }, { AWS_ROLE_ARN: roleARN, AWS_WEB_IDENTITY_TOKEN_FILE: tokenFile }],
    'pod identity': [{ useSDKCreds: true }, { AWS_CONTAINER_CREDENTIALS_FULL_URI: issuer.url }],
  }[way];
  const s3 = { endpoint: host, insecure: true, bucket: 'b', key: 'k', ...fields };
  expect(await run('read', { s3 }, { AWS_ENDPOINT_URL_STS: issuer.url, ...variables })).toContain('Credential=ROLE/');
});
