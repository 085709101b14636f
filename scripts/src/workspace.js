import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { withLock } from './lock.js';
import { hasCurrentNode } from './node.js';
import { repositoryRoot } from './places.js';
import { capture } from './processes.js';
import { step } from './progress.js';
import { tool } from './toolbox.js';

/** Puts Node 24 and pnpm on this process's PATH, and installs the dependencies if the lockfile has changed. */
export async function prepareWorkspace() {
  await Promise.all([hasCurrentNode || addToPath('node'), installDependencies()]);
}

/** Any Node from 20 on can do this. */
export async function installDependencies() {
  await addToPath('pnpm');
  await withLock(join(repositoryRoot, 'node_modules'), async () => {
    if (await dependenciesAreCurrent()) return;
    await step('Installing dependencies', () =>
      // Without CI, pnpm waits for an answer before it replaces a node_modules of another make.
      capture('pnpm', ['install', '--frozen-lockfile'], { cwd: repositoryRoot, env: { CI: 'true' } }),
    );
  });
}

/** @param {import('./toolbox.js').ToolName} name */
export async function addToPath(name) {
  const programs = join(await tool(name), 'bin');
  process.env.PATH = programs + delimiter + process.env.PATH;
}

/** pnpm keeps a copy of the last document of the lockfile that it installed. */
async function dependenciesAreCurrent() {
  const installed = join(repositoryRoot, 'node_modules/.pnpm/lock.yaml');
  if (!existsSync(installed)) return false;
  const wanted = await readFile(join(repositoryRoot, 'pnpm-lock.yaml'), 'utf8');
  return wanted.endsWith(await readFile(installed, 'utf8'));
}
