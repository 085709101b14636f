import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { cacheFolder, capture, repositoryRoot } from '@tiphys/scripts';
import { runnableCopy } from '../scripts/src/installed.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { cluster, kubectlIn, useSandbox } from './support/index.ts';

const sandbox = useSandbox('package');
const folder = await mkdtemp(join(tmpdir(), 'tiphys-package-'));
const leftovers = new Set([folder]);
afterAll(() => Promise.all([...leftovers].map((path) => rm(path, { recursive: true, force: true }))));

// The machine's own Node and npm, and none of the programs that the project has fetched.
const isOwn = (entry) => !entry.startsWith(cacheFolder) && !entry.startsWith(repositoryRoot);
const inheritedFromPnpm = Object.keys(process.env).filter((name) =>
  /^(npm_(package|lifecycle)|pnpm_|NODE_PATH)/.test(name),
);
const env = {
  ...Object.fromEntries(inheritedFromPnpm.map((name) => [name, undefined])),
  PATH: process.env.PATH.split(delimiter).filter(isOwn).join(delimiter),
  NO_COLOR: '1',
  FORCE_COLOR: undefined,
};
const quietly = ['--no-audit', '--no-fund', '--no-update-notifier'];
const npm = (args, cwd) => capture('npm', [...args, ...quietly], { cwd, env });

const workflow = `
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: { generateName: installed- }
spec:
  entrypoint: main
  templates: [{ name: main, container: { image: busybox, command: ['true'] } }]
`;

beforeAll(() => writeFile(join(folder, 'mine.yaml'), workflow));

async function expectToRun(command, installed, flags) {
  try {
    const printed = await capture(command, ['run', 'mine.yaml', '-n', sandbox.name, ...flags], { cwd: folder, env });
    expect(printed).toMatch(/\nSucceeded after \w+\n$/);
  } finally {
    leftovers.add(await runnableCopy(installed, join(cacheFolder, 'installed')));
  }
}

test('the tarball of npm pack gives a tiphys command that runs a workflow on the development cluster', async () => {
  const [{ filename, files }] = JSON.parse(await npm(['pack', '--json', '--pack-destination', folder], repositoryRoot));
  expect(files.map(({ path }) => path).filter((path) => /node_modules|\.test\./.test(path))).toEqual([]);

  const prefix = join(folder, 'global');
  await npm(['install', '--global', '--prefix', prefix, `./${filename}`], folder);
  await expectToRun(join(prefix, 'bin/tiphys'), join(prefix, 'lib/node_modules/tiphys'), []);
});

test('npm install of a git URL gives one that runs it in the context of a kubeconfig', async () => {
  // A repository of the working tree, since the checkout may have changes or no history.
  const repository = join(folder, 'repository.git');
  const git = (...args) =>
    capture('git', ['--git-dir', repository, '--work-tree', repositoryRoot, ...args], { cwd: repositoryRoot });
  await capture('git', ['init', '--bare', repository]);
  await git('add', '--all');
  await git(
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--no-gpg-sign',
    '--no-verify',
    '-m',
    'Test',
  );

  const project = join(folder, 'project');
  await mkdir(project);
  await writeFile(join(project, 'package.json'), '{}');
  await npm(['install', `git+file://${repository}`], project);
  expect(await readdir(join(project, 'node_modules/.bin'))).toEqual(['tiphys']);

  const kubeconfig = JSON.parse(
    await kubectlIn(sandbox.name)([
      'config',
      'view',
      '--raw',
      '--flatten',
      '--minify',
      '-o=json',
      `--kubeconfig=${cluster.kubeconfig}`,
    ]),
  );
  kubeconfig.contexts[0].name = 'chosen';
  await writeFile(join(folder, 'kubeconfig'), JSON.stringify({ ...kubeconfig, 'current-context': 'another' }), {
    mode: 0o600,
  });
  const flags = ['--kubeconfig', 'kubeconfig', '--context', 'chosen'];
  await expectToRun(join(project, 'node_modules/.bin/tiphys'), join(project, 'node_modules/tiphys'), flags);
});
