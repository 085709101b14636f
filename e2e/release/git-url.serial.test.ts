import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { capture, repositoryRoot } from '@tiphys/scripts';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { useSandbox } from '../support/index.ts';
import { asUser } from './npm.ts';
import { expectToWorkOffline } from './offline.ts';

// Serial, since beside the other suites' pods a build gets next to no CPU.

const sandbox = useSandbox('git-url');
const folder = await mkdtemp(join(tmpdir(), 'tiphys-git-url-'));
const repository = join(folder, 'repository.git');
const patience = { timeoutMs: 400_000 };
afterAll(() => rm(folder, { recursive: true }));

// A repository of the working tree, since the checkout may have changes or no history.
beforeAll(async () => {
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const git = (...args) =>
    capture('git', [...author, '--git-dir', repository, '--work-tree', repositoryRoot, ...args], {
      cwd: repositoryRoot,
    });
  await capture('git', ['init', '--bare', repository]);
  await git('add', '--all');
  await git('commit', '--no-gpg-sign', '--no-verify', '--message=Test');
});

test('npm installs it globally, and it works offline', async () => {
  const prefix = join(folder, 'global');
  await asUser('npm')(['install', '--global', '--prefix', prefix, `git+file://${repository}`], patience);
  await expectToWorkOffline(join(prefix, 'bin/tiphys'), folder);
});

test('npm installs it in a project, and it runs a workflow', async () => {
  const project = join(folder, 'project');
  await mkdir(project);
  await writeFile(join(project, 'package.json'), '{}');
  await asUser('npm')(['install', '--prefix', project, `git+file://${repository}`], patience);
  expect(await readdir(join(project, 'node_modules/.bin'))).toEqual(['tiphys']);
  const printed = await asUser(join(project, 'node_modules/.bin/tiphys'))([
    'run',
    'examples/template.yaml',
    '-n',
    sandbox.name,
  ]);
  expect(printed).toMatch(/\nSucceeded after \w+\n$/);
});
