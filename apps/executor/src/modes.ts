// The executor and a launcher may be different users. So a tree passes between them readable by all, with a list of
// the true modes beside it: "OCTAL /PATH", each ended by a NUL, and a folder after its content.
import { chmod, cp, lstat, mkdtemp, readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { publish, readText } from './shared-folder.ts';

export async function openUp(root: string): Promise<void> {
  const records = await widen(root, '');
  if (records.length > 0) await publish(`${root}.modes`, records.join(''));
}

async function widen(root: string, below: string): Promise<string[]> {
  const path = root + below;
  const entry = await lstat(path);
  const mode = entry.mode & 0o7777;
  const publicMode = mode | (entry.isDirectory() ? 0o555 : 0o444);
  if (publicMode !== mode) await chmod(path, publicMode);
  const inner: string[][] = [];
  for (const name of entry.isDirectory() ? await readdir(path) : []) inner.push(await widen(root, `${below}/${name}`));
  return [...inner.flat(), ...(publicMode === mode ? [] : [`${mode.toString(8)} ${below}\0`])];
}

/** The tree with its true modes. Only an owner may change a mode, so where any differs that takes a copy. */
export async function withTrueModes(root: string): Promise<string> {
  const list = await readText(`${root}.modes`);
  if (!list) return root;
  const copy = join(await mkdtemp(join(tmpdir(), 'output-')), 'copy');
  await cp(root, copy, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  for (const record of list.split('\0').slice(0, -1)) {
    const path = copy + record.slice(record.indexOf(' ') + 1);
    const ownerNeeds = (await lstat(path)).isDirectory() ? 0o500 : 0o400;
    await chmod(path, Number.parseInt(record, 8) | ownerNeeds);
  }
  return copy;
}
