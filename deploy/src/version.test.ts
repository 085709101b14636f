import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readYaml, tiphysVersion } from '@tiphys/core';
import { capture, repositoryRoot } from '@tiphys/scripts';
import { expect, test } from 'vitest';

const run = (app, flag) => capture(process.execPath, [join(repositoryRoot, 'apps', app, 'src/main.ts'), flag]);

test.each(['controller', 'server', 'agent', 'executor', 'cli'])(
  'the %s reports the version',
  { timeout: 60_000 },
  async (app) => {
    expect((await run(app, '--version')).trim()).toBe(tiphysVersion);
  },
);

test.each(['agent', 'executor'])('the %s says what it is for', { timeout: 60_000 }, async (app) => {
  expect(await run(app, '--help')).toContain('The controller starts it');
});

test('the chart has the version', () => {
  const chart = readYaml(readFileSync(join(repositoryRoot, 'deploy/chart/Chart.yaml'), 'utf8'));
  expect(chart).toMatchObject({ version: tiphysVersion, appVersion: tiphysVersion });
});
