import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repositoryRoot = resolve(fileURLToPath(import.meta.url), '../../..');

/** Holds tools, image layers and cluster state, for every checkout of this user. */
export const cacheFolder = resolve(
  process.env.TIPHYS_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tiphys'),
);
