import { Readable } from 'node:stream';
import { KubeError, createClock } from '@tiphys/kube';
import { manualClock } from '@tiphys/kube/testing';
import { expect, test } from 'vitest';
import { Entrypoints } from './entrypoints.ts';
import { parseImageName } from './image-name.ts';
import { covers } from './pull-secrets.ts';

const digest = (digit) => `sha256:${digit.repeat(64)}`;
const variant = (architecture, digit) => ({ digest: digest(digit), platform: { os: 'linux', architecture } });
const documents = {
  'manifests/v1': { manifests: [variant('amd64', '1'), variant('arm64', '2')] },
  [`manifests/${digest('1')}`]: { config: { digest: digest('3') } },
  [`manifests/${digest('2')}`]: { config: { digest: digest('4') } },
  [`blobs/${digest('3')}`]: { config: { Entrypoint: ['amd'], Cmd: null } },
  [`blobs/${digest('4')}`]: { config: { Entrypoint: ['arm'], Cmd: ['-v'] } },
};
const password = 'password-marker';
const login = `Basic ${btoa(`me:${password}`)}`;
const pullSecret = (auths) => ({ data: { '.dockerconfigjson': btoa(JSON.stringify({ auths })) } });
const objects = {
  'serviceaccounts/puller': { imagePullSecrets: [{ name: 'right' }] },
  'secrets/right': pullSecret({ 'https://registry.test/v1/': { username: 'me', password } }),
  'secrets/wrong': pullSecret({ 'registry.test': { auth: btoa('me:old-marker') } }),
  'secrets/elsewhere': pullSecret({ 'other.test': { username: 'me', password } }),
};

/** A private registry that hands out tokens, as Docker Hub does. */
async function privateRegistry(url, { headers: { authorization } }) {
  if (url.host === 'tokens.test') {
    return authorization === login ? Response.json({ token: 'granted' }) : new Response(authorization, { status: 401 });
  }
  if (authorization !== 'Bearer granted') {
    const headers = { 'www-authenticate': 'Bearer realm="https://tokens.test/token",service="registry"' };
    return new Response(null, { status: 401, headers });
  }
  const document = documents[url.pathname.replace('/v2/team/app/', '')];
  return document ? Response.json(document) : new Response(null, { status: 404 });
}

function setUp(serve = privateRegistry) {
  const time = manualClock();
  const clock = createClock(time);
  const requests = [];
  const client = {
    get: async ({ plural }, { name }) =>
      objects[`${plural}/${name}`] ?? Promise.reject(new KubeError({ code: 404, message: 'not found' })),
  };
  async function send({ url, ...options }) {
    const response = await serve(url, options, requests.push(`${options.method} ${url.href}`));
    const headers = Object.fromEntries([...response.headers].map(([name, value]) => [name, [value]]));
    return { status: response.status, headers, body: Readable.from([Buffer.from(await response.arrayBuffer())]) };
  }
  const entrypoints = new Entrypoints({ client, clock, send });
  const query = {
    image: 'registry.test/team/app:v1',
    namespace: 'ns',
    serviceAccountName: 'default',
    architecture: 'amd64',
  };
  const lookUp = (more) => entrypoints.lookUp({ ...query, imagePullSecrets: ['right'], ...more });
  return { lookUp, requests, time };
}

test.each([
  ["the pod's secret", {}, { entrypoint: ['amd'], cmd: [] }],
  [
    "the service account's secret",
    { imagePullSecrets: [], serviceAccountName: 'puller' },
    { entrypoint: ['amd'], cmd: [] },
  ],
  [
    'the one secret of several that works',
    { imagePullSecrets: ['gone', 'wrong', 'right'] },
    { entrypoint: ['amd'], cmd: [] },
  ],
  ['the variant for the architecture', { architecture: 'arm64' }, { entrypoint: ['arm'], cmd: ['-v'] }],
])('a look-up uses %s', async (_, query, want) => {
  expect(await setUp().lookUp(query)).toEqual(want);
});

test.each([
  [{ imagePullSecrets: ['wrong'] }, /401: .*no pull secret/],
  [{ imagePullSecrets: ['elsewhere'] }, /401/],
  [{ image: 'registry.test/team/app:v2' }, /"registry.test\/team\/app:v2".*404: there is no such image/],
  [{ image: 'registry.test/../admin' }, /not a valid image name/],
  [{ architecture: 'riscv64' }, /not built for linux\/riscv64/],
])('a look-up of %j fails the step, and shows no credential', async (query, message) => {
  const error = await setUp()
    .lookUp(query)
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'StepError', message: expect.stringMatching(message) });
  expect(error.message).not.toMatch(/marker|Basic/);
});

test('an answer is shared for a while, but not with those who lack the secret', async () => {
  const { lookUp, requests, time } = setUp();
  await Promise.all([lookUp(), lookUp()]);
  const once = requests.length;
  await lookUp();
  expect(requests).toHaveLength(once);
  await time.advance(6 * 60_000);
  await lookUp();
  expect(requests).toHaveLength(2 * once);
  await expect(lookUp({ imagePullSecrets: [] })).rejects.toThrow('401');
});

const failureOf = (lookUp) =>
  lookUp().then(
    () => 'none',
    ({ name }) => name,
  );

test.each([429, 503])(
  'steps wait through a %i, without asking more often for being many, and not for ever',
  async (status) => {
    let isBack = false;
    const { lookUp, requests, time } = setUp(async (url, options) =>
      isBack ? privateRegistry(url, options) : new Response(null, { status }),
    );
    for (let step = 0; step < 20; step++) expect(await failureOf(lookUp)).toBe('RegistryBusyError');
    expect(requests).toHaveLength(1);
    const seen = [];
    for (let minute = 0; minute < 12; minute++) seen.push(await time.advance(60_000).then(() => failureOf(lookUp)));
    expect(seen.indexOf('StepError')).toBe(9);
    isBack = true;
    expect((await lookUp()).entrypoint).toEqual(['amd']);
  },
);

test.each([
  [429, 'none'],
  [503, 'none'],
  [404, 'StepError'],
])('after an answer, a %i gives the failure: %s', async (status, want) => {
  let isDown = false;
  const { lookUp, time } = setUp(async (url, options) =>
    isDown ? new Response(null, { status }) : privateRegistry(url, options),
  );
  await lookUp();
  isDown = true;
  await time.advance(24 * 3_600_000);
  expect(await failureOf(lookUp)).toBe(want);
});

test('a silent registry is given up on', async () => {
  const silent = (_, { signal }) =>
    new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const { lookUp, requests, time } = setUp(silent);
  const failure = lookUp().catch((error) => error.message);
  await expect.poll(() => requests).toHaveLength(1);
  await time.advance(15_000);
  expect(await failure).toContain('registry.test did not answer within 15 s');
});

test.each([
  ['busybox', 'docker.io', 'library/busybox', 'latest'],
  ['index.docker.io/team/app:1.0', 'docker.io', 'team/app', '1.0'],
  ['localhost:5000/app', 'localhost:5000', 'app', 'latest'],
  [`ghcr.io/a/b/c:tag@${digest('a')}`, 'ghcr.io', 'a/b/c', digest('a')],
])('%s is read as the runtime reads it', (image, registry, repository, reference) => {
  expect(parseImageName(image)).toEqual({ registry, repository, reference });
});

test.each([
  ['https://index.docker.io/v1/', 'team/app', true],
  ['*.example.test', 'eu.example.test/app', true],
  ['*.example.test', 'a.b.example.test/app', false],
  ['example.test/team', 'example.test/team/app', true],
  ['example.test/team', 'example.test/teammate/app', false],
  ['example.test', 'example.test:5000/app', false],
])('a pull secret for %s, and the image %s: %s', (pattern, image, want) => {
  expect(covers(pattern, parseImageName(image))).toBe(want);
});
