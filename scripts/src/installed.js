import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { cp, mkdir, rename, rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { withLock } from './lock.js';

/**
 * Where the package at `root` can run. Node strips no types below `node_modules`, and an installed package may be
 * read-only, so it is copied into `cache`, where it gets its dependencies as a checkout does.
 *
 * The lockfile is in the package because package.json names it as `browser`: npm leaves it out otherwise. A `prepare`
 * script could copy it too, but would make `npm install --global` of a git URL leave a dangling link.
 * @param {string} root
 * @param {string} cache
 */
export async function runnableCopy(root, cache) {
  if (!root.split(sep).includes('node_modules')) return root;
  const copy = join(cache, contentHash(root));
  if (existsSync(copy)) return copy;
  await mkdir(cache, { recursive: true });
  await withLock(copy, async () => {
    if (existsSync(copy)) return;
    const draft = `${copy}.draft`;
    await rm(draft, { recursive: true, force: true });
    await cp(root, draft, { recursive: true });
    await rename(draft, copy);
  });
  return copy;
}

/**
 * Installs from git share a version number, so only the content tells them apart.
 * @param {string} root
 */
function contentHash(root) {
  const hash = createHash('sha256');
  const folders = [''];
  for (const folder of folders) {
    const entries = readdirSync(join(root, folder), { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) folders.push(path);
      else hash.update(`\0${path}\0`).update(readFileSync(join(root, path)));
    }
  }
  return hash.digest('hex').slice(0, 16);
}
