import { serve, serveBehindProxy } from '@tiphys/net/testing';
import { KubeError, systemClock } from '@tiphys/kube';
import { afterEach, expect, test, vi } from 'vitest';
import { cloudLoginFor } from './cloud-logins.ts';
import { lookUpImage } from './image-look-up.ts';

const client = { get: () => Promise.reject(new KubeError({ code: 404, message: 'not found' })) };
const query = { namespace: 'ns', serviceAccountName: 'default', imagePullSecrets: [], architecture: 'amd64' };
const json = (response, value) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(value));

afterEach(() => void vi.unstubAllEnvs());

/** Each stands in for the service from which its SDK gets a token in a pod. */
const clouds = [
  {
    registry: '111122223333.dkr.ecr.eu-west-1.amazonaws.com',
    login: 'AWS:token',
    variables: (url) => ({
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_ACCESS_KEY_ID: 'id',
      AWS_SECRET_ACCESS_KEY: 'key',
      AWS_ENDPOINT_URL_ECR: url,
    }),
    answer: { authorizationData: [{ authorizationToken: btoa('AWS:token') }] },
  },
  {
    registry: 'europe-docker.pkg.dev',
    login: 'oauth2accesstoken:token',
    variables: (url) => ({
      METADATA_SERVER_DETECTION: 'assume-present',
      GCE_METADATA_HOST: url,
      GOOGLE_CLOUD_PROJECT: 'p',
      HOME: '/nonexistent',
      NO_PROXY: '127.0.0.1',
    }),
    answer: { access_token: 'token', expires_in: 600 },
  },
  {
    registry: 'team.azurecr.io',
    login: '00000000-0000-0000-0000-000000000000:exchanged token',
    variables: (url) => ({
      AZURE_TOKEN_CREDENTIALS: 'ManagedIdentityCredential',
      IDENTITY_ENDPOINT: url,
      IDENTITY_HEADER: 'any',
      NO_PROXY: '127.0.0.1',
    }),
    answer: { access_token: 'token', expires_on: 4_000_000_000 },
  },
];

test.each(clouds)(
  "a private image of $registry is read through a proxy, with the controller's identity",
  async (cloud) => {
    const issuer = await serve((_, response) => json(response.setHeader('metadata-flavor', 'Google'), cloud.answer));
    const { proxy } = await serveBehindProxy([cloud.registry], ({ url, headers, body }, response) => {
      if (url.pathname === '/oauth2/exchange')
        return json(response, { refresh_token: `exchanged ${new URLSearchParams(String(body)).get('access_token')}` });
      if (!url.pathname.includes('public') && headers.authorization !== `Basic ${btoa(cloud.login)}`) {
        return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
      }
      return json(response, { config: { digest: `sha256:${'0'.repeat(64)}`, Cmd: ['run'] } });
    });
    for (const [name, value] of Object.entries({ ...cloud.variables(issuer.url), HTTPS_PROXY: proxy }))
      vi.stubEnv(name, value);
    const lookUp = (name) =>
      lookUpImage({ ...query, image: `${cloud.registry}/${name}` }, { client, clock: systemClock });
    expect([(await lookUp('public')).cmd, issuer.requests.length]).toEqual([['run'], 0]);
    expect((await lookUp('private')).cmd).toEqual(['run']);
  },
);

test.each([
  'gcr.io.example.test',
  'notgcr.io',
  'team.azurecr.io.example.test',
  'team.azurecr.io:5000',
  'dkr.ecr.example.test',
])("%s gets no cloud's token", (registry) => {
  expect(cloudLoginFor(registry)).toBeUndefined();
});
