import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout or, for bundled code, the installed package. Both have one layout. */
export const repositoryRoot = rootAbove(dirname(fileURLToPath(import.meta.url)));

/** An installed package has built code and no sources. */
export const isCheckout = existsSync(join(repositoryRoot, 'pnpm-workspace.yaml'));

/** Holds tools, image layers and cluster state, for every checkout of this user. */
export const cacheFolder = resolve(
  process.env.TIPHYS_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tiphys'),
);

/** @type {(folder: string) => string} */
function rootAbove(folder) {
  if (existsSync(join(folder, 'deploy/dev'))) return folder;
  if (folder === dirname(folder)) throw new Error('This copy of Tiphys is incomplete. Install it again.');
  return rootAbove(dirname(folder));
}
