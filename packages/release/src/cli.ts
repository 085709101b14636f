import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { capture, repositoryRoot } from '@tiphys/scripts';
import type { Release } from './options.ts';

/** The root package. npm runs its `prepare` script, which builds every app. */
export async function packCli({ folder, version }: Release): Promise<void> {
  await capture('npm', ['pack', '--pack-destination', folder], { cwd: repositoryRoot });
  await rename(join(folder, `tiphys-${version}.tgz`), join(folder, `tiphys-cli-${version}.tgz`));
}
