import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { withLock } from './lock.js';
import { cacheFolder } from './places.js';
import { capture } from './processes.js';
import { step } from './progress.js';
import { installConda } from './sources/conda.js';
import { unpackDebian, wrapPrograms } from './sources/debian.js';
import { installGo } from './sources/go.js';
import { tools } from './tools.js';

/** @typedef {keyof typeof tools} ToolName */

/**
 * The folder of a tool from `tools.js`, which is fetched first if the cache lacks it.
 * @param {ToolName} name
 */
export async function tool(name) {
  /** @type {import('./tools.js').Tool} */
  const { forTests: _, ...recipe } = tools[name];
  // Named by its recipe, so checkouts that want different versions do not disturb each other.
  const version = createHash('sha256').update(JSON.stringify(recipe)).digest('hex').slice(0, 8);
  const folder = join(cacheFolder, 'tools', `${name}-${version}`);
  const marker = join(folder, '.complete');
  if (existsSync(marker)) return folder;

  await withLock(folder, async () => {
    if (existsSync(marker)) return;
    await rm(folder, { recursive: true, force: true });
    await mkdir(dirname(folder), { recursive: true });
    await step(`Fetching ${name}`, () => install(folder, recipe)).catch((error) => {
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
 */
async function install(folder, { conda, pip, go, npm, debian, programs, debianRoot }) {
  if (conda) await installConda(folder, conda);
  if (pip) await capture(join(folder, 'bin/python'), ['-m', 'pip', 'install', '--quiet', ...pip]);
  if (go) await installGo(folder, go);
  if (npm) await capture('npm', ['install', '--global', '--prefix', folder, ...npm]);
  if (debian) await unpackDebian(folder, debian, { standalone: false });
  if (programs) await wrapPrograms(folder, programs);
  if (debianRoot) await unpackDebian(folder, debianRoot, { standalone: true });
}
