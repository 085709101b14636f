import { existsSync } from 'node:fs';
import { mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from 'vitest';
import { exampleFiles, examplePath, tiphys } from '../support/index.ts';
import { asUser } from './npm.ts';

/** An installed `tiphys` lints and plans as the source does, with no program but Node and with an empty cache. */
export async function expectToWorkOffline(command: string, scratch: string): Promise<void> {
  const [programs, cache] = [join(scratch, 'programs'), join(scratch, 'cache')];
  await mkdir(programs);
  await symlink((await asUser('node')(['--print', 'process.execPath'])).trim(), join(programs, 'node'));
  const installed = asUser(command, { PATH: programs, TIPHYS_CACHE: cache });

  const plans = ['dag', 'fan-out', 'retry', 'template'].map((name) => ['plan', `examples/${name}.yaml`]);
  const expressions = ['expression-tag-template-workflow', 'expression-destructure-json', 'conditionals-complex'];
  const commands = [
    ['--version'],
    ['completion', 'bash'],
    ['lint', ...exampleFiles().map(examplePath)],
    ['rbac', examplePath('k8s-jobs.yaml')],
    ...plans,
    ...expressions.map((name) => ['plan', examplePath(`${name}.yaml`)]),
  ];
  for (const args of commands) expect(await installed.attempt(args), args[1]).toEqual(await tiphys.attempt(args));
  expect(existsSync(cache)).toBe(false);
}
