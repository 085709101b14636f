import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

// Two properties of docs/security.md that hold for all code at once, or not at all.

const root = join(import.meta.dirname, '../../..');
const sources = globSync('{apps,packages}/*/src/**/*.{ts,tsx}', { cwd: root })
  .filter((path) => !/\.test\.|\/testing\/|^packages\/(fuzz|simulator|cluster)\//.test(path))
  .map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }));
const filesWith = (pattern: RegExp, within = /./) =>
  sources.flatMap(({ path, text }) => (within.test(path) && pattern.test(text) ? path : [])).sort();

test('nothing that is shipped turns text into JavaScript, and the engine reads no environment', () => {
  expect(sources.length).toBeGreaterThan(300);
  expect(filesWith(/\beval\(|\bFunction\(|['"](node:)?vm['"]/)).toEqual([]);
  expect(filesWith(/\bprocess\.env\b|\bglobalThis\b/, /^packages\/(core|expr|engine)\//)).toEqual([]);
});

test("JavaScript's backtracking engine compiles no pattern of a user's", () => {
  expect(filesWith(/\bRegExp\(/)).toEqual([
    // A word of letters alone.
    'packages/artifacts/src/secrets.ts',
    // Constants.
    'packages/core/src/schema/formats.ts',
    // The markers of secrets, which are digests.
    'packages/core/src/secret-parameters.ts',
    'packages/engine/src/pod/secrets.ts',
    // Constants.
    'packages/engine/src/pod/start-trouble.ts',
    'packages/engine/src/restrictions/node-tags.ts',
    // The fixed elements of a time layout.
    'packages/expr/src/go/parse-time.ts',
    // Constants.
    'packages/rbac/src/secret-names.ts',
    'packages/reconcile/src/pods/registry.ts',
  ]);
});
