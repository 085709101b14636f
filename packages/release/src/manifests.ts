import { cp, mkdtempDisposable, readFile, realpath, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { apps } from '@tiphys/images';
import { capture, program, repositoryRoot } from '@tiphys/scripts';
import { parseDocument } from 'yaml';
import type { Release } from './options.ts';

/** Each one-file manifest, and the folder of `deploy` that it is built from. */
const manifests = { install: 'overlays/cluster', 'namespace-install': 'overlays/namespace', crds: 'base/crds' };

/** The chart, with the release's images as its defaults. */
export async function writeChart({ folder, repository, version }: Release): Promise<void> {
  await using scratch = await mkdtempDisposable(join(tmpdir(), 'tiphys-chart-'));
  const chart = join(scratch.path, 'tiphys');
  await cp(join(repositoryRoot, 'deploy/chart'), chart, { recursive: true });
  await cp(join(repositoryRoot, 'LICENSE'), join(chart, 'LICENSE'));
  const values = parseDocument(await readFile(join(chart, 'values.yaml'), 'utf8'));
  values.setIn(['images', 'repository'], repository);
  values.setIn(['images', 'tag'], version);
  await writeFile(join(chart, 'values.yaml'), String(values));
  await capture(await program('helm'), ['package', chart, '--destination', scratch.path]);
  await cp(join(scratch.path, `tiphys-${version}.tgz`), join(folder, `tiphys-chart-${version}.tgz`));
}

export async function writeManifests({ folder, repository, version }: Release): Promise<void> {
  await using scratch = await mkdtempDisposable(join(tmpdir(), 'tiphys-overlay-'));
  const overlay = await realpath(scratch.path);
  const images = apps.map((app) => ({ name: `tiphys/${app}`, newName: `${repository}/${app}`, newTag: version }));
  for (const [name, source] of Object.entries(manifests)) {
    const resources = [relative(overlay, join(repositoryRoot, 'deploy', source))];
    await writeFile(join(overlay, 'kustomization.yaml'), JSON.stringify({ resources, images }));
    const built = await capture(await program('clients', 'kubectl'), ['kustomize', overlay]);
    await writeFile(join(folder, `tiphys-${name}-${version}.yaml`), built);
  }
  await cp(join(repositoryRoot, 'deploy/check.yaml'), join(folder, `tiphys-check-${version}.yaml`));
}
