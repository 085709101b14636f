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
writeFileSync(join(folder, 'values.yaml'), '{{ not: YAML');
writeFileSync(join(folder, 'a.test.yaml'), template('dog: {}'));

function lint(...files: string[]) {
  const main = join(import.meta.dirname, '../main.ts');
  return spawnSync(process.execPath, [main, 'lint', ...files], {
    cwd: folder,
    encoding: 'utf8',
    input: template('steps: [[{name: s, templateRef: {name: elsewhere, template: a}}]]'),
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
  const { status, stdout } = lint('missing.yaml', 'error.yaml');
  expect(status).toBe(1);
  expect(stdout.trimEnd().split('\n')).toEqual([
    expect.stringMatching(/^missing\.yaml:1:1: error: cannot be read: ENOENT/),
    expect.stringMatching(/^error\.yaml:6:25: error: .*invalid duration "soon"/),
  ]);
});

test("of a folder's files, only Argo's are checked, and each once", { timeout: 60_000 }, () => {
  const { status, stdout, stderr } = lint('.', 'error.yaml', '-o', 'json');
  expect([status, stderr]).toEqual([1, '2 files checked: 1 error, 1 warning.\n']);
  expect(JSON.parse(stdout)).toMatchObject([
    { file: 'error.yaml', line: 6, column: 25, severity: 'error', message: expect.stringContaining('soon') },
    { file: 'warning.yaml', severity: 'warning' },
  ]);
});

test('SARIF has the place of each finding', { timeout: 60_000 }, () => {
  const physicalLocation = { artifactLocation: { uri: 'error.yaml' }, region: { startLine: 6, startColumn: 25 } };
  expect(JSON.parse(lint('error.yaml', '-o', 'sarif').stdout)).toMatchObject({
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'tiphys' } }, results: [{ level: 'error', locations: [{ physicalLocation }] }] }],
  });
});

test('standard input is read, and a missing template may be left unchecked', { timeout: 60_000 }, () => {
  expect(lint('-')).toMatchObject({ status: 1, stdout: expect.stringMatching(/^stdin:6:.*"elsewhere" not found/) });
  expect(lint('-', '--templates', 'ignore')).toMatchObject({ status: 0, stdout: '' });
});
