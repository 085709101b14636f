import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { program, tool } from '@tiphys/scripts';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith, temporaryFolder } from '../testing/fixtures.ts';
import { sshEnvironment } from './git-ssh.ts';

/** An ID that /etc/passwd lacks. */
const asStranger = ['--map-user=1000650000', '--map-group=1000650000'];

/** A repository behind a real sshd, which takes one key of the user git. */
async function serveSsh() {
  const openssh = await tool('openssh');
  const PATH = `${openssh}/bin:${process.env.PATH}`;
  const folder = await folderWith({ 'repo/file': 'cloned', passwd: 'git:x:1000650000:1000650000::/:/bin/sh\n' });
  const setUp = `for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done
    cd repo; git init -q; git add file; git -c user.name=a -c user.email=a@b commit -qm first`;
  execFileSync('sh', ['-ec', setUp], { cwd: folder, env: { PATH } });

  const settings = [`HostKey=${folder}/host`, `AuthorizedKeysFile=${folder}/user.pub`, 'StrictModes=no'];
  const sshd = [`${openssh}/bin/sshd`, '-i', '-f', '/dev/null', ...settings.flatMap((each) => ['-o', each])];
  const env = {
    PATH,
    LD_PRELOAD: `${openssh}/lib/libnss_wrapper.so`,
    NSS_WRAPPER_PASSWD: `${folder}/passwd`,
    NSS_WRAPPER_GROUP: '/dev/null',
  };
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    spawn('unshare', [...asStranger, ...sshd], { env, stdio: [socket, socket, 'ignore'] }).on('exit', () =>
      socket.destroy(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  const { port } = server.address();
  const [key, hostKey] = await Promise.all(['user', 'host.pub'].map((name) => readFile(join(folder, name), 'utf8')));
  async function clone(fields, variables = {}) {
    const git = {
      repo: `ssh://git@127.0.0.1:${port}${folder}/repo`,
      sshPrivateKeySecret: { name: 's', key: 'k' },
      ...fields,
    };
    const target = join(temporaryFolder(), 'src');
    const load = `const { loadArtifact } = await import('../index.ts'); const { Secret } = await import('@tiphys/core');
      await loadArtifact({ name: 'a', git: ${JSON.stringify(git)} }, '${target}', { readSecret: async () => new Secret(process.env.KEY) });`;
    await promisify(execFile)('unshare', [...asStranger, process.execPath, '--input-type=module', '-e', load], {
      cwd: import.meta.dirname,
      env: { PATH, LD_LIBRARY_PATH: wrapperFolder, KEY: key.trim().replaceAll('\n', '\r\n'), ...variables },
    });
    return readFile(join(target, 'file'), 'utf8');
  }
  // Of the tool's libraries, this alone is to be found, as it is in the executor's image.
  const wrapperFolder = await folderWith({ 'libnss_wrapper.so': await readFile(env.LD_PRELOAD) });
  return {
    clone,
    knownHosts: join(await folderWith({ 'known hosts': `[127.0.0.1]:${port} ${hostKey}` }), 'known hosts'),
  };
}

test('a user with no account clones from a host that is known, or whose key is ignored', async () => {
  const { clone, knownHosts } = await serveSsh();
  await expect(clone({})).rejects.toThrow('or set insecureIgnoreHostKey');
  expect(await clone({ insecureIgnoreHostKey: true })).toBe('cloned');
  expect(await clone({}, { SSH_KNOWN_HOSTS: knownHosts })).toBe('cloned');
});

test.each([
  ['github.com', '+DiY3wvvV6TuJJhbpZisF/zLDA0zPMSvHdkr4UvCOqU'],
  ['gitlab.com', 'eUXGGm1YGsMAS7vkcx6JOJdOGHPem5gQp4taiCfCLB8'],
  ['bitbucket.org', 'ybgmFkzwOSotHTHLJgHO0QN8L0xErw6vd0VhFA9m3SM'],
  ['ssh.dev.azure.com', 'ohD8VZEXGWo6Ez8GSEJQ9WpafgLFsOfLOtGGQCQo6Og'],
])('ssh is given the key that %s publishes', async (host, fingerprint) => {
  const { TIPHYS_KNOWN_HOSTS } = await sshEnvironment({}, temporaryFolder());
  const file = JSON.parse(/"[^"]*"$/.exec(TIPHYS_KNOWN_HOSTS)[0]);
  const found = execFileSync(await program('openssh', 'ssh-keygen'), ['-l', '-F', host, '-f', file], {
    encoding: 'utf8',
  });
  expect(found).toContain(`SHA256:${fingerprint}`);
});
