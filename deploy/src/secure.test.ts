import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { selfSignedCertificate } from '../../apps/server/src/transport/certificate.ts';
import { deployFolder, overlayValues, renderChart } from './manifests.ts';

test.each(['cluster', 'namespace'])('the %s install has TLS, client auth and no credentials', async (name) => {
  const manifests = await renderChart(overlayValues[name]);
  expect(manifests).toContain('name: argo-server');
  expect(manifests).not.toMatch(/"--auth-mode=(?!client)|"--secure=false|^kind: Secret$/m);
});

test('no key is among the files that images are built from: a server makes its own at each start', async () => {
  const root = join(deployFolder, '..');
  const files = globSync('{apps,packages}/*/{src,launcher,public}/**/*.*', { cwd: root, exclude: ['**/*.test.ts'] });
  const hasKey = (path: string) => /PRIVATE KEY-----\s+[\w+/]{40}/.test(readFileSync(join(root, path), 'latin1'));
  expect(files).toContain('apps/server/src/main.ts');
  expect(files.filter(hasKey)).toEqual([]);
  expect((await selfSignedCertificate()).key).not.toEqual((await selfSignedCertificate()).key);
});
