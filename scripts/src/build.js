import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withLock } from './lock.js';
import { repositoryRoot } from './places.js';
import { capture } from './processes.js';
import { addToPath } from './workspace.js';

/**
 * @typedef {object} Library A package from npm whose code is in a bundle.
 * @property {string} name
 * @property {string} version
 * @property {string} license
 *
 * @typedef {object} Bundle What a build writes to `dist/bundle.json`.
 * @property {string[]} files The code. A build that comes from turbo's cache leaves older files beside it.
 * @property {Library[]} libraries
 */

/**
 * Brings `apps/APP/dist` up to date. One app that does not build fails the call, but does not hold back the others.
 * @param {readonly string[]} apps
 */
export async function buildApps(apps) {
  await addToPath('pnpm');
  const filters = apps.map((app) => `--filter=@tiphys/${app}`);
  const args = ['run', 'build', '--continue=always', '--output-logs=errors-only', ...filters];
  const options = { cwd: repositoryRoot, env: { TURBO_TELEMETRY_DISABLED: '1' } };
  await withLock(join(repositoryRoot, '.turbo'), () =>
    capture(join(repositoryRoot, 'node_modules/.bin/turbo'), args, options).catch((cause) => {
      throw new Error(`The build failed:\n${cause.output ?? cause.message}`, { cause });
    }),
  );
}

/**
 * An app as it was last built.
 * @param {string} app
 * @returns {Promise<Bundle & { folder: string }>}
 */
export async function bundleOf(app) {
  const folder = join(repositoryRoot, 'apps', app, 'dist');
  return { folder, ...JSON.parse(await readFile(join(folder, 'bundle.json'), 'utf8')) };
}
