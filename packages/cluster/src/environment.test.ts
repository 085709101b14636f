import { capture } from '@tiphys/scripts';
import { expect, test } from 'vitest';
import { shellExports } from './environment.ts';

test('a shell reads the exports back exactly, and keeps its own PATH', async () => {
  const odd = `/home/o'neil/a b/$HOME/"x"\\`;
  const script = `PATH=/own; eval "$0"; printf '%s\\n' "$KUBECONFIG" "$PATH"`;
  expect(await capture('sh', ['-c', script, shellExports({ KUBECONFIG: odd }, odd)])).toBe(`${odd}\n${odd}:/own\n`);
});
