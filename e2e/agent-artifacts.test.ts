import { beforeAll, expect, test } from 'vitest';
import { storedText } from './steps/store.ts';
import { acting, chains, configMap, runningAgent } from './support/agent/fixtures.ts';
import { loadFolderPlugin } from './support/folder-plugin.ts';
import { agentRights, allow, executorRights, nodeOf, outputOf, useSandbox } from './support/index.ts';

// The account has no right to Secrets.
const ns = useSandbox('agent-files', {
  rights: [...executorRights, ...agentRights, allow('create get', '', 'configmaps')],
});

beforeAll(loadFolderPlugin);

test('a manifest comes from a plain file or an archive of one, and each step saves its own log', async () => {
  const manifest = JSON.stringify(configMap('', { from: 'artifact' }, { generateName: 'loaded-' }));
  const artifacts = [
    { name: 'plain', path: '/m/a.json', archive: { none: {} } },
    { name: 'archived', path: '/m/a.json' },
    { name: 'several', path: '/m' },
  ];
  const loads = artifacts.map(({ name }) => ({
    name,
    template: 'load',
    arguments: { artifacts: [{ name: 'm', from: `{{steps.write.outputs.artifacts.${name}}}` }] },
  }));
  const templates = [
    { name: 'main', steps: [[{ name: 'write', template: 'write' }], loads] },
    {
      name: 'write',
      container: { image: 'busybox', command: ['sh', '-c', `mkdir /m; echo '${manifest}' | tee /m/a.json /m/b.json`] },
      outputs: { artifacts },
    },
    {
      name: 'load',
      inputs: { artifacts: [{ name: 'm', path: '/tmp/m' }] },
      resource: { action: 'create', manifestFrom: { artifact: { name: 'm' } } },
      outputs: { parameters: [{ name: 'name', valueFrom: { jsonPath: '{.metadata.name}' } }] },
    },
  ];
  const done = await ns.run({ spec: { entrypoint: 'main', archiveLogs: true, templates } });

  for (const step of ['plain', 'archived']) {
    const log = new RegExp(`^\\S+ configmap/${outputOf(done, step, 'name')} created\n\\S+ Succeeded\n$`);
    expect(await storedText(done, step, 'main-logs')).toMatch(log);
  }
  const refusal = 'it holds 2 files, and one is needed. Run kubectl in a container step';
  expect(nodeOf(done, 'several')).toMatchObject({ phase: 'Failed', message: expect.stringContaining(refusal) });
  expect(await storedText(done, 'several', 'main-logs')).toContain(refusal);
});

const logsTo = (configuration: string) => ({
  archiveLocation: { archiveLogs: true, plugin: { name: 'folder', configuration, key: 'logs' } },
});

test('an artifact plugin gets a sidecar with a token, and saves the log', async () => {
  const submitted = await ns.submit(
    chains({ step: [{ ...acting('create', configMap('plugged')), ...logsTo('root: /tmp/store') }, { suspend: {} }] }),
  );
  const held = await ns.waitForNode(submitted, 'step-1', 'Running');
  expect(nodeOf(held, 'step-0').outputs?.artifacts).toMatchObject([
    { name: 'main-logs', plugin: { name: 'folder', key: 'logs/main.log' } },
  ]);

  const { metadata } = await runningAgent(ns, held);
  const account = '/var/run/secrets/kubernetes.io/serviceaccount';
  const script = `['/tmp/store/logs/main.log', '${account}/namespace'].map((file) => fs.readFileSync(file)).join('') + fs.readdirSync('${account}')`;
  const seen = await ns.kubectl([
    'exec',
    metadata.name ?? '',
    '-c',
    'artifact-plugin-folder',
    '--',
    'node',
    '--print',
    script,
  ]);
  expect(seen).toMatch(new RegExp(`configmap/plugged created\n.*Succeeded\n${ns.name}.*ca.crt,namespace,token`));
});

test('an artifact plugin that never answers fails the step', async () => {
  const done = await ns.run(
    chains({ step: [{ ...acting('create', configMap('unplugged')), ...logsTo('hang: true') }] }),
  );
  expect(nodeOf(done, 'step-0')).toMatchObject({
    phase: 'Error',
    message: expect.stringMatching(/log was not saved.*no answer within 10 s/),
  });
});
