import { expect, test } from 'vitest';
import { parseOptions } from './options.ts';

test.each([
  { args: [], want: ['client'] },
  { args: ['--auth-mode=hybrid'], want: ['client', 'server'] },
  { args: ['--auth-mode=sso', '--auth-mode', 'hybrid'], want: ['sso', 'client', 'server'] },
])('$args gives the modes $want', ({ args, want }) => {
  expect(parseOptions(args).authMode).toEqual(want);
});
