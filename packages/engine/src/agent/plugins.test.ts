import { expect, test } from 'vitest';
import { candidatePlugins, identifyPlugin, pluginFromConfigMap, tokenSecretName, withoutClashes } from './plugins.ts';
import { pluginContainer } from './testing/requests.ts';

const plugin = (name: string, port: number, wantsKubernetesToken = false) => ({
  name,
  port,
  container: pluginContainer(name, port),
  wantsKubernetesToken,
});
const fromConfigMap = (container: object, token?: string) =>
  pluginFromConfigMap({
    metadata: { name: 'a-executor-plugin', namespace: 'ns' },
    data: {
      'sidecar.container': JSON.stringify(container),
      ...(token && { 'sidecar.automountServiceAccountToken': token }),
    },
  });

test.each([
  ['true', true],
  ['True', false],
  [undefined, false],
])('automountServiceAccountToken %s means %s', (text, wants) => {
  expect(fromConfigMap(pluginContainer('a', 1), text)).toEqual(plugin('a', 1, wants));
});

test.each([
  [{ ports: [] }, 'at least one port'],
  [{ resources: { limits: {} } }, 'resources.requests'],
  [{ resources: { requests: {} } }, 'resources.limits'],
  [{ securityContext: undefined }, 'securityContext'],
  [{ comand: [] }, 'unknown field "comand"'],
])('a plugin with %j is invalid', (change, reason) => {
  expect(fromConfigMap({ ...pluginContainer('a', 1), ...change })).toEqual({
    name: 'a',
    reason: expect.stringContaining(reason),
  });
});

test.each([
  { keys: ['a'], ports: [1] },
  { keys: ['c', 'a'], ports: [1, 4] },
  { keys: ['c', 'other'], ports: [4, 1, 2] },
])('the keys $keys start the plugins on $ports', ({ keys, ports }) => {
  expect(candidatePlugins([plugin('a', 1), plugin('b', 2), plugin('a', 3), plugin('c', 4)], keys)).toMatchObject(
    ports.map((port) => ({ port })),
  );
});

test.each([
  { wants: false, account: undefined, keys: ['a'], want: { identity: { kind: 'none' } } },
  {
    wants: true,
    account: { tokenSecret: 's', secretExists: true },
    keys: [],
    want: { identity: { kind: 'tokenSecret', name: 's' } },
  },
  {
    wants: true,
    account: { tokenSecret: 's', secretExists: false },
    keys: ['a'],
    want: { reason: expect.stringContaining('Create the Secret "s"') },
  },
  { wants: true, account: undefined, keys: ['a'], want: { identity: { kind: 'agent' } } },
  {
    wants: true,
    account: undefined,
    keys: ['b'],
    want: { reason: expect.stringContaining('no service account "a-executor-plugin"') },
  },
])('wanting a token $wants, with account $account and keys $keys', ({ wants, account, keys, want }) => {
  expect(identifyPlugin(plugin('a', 1, wants), account, keys)).toMatchObject(want);
});

test('a token Secret is the first listed, else the annotated, else the conventional one', () => {
  const metadata = { name: 'a', annotations: { 'workflows.argoproj.io/service-account-token.name': 'annotated' } };
  const accounts = [{ metadata, secrets: [{ name: 'listed' }] }, { metadata }, { metadata: { name: 'a' } }];
  expect(accounts.map(tokenSecretName)).toEqual(['listed', 'annotated', 'a.service-account-token']);
});

test('the later of two plugins that clash is left out', () => {
  const started = [plugin('a', 1), plugin('b', 1), plugin('main', 2)].map((each) =>
    identifyPlugin(each, undefined, []),
  );
  expect(withoutClashes(started)).toMatchObject([
    { port: 1 },
    { reason: 'its port 1 is taken by plugin "a"' },
    { reason: 'its container name "main" is taken by the agent' },
  ]);
});
