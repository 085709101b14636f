import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { withLock } from './lock.js';
import { cacheFolder, repositoryRoot } from './places.js';
import { capture } from './processes.js';
import { step } from './progress.js';

const version = 'v4.1.2';
const swagger = 'api/openapi-spec/swagger.json';

/**
 * Argo's examples and the description of its API, which tests read and this repository does not hold. They come from
 * `../shared/argo` where that exists, and otherwise from Argo's repository. Throws if neither can be had.
 */
export async function argoFiles({
  beside = join(repositoryRoot, '../shared/argo'),
  repository = process.env.TIPHYS_ARGO_REPOSITORY || 'https://github.com/argoproj/argo-workflows',
  folder = join(cacheFolder, `argo-${version}`),
} = {}) {
  if (existsSync(beside)) return { examples: join(beside, 'examples'), swagger: join(beside, 'swagger.json') };
  await withLock(folder, async () => {
    if (existsSync(folder)) return;
    await step("Fetching Argo's examples", () => checkOut(repository, folder)).catch((cause) => {
      const remedy = 'Set TIPHYS_ARGO_REPOSITORY to a copy that this machine can reach.';
      throw new Error(`Could not fetch Argo's examples from ${repository}. ${remedy}\n${cause.message}`, { cause });
    });
  });
  return { examples: join(folder, 'examples'), swagger: join(folder, swagger) };
}

/**
 * @param {string} repository
 * @param {string} folder
 */
async function checkOut(repository, folder) {
  const part = `${folder}.part`;
  const env = { GIT_TERMINAL_PROMPT: '0' };
  await rm(part, { recursive: true, force: true });
  await mkdir(dirname(folder), { recursive: true });
  const shallow = ['--depth=1', `--branch=${version}`, '--filter=blob:none', '--no-checkout'];
  await capture('git', ['clone', '--quiet', ...shallow, '--', repository, part], { env });
  await capture('git', ['checkout', '--quiet', 'HEAD', '--', 'examples', swagger], { cwd: part, env });
  await rename(part, folder);
}
