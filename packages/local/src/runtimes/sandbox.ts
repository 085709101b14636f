// The file system of a confined step: a root folder of its own, with this machine's programs in it, read-only.
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { readlink } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, posix } from 'node:path';
import { isAtOrBelow } from '@tiphys/engine/offline';
import { innermost } from '../pod-files.ts';
import type { Mount } from './contract.ts';

const systemFolders = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/etc', '/opt', '/nix', '/snap'];
/** Every image has these. */
const emptyFolders = ['/tmp', '/var/tmp', '/run', '/mnt', '/srv', '/home', homedir()];
/** Where a folder that the step must write in is seen whole. Mounting each of its files would take seconds. */
const hostView = '/.host';

export interface Layout {
  /** For bubblewrap, after the root. */
  args: string[];
  mounts: Mount[];
}

/** The system's folders, and those of the other programs on the PATH, with the libraries beside them. */
export function visibleFolders(path = ''): string[] {
  const tooWide = ['/', '/home', '/var', '/run', '/mnt', '/tmp', tmpdir(), homedir()];
  const programs = path.split(delimiter).filter((entry) => isAbsolute(entry) && !tooWide.includes(entry));
  const prefixOf = (entry: string): string =>
    /^(s?bin|shims)$/.test(basename(entry)) && !tooWide.includes(dirname(entry)) ? dirname(entry) : entry;
  const present = [...programs.map(prefixOf), '/etc/resolv.conf'].filter((entry) => existsSync(entry));
  const all = [
    ...new Set([
      ...systemFolders.filter((entry) => existsSync(entry)),
      ...present,
      ...present.map((entry) => realpathSync(entry)),
    ]),
  ];
  return all.filter((folder) => !all.some((other) => other !== folder && isAtOrBelow(folder, other)));
}

/** `own` are the paths that are the step's alone. Each folder above one is the step's too, and holds the rest of the machine's. */
export function layoutOf(visible: readonly string[], own: readonly string[]): Layout {
  const layout: Layout = {
    args: [...emptyFolders.flatMap((folder) => ['--dir', folder]), '--symlink', '../run', '/var/run'],
    mounts: [],
  };
  const paths = own.map((path) => throughLinks(path, visible));
  const bind = (source: string, target: string): void => {
    layout.args.push('--ro-bind', source, target);
    layout.mounts.push({ source, target });
  };
  function show(path: string, isTop: boolean): void {
    if (paths.some((each) => isAtOrBelow(path, each))) return;
    const entry = lstatSync(path, { throwIfNoEntry: false });
    if (entry?.isSymbolicLink()) layout.args.push('--symlink', readlinkSync(path), path);
    else if (entry?.isDirectory() && paths.some((each) => isAtOrBelow(each, path))) {
      if (isTop) bind(path, hostView + path);
      layout.args.push('--dir', path);
      for (const name of readdirSync(path)) show(join(path, name), false);
    } else if (isTop || entry?.isDirectory()) bind(path, path);
    else layout.args.push('--symlink', hostView + path, path);
  }
  for (const folder of visible) show(folder, true);
  return layout;
}

/** As where /bin is a link to /usr/bin. */
export function throughLinks(path: string, visible: readonly string[]): string {
  if (!visible.some((folder) => isAtOrBelow(path, folder))) return path;
  let present = dirname(path);
  while (!existsSync(present)) present = dirname(present);
  return join(realpathSync(present), path.slice(present.length));
}

/** Where this machine has a path of the step's. A link leads where it would for the step. */
export async function hostPathOf(path: string, root: string, mounts: readonly Mount[]): Promise<string> {
  const outside = (inner: string): string => {
    const mount = innermost(mounts, inner) ?? { source: root, target: '/' };
    return join(mount.source, posix.relative(mount.target, inner));
  };
  const rest = path.split('/');
  let reached = '/';
  for (let links = 0; rest.length > 0;) {
    const next = posix.join(reached, rest.shift() ?? '');
    const target = await readlink(outside(next)).catch(() => undefined);
    if (target === undefined) reached = next;
    else if (++links > 40) throw new Error(`${path}: too many levels of symbolic links`);
    else {
      rest.unshift(...target.split('/'));
      if (target.startsWith('/')) reached = '/';
    }
  }
  return outside(reached);
}
