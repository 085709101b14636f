import { execFileSync } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { loadArtifact } from '../index.ts';
import { failureOf, filesIn, marker, optionsWith, secret, temporaryFolder } from '../testing/fixtures.ts';
import { certificate, serve } from '@tiphys/net/testing';

const password = `${marker} $(x)'"%`;
const options = optionsWith({
  user: 'user',
  password: `${password}\n`,
  wrong: `${marker}Wrong`,
});
const login = { usernameSecret: secret('user'), passwordSecret: secret('password') };
const git = (folder, ...args) =>
  execFileSync('git', ['-C', folder, '-c', 'user.name=a', '-c', 'user.email=a@b', ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
const commits: Record<string, string> = {};
let root;
let repo;

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'git-'));
  repo = join(root, 'repo');
  git(root, 'init', '--initial-branch=main', 'repo');
  async function commit(name, ref?) {
    await writeFile(join(repo, 'file'), name);
    git(repo, 'add', 'file', ...(name === 'nested' ? ['.gitmodules'] : []));
    git(repo, 'commit', '-m', name);
    commits[name] = git(repo, 'rev-parse', 'HEAD');
    if (ref) git(repo, 'update-ref', ref, 'HEAD');
  }
  await commit('first', 'refs/tags/v1');
  await commit('second');
  git(repo, 'checkout', '--detach');
  await commit('feature', 'refs/heads/feature');
  await commit('pull', 'refs/pull/1/head');
  await writeFile(join(repo, '.gitmodules'), '[submodule "sub"]\npath = sub\nurl = ../repo\n');
  git(repo, 'update-index', '--add', '--cacheinfo', `160000,${commits.first},sub`);
  await commit('nested', 'refs/heads/nested');
  git(repo, 'checkout', 'main');
  return () => rm(root, { recursive: true });
});
afterEach(() => void vi.unstubAllEnvs());

async function clone(fields, given = options) {
  const target = join(temporaryFolder(), 'src');
  await loadArtifact({ name: 'a', git: { repo, ...fields } }, target, given);
  return target;
}
const fileOf = (folder) => readFile(join(folder, 'file'), 'utf8');

/** git's own HTTP server program, behind a password. */
function serveGit(tls?) {
  return serve(({ method, url, headers, body }, response) => {
    if (headers.authorization !== `Basic ${btoa(`user:${password}`)}`) {
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    }
    const request = {
      REQUEST_METHOD: method,
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: headers['content-type'],
    };
    const env = { PATH: process.env.PATH, GIT_PROJECT_ROOT: root, GIT_HTTP_EXPORT_ALL: '1', ...request };
    const output = execFileSync('git', ['http-backend'], { env, input: body });
    const split = output.indexOf('\r\n\r\n');
    const fields = String(output.subarray(0, split)).split('\r\n');
    return response
      .writeHead(
        200,
        fields.flatMap((line) => line.split(': ')),
      )
      .end(output.subarray(split + 4));
  }, tls);
}

test.each([
  { fields: {}, file: 'second' },
  { fields: { revision: 'v1' }, file: 'first' },
  { fields: { revision: 'feature' }, file: 'feature' },
  { fields: { revision: 'main~1' }, file: 'first' },
  { fields: { branch: 'feature' }, file: 'feature' },
  { fields: { revision: 'refs/pull/1/head' }, file: 'pull' },
  { fields: { fetch: ['refs/pull/*:refs/remotes/pr/*'], revision: 'pr/1/head' }, file: 'pull' },
])('checks out $fields', async ({ fields, file }) => {
  expect(await fileOf(await clone(fields))).toBe(file);
});

test('a shallow clone of one branch has no more, and can still reach an older commit', async () => {
  const narrow = { depth: 1, singleBranch: true, branch: 'feature' };
  expect(git(await clone(narrow), 'rev-list', '--all')).toBe(commits.feature);
  expect(await fileOf(await clone({ ...narrow, revision: commits.first }))).toBe('first');
});

test('gives the password to submodules too, and leaves it in no file', async () => {
  const { url } = await serveGit();
  const files = await filesIn(await clone({ repo: `${url}/repo`, revision: 'nested', ...login }));
  expect(files['sub/file']).toBe('first');
  expect(JSON.stringify(files)).not.toContain(marker);
});

test('takes a password out of the URL', async () => {
  const { host } = await serveGit();
  const files = await filesIn(await clone({ repo: `http://user:${encodeURIComponent(password)}@${host}/repo` }));
  expect(files.file).toBe('second');
  expect(JSON.stringify(files)).not.toContain(marker);
});

test('leaves submodules out when asked, and refuses one on this file system', async () => {
  expect(await filesIn(join(await clone({ revision: 'nested', disableSubmodules: true }), 'sub'))).toEqual({});
  expect((await failureOf(clone({ revision: 'nested' }))).message).toContain("transport 'file' not allowed");
});

test('checks the certificate unless insecureSkipTLS is set', async () => {
  const { url } = await serveGit(await certificate());
  expect((await failureOf(clone({ repo: `${url}/repo`, ...login }))).message).toContain('certificate');
  expect(await fileOf(await clone({ repo: `${url}/repo`, ...login, insecureSkipTLS: true }))).toBe('second');
});

test('names a wrong password and a silent server', async () => {
  const wrong = { repo: `${(await serveGit()).url}/repo`, ...login, passwordSecret: secret('wrong') };
  expect((await failureOf(clone(wrong))).message).toContain('Check usernameSecret and passwordSecret');
  const impatient = optionsWith({}, { timeouts: { answerMs: 25 } });
  expect((await failureOf(clone({ repo: (await serve(() => {})).url }, impatient))).message).toContain('no answer');
});

test.each([
  { fields: { repo: '--upload-pack=false' }, cause: 'repo cannot start with "-"' },
  { fields: { revision: '--orphan=x' }, cause: 'revision cannot start with "-"' },
  { fields: { fetch: ['--upload-pack=false'] }, cause: 'fetch cannot start with "-"' },
  { fields: { repo: 'ext::false' }, cause: "transport 'ext' not allowed" },
  { fields: { singleBranch: true }, cause: 'singleBranch needs a branch' },
  { fields: { revision: 'absent' }, cause: 'revision "absent" was not found' },
])('refuses $fields', async ({ fields, cause }) => {
  expect((await failureOf(clone(fields))).message).toContain(cause);
});
