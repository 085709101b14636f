import { existsSync } from 'node:fs';
import { mkdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { capture } from '../processes.js';
import { PackageIndex, debianMirror, fieldOf, packageIndex } from './debian-index.js';
import { download } from './download.js';

/**
 * @typedef {object} DebianPackages
 * @property {string} release
 * @property {string[]} packages
 * @property {string[] | 'dependencies'} [without] Dependencies to leave out: some, or all.
 */

const multiarch = process.arch === 'arm64' ? 'aarch64-linux-gnu' : 'x86_64-linux-gnu';

/** Only the scripts that install a package call these, and none of those is run. */
const installers = ['adduser', 'debconf', 'dpkg', 'init-system-helpers', 'passwd', 'ucf'];

/**
 * Unpacks packages and their dependencies into `folder/root`, and lists them where image scanners look.
 * @param {string} folder
 * @param {DebianPackages} recipe
 * @param {{ architecture: string, archivers: string, present?: string[] }} options `archivers` has bsdtar and GNU tar.
 */
export async function unpackDebian(folder, { release, packages, without = [] }, options) {
  const { architecture, archivers, present = [] } = options;
  const root = join(folder, 'root');
  const records = join(root, 'var/lib/dpkg/status.d');
  await mkdir(records, { recursive: true });
  // Older packages still put files in /bin and /lib. With these links every release gives the same layout.
  for (const name of ['bin', 'sbin', 'lib', 'lib64']) {
    await mkdir(join(root, 'usr', name), { recursive: true });
    if (!existsSync(join(root, name))) await symlink(`usr/${name}`, join(root, name));
  }

  const index = await packageIndex(release, architecture, join(archivers, 'bsdcat'));
  const met = without === 'dependencies' ? index.names() : [...installers, ...without, ...present];
  const queue = index.resolve(packages, new Set(met));
  const unpack = `set -o pipefail; "$0/bsdtar" -xOf - 'data.tar*' | "$0/bsdcat" | "$0/tar" -x --no-same-owner --keep-directory-symlink -C "$1"`;
  async function work() {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const { name, record } = next;
      const content = await download(`${debianMirror}/${fieldOf(record, 'Filename')}`, fieldOf(record, 'SHA256'));
      await capture('bash', ['-c', unpack, archivers, root], { input: Readable.from([content]) });
      await writeFile(join(records, name), `${record}\n`);
    }
  }
  await Promise.all([work(), work(), work(), work()]);
}

/** The packages that a program finds on this host. The C library is always the host's, since its loader is. */
export async function hostPackages() {
  const status = '/var/lib/dpkg/status';
  const records = existsSync(status) ? (await readFile(status, 'utf8')).split('\n\n') : [];
  const installed = records.filter((record) => fieldOf(record, 'Status').endsWith(' installed'));
  return ['libc6', ...new PackageIndex(installed.join('\n\n')).names()];
}

/**
 * Writes a script in `folder/bin` for each unpacked program, which lets it find the libraries unpacked beside it.
 * @param {string} folder
 * @param {Record<string, string>} programs Paths in the packages, by command name.
 */
export async function wrapPrograms(folder, programs) {
  await mkdir(join(folder, 'bin'), { recursive: true });
  for (const [name, path] of Object.entries(programs)) {
    const script = [
      '#!/bin/sh',
      'root="${0%/*}/../root"',
      `export LD_LIBRARY_PATH="$root/usr/lib/${multiarch}"`,
      // Some packages keep private libraries in a folder that they name by its installed path.
      'for own in "$LD_LIBRARY_PATH"/*/; do LD_LIBRARY_PATH="$LD_LIBRARY_PATH:$own"; done',
      `exec "$root/${path}" "$@"`,
    ];
    await writeFile(join(folder, 'bin', name), `${script.join('\n')}\n`, { mode: 0o755 });
  }
}
