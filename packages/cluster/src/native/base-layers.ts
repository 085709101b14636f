import { readFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { capture, tool } from '@tiphys/scripts';
import type { Blob } from '../images/image.ts';
import { type LayerEntry, layerOf, packedLayer } from '../images/layers.ts';

export const appUser = 8737;

const unused = ['share/doc', 'share/man', 'share/locale', 'share/perl', 'lib/*/perl', 'lib/*/libperl*', 'lib/*/gconv'];

/** Unpacked Debian packages, without their manuals and translations. */
export async function debianLayer(name: 'libc-root' | 'git-root' | 'bash-root' | 'python-root'): Promise<Blob> {
  return packedLayer(join(await tool(name), 'root'), [...unused.map((path) => `--exclude=./usr/${path}`), '.']);
}

/** The folders and accounts that programs expect of any Linux system. */
export function skeletonLayer(): Promise<Blob> {
  const accounts = [
    'root:x:0:0:root:/root:/bin/sh',
    `tiphys:x:${appUser}:${appUser}::/home/tiphys:/bin/sh`,
    'nobody:x:65534:65534:nobody:/:/bin/false',
  ];
  return layerOf({
    '/tmp': { folder: true, mode: 0o1777 },
    '/var/tmp': { folder: true, mode: 0o1777 },
    '/root': { folder: true, mode: 0o700 },
    '/home/tiphys': { folder: true, owner: appUser },
    '/etc/passwd': { content: `${accounts.join('\n')}\n` },
    '/etc/group': { content: `root:x:0:\ntiphys:x:${appUser}:\nnobody:x:65534:\n` },
  });
}

/** Static busybox and a link for each of its commands. */
export async function busyboxLayer(): Promise<Blob> {
  const busybox = join(await tool('busybox-root'), 'root/usr/bin/busybox');
  const commands = (await capture(busybox, ['--list'])).trim().split('\n');
  const links = commands.map((name): [string, LayerEntry] => [`/usr/bin/${name}`, { linkTo: 'busybox' }]);
  return layerOf({
    ...Object.fromEntries(links),
    '/usr/bin/busybox': { content: await readFile(busybox), mode: 0o755 },
    '/bin': { linkTo: 'usr/bin' },
  });
}

/** Node in /usr/local, with the libraries that conda-forge links it to and the public certificate authorities. */
export async function nodeLayers(): Promise<Blob[]> {
  const node = await tool('node');
  const libraries = (await readdir(join(node, 'lib'))).filter((name) => /\.so(\.|$)/.test(name)).sort();
  const paths = ['bin/node', 'ssl/cacert.pem', ...libraries.map((name) => `lib/${name}`)];
  return Promise.all([
    debianLayer('libc-root'),
    packedLayer(node, ['--transform=s,^,usr/local/,S', ...paths]),
    layerOf({ '/etc/ssl/certs/ca-certificates.crt': { linkTo: '/usr/local/ssl/cacert.pem' } }),
  ]);
}

/** conda-forge's OpenSSL would look for both in the folder that it was installed in. */
export const nodeEnvironment = { SSL_CERT_FILE: '/etc/ssl/certs/ca-certificates.crt', OPENSSL_CONF: '/dev/null' };

/** PostgreSQL in /usr/local. It looks for its files in the folder that it was installed in, hence the link. */
export async function postgresLayers(): Promise<Blob[]> {
  const folder = await tool('postgresql');
  const libraries = (await readdir(join(folder, 'lib'))).filter((name) => /\.so(\.|$)/.test(name)).sort();
  const programs = ['postgres', 'initdb', 'psql', 'pg_isready'].map((name) => `bin/${name}`);
  const paths = ['--exclude=share/man', '--exclude=share/doc', 'share', ...programs];
  return Promise.all([
    debianLayer('libc-root'),
    packedLayer(folder, ['--transform=s,^,usr/local/,S', ...paths, ...libraries.map((name) => `lib/${name}`)]),
    layerOf({ [`/${folder.split('/')[1]}`]: { folder: true }, [folder]: { linkTo: '/usr/local' } }),
  ]);
}
