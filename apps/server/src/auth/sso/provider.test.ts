import { Secret } from '@tiphys/core';
import { serveBehindProxy } from '@tiphys/net/testing';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { afterEach, expect, test, vi } from 'vitest';
import { Provider } from './provider.ts';

const issuer = 'https://login.test';
const [id, secret] = ['1-a.apps.test', 'GOCSPX-a_b'];
const { publicKey, privateKey } = await generateKeyPair('RS256');
const inHeader = ({ headers }) => headers.authorization === `Basic ${btoa(`${id}:${secret}`)}`;
const inForm = ({ body }) => new URLSearchParams(String(body)).get('client_secret') === secret;

afterEach(() => void vi.unstubAllEnvs());

/** Signs in at a stand-in that is behind a proxy, lists both ways to send a secret, and takes one. */
async function signIn({ accepts = inHeader, token = {}, info = {}, config = {} }) {
  const { proxy } = await serveBehindProxy(['login.test'], async (request, response) => {
    const path = request.url.pathname;
    const claims = new SignJWT({ iss: issuer, aud: id, sub: 'ada', nonce: 'n', ...token })
      .setIssuedAt()
      .setExpirationTime('1m');
    const answer = {
      '/.well-known/openid-configuration': {
        issuer,
        authorization_endpoint: issuer,
        token_endpoint: `${issuer}/token`,
        jwks_uri: `${issuer}/keys`,
        token_endpoint_auth_methods_supported: ['client_secret_post', 'client_secret_basic'],
      },
      '/keys': { keys: [await exportJWK(publicKey)] },
      '/token': {
        access_token: 'a',
        token_type: 'Bearer',
        id_token: await claims.setProtectedHeader({ alg: 'RS256' }).sign(privateKey),
      },
      '/me': info,
    }[path];
    const isRefused = path === '/token' && !accepts(request);
    response.writeHead(isRefused ? 401 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(isRefused ? { error: 'invalid_client' } : answer));
  });
  vi.stubEnv('HTTPS_PROXY', proxy);
  const settings = { issuer, clientId: { key: id }, clientSecret: { key: secret }, ...config };
  const provider = await Provider.discover(settings, async ({ key }) => new Secret(key));
  const attempt = { state: 's', nonce: 'n', verifier: 'v' };
  return provider.finish(new URL(`https://argo.test/callback?code=c&state=${attempt.state}`), attempt);
}

test.each([
  ['in a header that it does not unescape, as Google does', inHeader],
  ['in the form alone', inForm],
])('a provider may take the secret %s', async (_, accepts) => {
  expect((await signIn({ accepts })).sub).toBe('ada');
});

test('a secret that is refused both ways fails', async () => {
  await expect(signIn({ accepts: () => false })).rejects.toMatchObject({ error: 'invalid_client' });
});

test.each([
  { config: {}, info: { groups: ['info'] }, want: ['token'] },
  { config: { userInfoPath: '/me' }, info: { groups: ['info'] }, want: ['info'] },
  { config: { userInfoPath: '/me' }, info: { groups: [] }, want: [] },
  { config: { userInfoPath: '/me' }, info: {}, want: ['token'] },
  { config: { userInfoPath: '/me', customGroupClaimName: 'roles' }, info: { groups: ['info'] }, want: ['info'] },
  { config: { customGroupClaimName: 'roles' }, info: {}, want: ['role'] },
])('with $config and the user-info $info, the groups are $want', async ({ config, info, want }) => {
  expect((await signIn({ config, info, token: { groups: ['token'], roles: ['role'] } })).groups).toEqual(want);
});
