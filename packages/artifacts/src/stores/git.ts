import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ArtifactNotFoundError, unlessMissing } from '../errors.ts';
import { withScratchFolder } from '../files.ts';
import type { Driver, DriverContext } from '../store.ts';
import { gitEnvironment, type GitLocation } from './git-environment.ts';
import { GitError, runGit } from './git-process.ts';

type Git = (...args: string[]) => Promise<string>;

export function openGit(location: GitLocation, { credentials, retryPolicy }: DriverContext): Driver {
  check(location);
  const { branch, singleBranch, fetch = [], revision, disableSubmodules } = location;
  const depth = location.depth ? [`--depth=${location.depth}`] : [];

  async function load(path: string, scratch: string): Promise<void> {
    if ((await unlessMissing(readdir(path)))?.length) throw new Error(`${path} is not empty.`);
    const { remote, env } = await gitEnvironment(location, scratch, credentials);
    const git: Git = (...args) => retryPolicy.retry(() => runGit(['-C', path, ...args], env, retryPolicy));

    const options = [
      ...depth,
      singleBranch ? '--single-branch' : '--no-single-branch',
      ...(branch ? [`--branch=${branch.replace(/^refs\/(?:heads|tags)\//, '')}`] : []),
      ...(revision ? ['--no-checkout'] : []),
    ];
    await retryPolicy.retry(async () => {
      await rm(path, { recursive: true, force: true });
      await runGit(
        ['clone', '--progress', '--no-local', '--template=', ...options, '--', remote, path],
        env,
        retryPolicy,
      );
    });
    const fetchRefs: Git = (...refs) =>
      git('fetch', '--progress', '--update-head-ok', ...depth, '--', 'origin', ...refs);
    if (fetch.length > 0) await fetchRefs(...fetch);
    if (revision)
      await git('checkout', '--progress', '--force', '--detach', await findCommit(revision, git, fetchRefs));
    if (!disableSubmodules && existsSync(join(path, '.gitmodules'))) {
      await git('submodule', 'update', '--progress', '--init', '--recursive');
    }
  }

  return { load: (path) => withScratchFolder(tmpdir(), (scratch) => load(path, scratch)) };
}

function check({ repo, revision, branch, singleBranch, depth = 0, fetch = [] }: GitLocation): void {
  if (singleBranch && !branch) throw new Error('singleBranch needs a branch. Give one.');
  if (depth < 0) throw new Error(`depth is ${depth}. Give a number of commits, or leave it out.`);
  const fields = { repo: [repo.trim()], revision: [revision], branch: [branch], fetch };
  for (const [field, values] of Object.entries(fields)) {
    if (values.some((value) => value?.startsWith('-'))) throw new Error(`${field} cannot start with "-".`);
  }
}

/** A revision is a commit, tag or branch of the clone, or something that a shallow or narrow clone left out. */
async function findCommit(revision: string, git: Git, fetchRefs: Git): Promise<string> {
  const resolve = (name: string): Promise<string | undefined> =>
    git('rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`).catch((error: unknown) => {
      if (error instanceof GitError) return undefined;
      throw error;
    });
  const cloned = (await resolve(revision)) ?? (await resolve(`origin/${revision.replace(/^refs\/heads\//, '')}`));
  if (cloned) return cloned;

  const missing = new ArtifactNotFoundError(`revision "${revision}" was not found in the repository.`);
  await fetchRefs(revision).catch((error: unknown) => {
    const isMissing = error instanceof GitError && /find remote ref|not our ref|invalid refspec/.test(error.message);
    throw isMissing ? missing : error;
  });
  return (await resolve('FETCH_HEAD')) ?? Promise.reject(missing);
}
