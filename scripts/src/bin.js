#!/usr/bin/env node
/** The `tiphys` command of an installed package. Like the rest of this folder, it runs on Node 20. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runnableCopy } from './installed.js';
import { cacheFolder, repositoryRoot } from './places.js';

try {
  const root = await runnableCopy(repositoryRoot, join(cacheFolder, 'installed'));
  process.env.INIT_CWD = process.cwd();
  process.argv.splice(2, 0, 'tiphys');
  await import(pathToFileURL(join(root, 'scripts/src/main.js')).href);
} catch (error) {
  console.error(`tiphys: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
