import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { withLock } from './lock.js';
import { repositoryRoot } from './places.js';
import { capture } from './processes.js';
import { step } from './progress.js';
import { tool } from './toolbox.js';
import { tools } from './tools.js';

/** Puts Node 24 and pnpm on this process's PATH, and installs the dependencies if the lockfile has changed. */
export async function prepareWorkspace() {
  // Node has mkdtempDisposable from 24.4 on.
  const hasNode = process.versions.node.localeCompare('24.4', 'en', { numeric: true }) >= 0;
  await addToPath(hasNode ? ['pnpm'] : ['node', 'pnpm']);
  await withLock(join(repositoryRoot, 'node_modules'), async () => {
    if (await dependenciesAreCurrent()) return;
    await step('Installing dependencies', () =>
      // Without CI, pnpm waits for an answer before it replaces a node_modules of another make.
      capture('pnpm', ['install', '--frozen-lockfile'], { cwd: repositoryRoot, env: { CI: 'true' } }),
    );
  });
}

/** Puts the programs that tests and benchmarks call on this process's PATH. */
export async function prepareTestTools() {
  const names = /** @type {import('./toolbox.js').ToolName[]} */ (Object.keys(tools));
  await addToPath(names.filter((name) => 'forTests' in tools[name]));
}

/** @param {import('./toolbox.js').ToolName[]} names */
async function addToPath(names) {
  const folders = await Promise.all(names.map(tool));
  process.env.PATH = [...folders.map((folder) => join(folder, 'bin')), process.env.PATH].join(delimiter);
}

/** pnpm keeps a copy of the last document of the lockfile that it installed. */
async function dependenciesAreCurrent() {
  const installed = join(repositoryRoot, 'node_modules/.pnpm/lock.yaml');
  if (!existsSync(installed)) return false;
  const wanted = await readFile(join(repositoryRoot, 'pnpm-lock.yaml'), 'utf8');
  return wanted.endsWith(await readFile(installed, 'utf8'));
}
