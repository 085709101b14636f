import { format, inspect } from 'node:util';
import { expect, test } from 'vitest';
import { Secret } from './secret.ts';

test('a Secret shows its value only when asked to reveal it', () => {
  const secret = new Secret('marker');
  const printed = [
    String(secret),
    JSON.stringify({ secret }),
    inspect(new Error('failed', { cause: secret }), { showHidden: true, getters: true, depth: null }),
    format('%s %o %j', secret, secret, secret),
    JSON.stringify([Object.entries(secret), structuredClone(secret)]),
  ];
  expect(printed.join()).not.toContain('marker');
  expect(secret.reveal()).toBe('marker');
});
