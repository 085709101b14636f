import { once } from 'node:events';
import { createServer } from 'node:http';
import { silentLogger } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { Gateway } from '../gateway.ts';
import { parseOptions } from '../options.ts';
import { restApp } from './rest.ts';

/** The response to a caller without a token, from a server with these flags. */
async function call(flags, method = 'GET') {
  const gateway = new Gateway({
    modes: [],
    limit: async () => {},
    measure: () => () => {},
    stopping: {},
    logger: silentLogger,
  });
  const browserPolicy = parseOptions(['server', ...flags]);
  await using server = createServer(await restApp({ gateway, routes: [], basePath: '/', browserPolicy }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { status, headers } = await fetch(`http://127.0.0.1:${server.address().port}/api/v1/info`, { method });
  server.closeAllConnections();
  return { status, headers };
}

test.each([
  { flags: [], header: 'Strict-Transport-Security', want: 'max-age=31536000' },
  { flags: ['--hsts=false'], header: 'Strict-Transport-Security', want: null },
  { flags: ['--secure=false'], header: 'Strict-Transport-Security', want: null },
  { flags: [], header: 'X-Frame-Options', want: 'DENY' },
  { flags: ['--x-frame-options', 'SAMEORIGIN'], header: 'X-Frame-Options', want: 'SAMEORIGIN' },
  { flags: ['--x-frame-options='], header: 'X-Frame-Options', want: null },
  { flags: [], header: 'Access-Control-Allow-Origin', want: null },
  { flags: ['--access-control-allow-origin=https://a'], header: 'Access-Control-Allow-Origin', want: 'https://a' },
])('with $flags, $header is $want', async ({ flags, header, want }) => {
  const { status, headers } = await call(flags);
  expect([status, headers.get(header)]).toEqual([401, want]);
});

test('a preflight needs no token, allows one, and allows no cookie', async () => {
  const { status, headers } = await call(['--access-control-allow-origin=https://a'], 'OPTIONS');
  expect(status).toBe(204);
  expect(headers.get('Access-Control-Allow-Origin')).toBe('https://a');
  expect(headers.get('Access-Control-Allow-Headers')).toContain('Authorization');
  expect(headers.get('Access-Control-Allow-Credentials')).toBeNull();
});

test('a preflight is refused unless an origin is allowed', async () => {
  expect((await call([], 'OPTIONS')).status).toBe(501);
});
