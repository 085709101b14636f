import { withLock } from '../lock.js';
import { capture } from '../processes.js';

/**
 * @param {string} folder
 * @param {readonly string[]} packages
 */
export async function installConda(folder, packages) {
  const args = ['create', '--yes', '--quiet', '--prefix', folder, '--override-channels', '--channel', 'conda-forge'];
  // Runs of micromamba share one package cache, and give up on its lock after a while.
  await withLock('micromamba', () => capture('micromamba', [...args, ...packages]));
}
