import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { withLock } from './lock.js';
import { cacheFolder } from './places.js';
import { capture } from './processes.js';
import { step } from './progress.js';
import { installConda } from './sources/conda.js';
import { hostPackages, unpackDebian, wrapPrograms } from './sources/debian.js';
import { unpackGoModule } from './sources/go.js';
import { tools } from './tools.js';

/** @typedef {keyof typeof tools} ToolName */

/** As Debian and OCI name it. */
export const hostArchitecture = process.arch === 'arm64' ? 'arm64' : 'amd64';

/**
 * The folder of a tool from `tools.js`, which is fetched first if the cache lacks it.
 * @param {ToolName} name
 * @param {string} [architecture] For the root of an image.
 * @returns {Promise<string>}
 */
export async function tool(name, architecture = hostArchitecture) {
  /** @type {import('./tools.js').Tool} */
  const recipe = tools[name];
  // Named by its recipe, so checkouts that want different versions do not disturb each other.
  const version = createHash('sha256')
    .update(JSON.stringify([recipe, architecture]))
    .digest('hex')
    .slice(0, 8);
  const folder = join(cacheFolder, 'tools', `${name}-${version}`);
  const marker = join(folder, '.complete');
  if (existsSync(marker)) return folder;

  await withLock(folder, async () => {
    if (existsSync(marker)) return;
    await rm(folder, { recursive: true, force: true });
    await mkdir(dirname(folder), { recursive: true });
    const title = architecture === hostArchitecture ? name : `${name} for ${architecture}`;
    await step(`Fetching ${title}`, () => install(folder, recipe, architecture)).catch((error) => {
      throw new Error(`Could not fetch ${name}: ${error.message}`);
    });
    await writeFile(marker, '');
  });
  return folder;
}

/**
 * The path of one of a tool's programs.
 * @param {ToolName} name
 * @param {string} [command]
 */
export async function program(name, command = name) {
  return join(await tool(name), 'bin', command);
}

/**
 * @param {string} folder
 * @param {import('./tools.js').Tool} recipe
 * @param {string} architecture
 */
async function install(folder, { conda, pip, npm, goModule, debian, programs, debianRoot }, architecture) {
  if (debian && process.platform !== 'linux') throw new Error('It runs only on Linux.');
  if (conda) await installConda(folder, conda);
  if (pip) await capture(join(folder, 'bin/python'), ['-m', 'pip', 'install', '--quiet', ...pip]);
  if (npm) await capture('npm', ['install', '--global', '--prefix', folder, ...npm]);
  if (!goModule && !debian && !debianRoot) return;

  const archivers = join(await tool('archivers'), 'bin');
  if (goModule) await unpackGoModule(folder, goModule, archivers);
  const present = debian && (await hostPackages());
  for (const packages of debian ?? debianRoot ?? []) {
    await unpackDebian(folder, packages, { architecture, archivers, present });
  }
  if (programs) await wrapPrograms(folder, programs);
}
