import { join } from 'node:path';
import { withLock } from '../lock.js';
import { cacheFolder } from '../places.js';
import { capture } from '../processes.js';

const downloads = join(cacheFolder, 'conda');

/**
 * @param {string} folder
 * @param {readonly string[]} packages
 */
export async function installConda(folder, packages) {
  const args = ['create', '--yes', '--quiet', '--prefix', folder, '--override-channels', '--channel', 'conda-forge'];
  const env = { CONDA_PKGS_DIRS: downloads, MAMBA_REGISTER_ENVS: 'false' };
  // micromamba gives up on its own lock after a while.
  await withLock(downloads, () => capture('micromamba', [...args, ...packages], { env }));
}
