// Workflows that work on Argo 4.1.2. Each checks itself, and succeeds only if it gets Argo's behaviour.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentRights, allow, casePath, executorRights, tiphys, useSandbox } from './support/index.ts';

const sandbox = useSandbox('as-on-argo', {
  rights: [...executorRights, ...agentRights, allow('get list delete', '', 'pods')],
});
const names = readdirSync(join(import.meta.dirname, 'cases/as-on-argo')).map((file) => file.replace(/\.yaml$/, ''));
const pathOf = (name) => casePath(`as-on-argo/${name}`);

test('all pass lint', async () => {
  expect(await tiphys(['lint', ...names.map(pathOf)])).not.toMatch(/error:|warning:/);
});

test.for(names)('%s', async (name) => {
  const created = await sandbox.kubectl(['create', '-f', pathOf(name), '-o=name']);
  const { status } = await sandbox.completed(/^workflow\.argoproj\.io\/(\S+)/m.exec(created)[1]);
  expect(status.phase, status.message).toBe('Succeeded');
});
