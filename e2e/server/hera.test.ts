import { join } from 'node:path';
import { program as installed } from '@tiphys/scripts';
import { expect, test } from 'vitest';
import { apiUserRights, installedApi, program, useSandbox } from '../support/index.ts';

const ns = useSandbox('hera');

test('Hera lints, creates, waits for, retries and deletes a DAG of scripts', async () => {
  const python = program(await installed('hera', 'python'), [join(import.meta.dirname, 'hera_client.py')]);
  const token = await ns.account('user', await apiUserRights());

  expect(JSON.parse(await python([installedApi.url.origin, token, ns.name]))).toEqual({
    linted: 'doubling',
    lintError: expect.stringContaining("template name 'absent' undefined"),
    firstRun: { doubling: 'Failed', double: 'Succeeded', check: 'Failed' },
    secondRun: { doubling: 'Succeeded', double: 'Succeeded', check: 'Succeeded' },
    listed: ['doubling'],
    missing: expect.stringContaining('not found'),
    templates: ['reusable'],
    version: expect.stringContaining('tiphys'),
    user: 'user',
  });
  // Asked of Kubernetes, since the server would find it in the archive.
  expect(await ns.kubectl(['get', 'workflows,workflowtemplates', '-o', 'name'])).toBe('');
});
