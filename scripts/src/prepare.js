/** npm runs this before it packs the root package or installs it from git. It builds what the package holds. */
import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildApps } from './build.js';
import { repositoryRoot } from './places.js';
import { installDependencies } from './workspace.js';

const apps = ['cli', 'controller', 'executor', 'agent', 'server', 'web'];
const { npm_execpath: packageManager = '', npm_config_global_prefix: prefix = '' } = process.env;

// pnpm runs it too, after each install. So does the `npm install` with which npm readies a clone, before it packs that.
if (!basename(packageManager).includes('pnpm') && !process.env._PACOTE_NO_PREPARE_) {
  removeLinkToClone();
  await installDependencies();
  for (const app of apps) rmSync(join(repositoryRoot, 'apps', app, 'dist'), { recursive: true, force: true });
  await buildApps(apps);
}

/**
 * That `npm install` inherits `--global`, and so puts a link to the clone where the package is about to be unpacked.
 * The clone is deleted, and the package would go with it.
 */
function removeLinkToClone() {
  const target = join(prefix, 'lib/node_modules/tiphys');
  if (!basename(repositoryRoot).startsWith('git-clone')) return;
  if (!existsSync(target) || realpathSync(target) !== realpathSync(repositoryRoot)) return;
  rmSync(target);
  mkdirSync(target);
}
