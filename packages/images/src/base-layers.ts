import { readFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { tool } from '@tiphys/scripts';
import { appUser, nodeEnvironment } from './definitions.ts';
import type { Architecture, Blob } from './image.ts';
import { type LayerEntry, layerOf, packedLayer } from './layers.ts';

export { nodeEnvironment };

type DebianRoot = Extract<Parameters<typeof tool>[0], `${string}-root`>;

const unused = [
  // Of a package's documents, only `copyright` stays.
  'usr/share/doc/*/[!c]*',
  'usr/share/doc/*/c[!o]*',
  'usr/share/doc/*/co[!p]*',
  'usr/share/man',
  'usr/share/locale',
  'usr/share/perl*',
  'usr/lib/*/perl',
  'usr/lib/*/libperl*',
  'usr/lib/*/gconv',
  // The skeleton has these, with modes that unpacking does not keep.
  'tmp',
  'var/tmp',
  'root',
];

/** Unpacked Debian packages, without their manuals and translations, and without the paths in `omitted`. */
export async function debianLayer(
  name: DebianRoot,
  architecture?: Architecture,
  omitted: string[] = [],
): Promise<Blob> {
  const exclusions = [...unused, ...omitted].map((path) => `--exclude=./${path}`);
  return packedLayer(join(await tool(name, architecture), 'root'), ['--no-wildcards-match-slash', ...exclusions, '.']);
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
  const busybox = await readFile(join(await tool('busybox-root'), 'root/usr/bin/busybox'));
  // A Mac cannot ask it with --list. Its table of names is sorted, so it begins with these two.
  const table = busybox.indexOf('[\0[[\0');
  const commands = busybox.toString('latin1', table, busybox.indexOf('\0\0', table)).split('\0');
  const links = commands.map((name): [string, LayerEntry] => [`/usr/bin/${name}`, { linkTo: 'busybox' }]);
  return layerOf({
    ...Object.fromEntries(links),
    '/usr/bin/busybox': { content: busybox, mode: 0o755 },
    '/bin': { linkTo: 'usr/bin' },
  });
}

/** Node, its libraries and the public certificate authorities. */
export async function nodeLayers(architecture?: Architecture): Promise<Blob[]> {
  // Debian joins these into one file when it installs the package, and it is only unpacked.
  const folder = join(await tool('node-root', architecture), 'root/usr/share/ca-certificates/mozilla');
  const authorities = await Promise.all((await readdir(folder)).sort().map((name) => readFile(join(folder, name))));
  return Promise.all([
    debianLayer('node-root', architecture),
    layerOf({ [nodeEnvironment.SSL_CERT_FILE]: { content: authorities.join('\n') } }),
  ]);
}
