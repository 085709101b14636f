import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'tiphys-lint-'));
afterAll(() => rmSync(folder, { recursive: true }));

const template = (fields: string) =>
  `apiVersion: argoproj.io/v1alpha1\nkind: WorkflowTemplate\nmetadata: {name: t}\nspec:\n  templates:\n  - {name: a, ${fields}}\n`;
writeFileSync(join(folder, 'warning.yaml'), template('suspend: {}, archiveLocation: {hdfs: {krbRealm: A}}'));
writeFileSync(join(folder, 'error.yaml'), template('suspend: {duration: soon}'));

function lint(...files: string[]) {
  const main = join(import.meta.dirname, '../main.ts');
  return spawnSync(process.execPath, [main, 'lint', ...files], {
    cwd: folder,
    encoding: 'utf8',
    env: { NO_COLOR: '1' },
  });
}

test('a warning leaves the exit code at 0', { timeout: 60_000 }, () => {
  expect(lint('warning.yaml')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^warning\.yaml:6:\d+: warning: /),
    stderr: '1 file checked: 0 errors, 1 warning.\n',
  });
});

test('an error gives 1, and a file that cannot be read does not hide the others', { timeout: 60_000 }, () => {
  const { status, stdout } = lint('missing.yaml', '.', 'error.yaml');
  expect(status).toBe(1);
  expect(stdout.trimEnd().split('\n')).toEqual([
    expect.stringMatching(/^missing\.yaml:1:1: error: cannot be read: ENOENT/),
    expect.stringContaining('it is a folder'),
    expect.stringMatching(/^error\.yaml:6:25: error: .*invalid duration "soon"/),
  ]);
});
