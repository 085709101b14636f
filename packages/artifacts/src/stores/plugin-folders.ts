// A plugin is handed a path, and may keep no more of it than the contents of regular files. So a folder that has more
// to it gains a file, which says the rest. Each folder has its own, since a `subPath` may pick any.
import { chmod, copyFile, lstat, mkdir, readdir, readFile, readlink, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isRecord, parseJson } from '@tiphys/core';
import { unlessMissing } from '../errors.ts';
import { folderFile } from './attributes.ts';

const usualFileMode = 0o644;
const usualFolderMode = 0o755;

/** Copies a folder for a plugin to save. All of the copy is readable, since the plugin may run as another user. */
export async function stageFolder(source: string, target: string): Promise<void> {
  const modes = new Map<string, string>();
  const links = new Map<string, string>();
  const note = (name: string, mode: number, usual: number): void => {
    if ((mode & 0o777) !== usual) modes.set(name, (mode & 0o777).toString(8));
  };
  note('.', (await lstat(source)).mode, usualFolderMode);
  await mkdir(target);
  await chmod(target, usualFolderMode);
  for (const name of await readdir(source)) {
    const [from, to] = [join(source, name), join(target, name)];
    const stats = await lstat(from);
    if (stats.isDirectory()) await stageFolder(from, to);
    if (stats.isSymbolicLink()) links.set(name, await readlink(from));
    if (!stats.isFile()) continue;
    note(name, stats.mode, usualFileMode);
    await copyFile(from, to);
    await chmod(to, usualFileMode | (stats.mode & 0o111));
  }
  if (modes.size + links.size === 0 && (await readdir(target)).length > 0) return;
  const path = join(target, folderFile);
  await writeFile(path, JSON.stringify({ modes: Object.fromEntries(modes), links: Object.fromEntries(links) }));
  await chmod(path, usualFileMode);
}

/** Does what the files of `stageFolder` say, and removes them. They are untrusted. */
export async function restoreFolder(folder: string): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries) {
    if (entry.isDirectory()) await restoreFolder(join(folder, entry.name));
  }
  const files = new Set(entries.filter((entry) => entry.isFile()).map(({ name }) => name));
  if (!files.delete(folderFile)) return;
  const path = join(folder, folderFile);
  const described = parseJson(await readFile(path, 'utf8'));
  const textsOf = (field: string): [string, string][] => {
    const found = isRecord(described) && described[field];
    return Object.entries(isRecord(found) ? found : {}).map(([name, value]) => [name, String(value)]);
  };
  await rm(path);
  for (const [name, octal] of textsOf('modes')) {
    const mode = Number.parseInt(octal, 8) & 0o777;
    // We must still be able to fill the folder and move it.
    if (name === '.') await chmod(folder, mode | 0o700);
    else if (files.has(name)) await chmod(join(folder, name), mode);
  }
  for (const [name, target] of textsOf('links')) {
    const link = join(folder, name);
    if (name.includes('/')) throw new Error(`its link "${name}" would be written outside its folder.`);
    if (!(await unlessMissing(lstat(link)))) await symlink(target, link);
  }
}
