import { mkdir, readdir, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withLock } from '../lock.js';
import { cacheFolder } from '../places.js';
import { capture } from '../processes.js';

const aptFolder = join(cacheFolder, 'apt');
const multiarch = process.arch === 'arm64' ? 'aarch64-linux-gnu' : 'x86_64-linux-gnu';

// apt keeps its lists and downloads in our cache and runs none of the host's hooks, so it needs no root.
const aptConfig = `
Dir::State::Lists "${aptFolder}/lists";
Dir::Cache "${aptFolder}";
Dir::Cache::pkgcache "pkgcache.bin";
Dir::Cache::srcpkgcache "srcpkgcache.bin";
Debug::NoLocking "true";
APT::Install-Recommends "false";
Acquire::Retries "3";
#clear APT::Update;
`;
const aptConfigFile = join(aptFolder, 'apt.conf');
const aptOptions = ['--config-file', aptConfigFile];

/** @type {Promise<string> | undefined} */
let listsUpdated;

/**
 * Unpacks packages into `folder/root`.
 * @param {string} folder
 * @param {readonly string[]} packages
 * @param {{ standalone: boolean }} options Whether to add all their dependencies, or only those that the host lacks.
 */
export async function unpackDebian(folder, packages, { standalone }) {
  const root = join(folder, 'root');
  const archives = join(folder, 'archives');
  await mkdir(join(archives, 'partial'), { recursive: true });
  await mkdir(join(aptFolder, 'lists/partial'), { recursive: true });
  await withLock(aptFolder, async () => {
    await writeFile(aptConfigFile, aptConfig);
    await (listsUpdated ??= capture('apt-get', [...aptOptions, 'update']));
    const installed = standalone ? ['-o', 'Dir::State::status=/dev/null'] : [];
    const download = ['install', '--yes', '--download-only', '--reinstall', '-o', `Dir::Cache::archives=${archives}`];
    await capture('apt-get', [...aptOptions, ...installed, ...download, ...packages]);
  });

  // Older packages still put files in /bin and /lib. With these links every release gives the same layout.
  for (const name of ['bin', 'sbin', 'lib', 'lib64']) {
    await mkdir(join(root, 'usr', name), { recursive: true });
    await symlink(`usr/${name}`, join(root, name));
  }
  const unpack = 'set -o pipefail; dpkg-deb --fsys-tarfile "$0" | tar -x --keep-directory-symlink -C "$1"';
  for (const file of await readdir(archives)) {
    if (file.endsWith('.deb')) await capture('bash', ['-c', unpack, join(archives, file), root]);
  }
  await rm(archives, { recursive: true });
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
