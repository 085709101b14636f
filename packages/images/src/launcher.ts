import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtempDisposable, readdir, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheFolder, capture, program, repositoryRoot, tool, withLock } from '@tiphys/scripts';
import type { Architecture } from './image.ts';

const sourceFolder = join(repositoryRoot, 'apps/executor/launcher');
const processors = { amd64: 'x86_64', arm64: 'aarch64' };
const flags = ['-std=c11', '-D_GNU_SOURCE', '-Wall', '-Wextra', '-Werror', '-Os', '-ffunction-sections', '-nostdinc'];

/** The path of the launcher in the cache, where it is compiled if its source has changed. */
export async function buildLauncher(architecture: Architecture): Promise<string> {
  const [python, musl] = await Promise.all([program('ziglang', 'python'), tool('musl-root', architecture)]);
  const sources = (await readdir(sourceFolder)).sort().map((name) => join(sourceFolder, name));
  const texts = await Promise.all(sources.map((source) => readFile(source, 'utf8')));
  const folder = join(cacheFolder, 'launchers');
  const version = hash('sha256', JSON.stringify([python, musl, flags, texts])).slice(0, 16);
  const file = join(folder, `${architecture}-${version}`);

  await withLock(file, async () => {
    if (existsSync(file)) return;
    await mkdir(folder, { recursive: true });
    await using scratch = await mkdtempDisposable(`${file}.`);
    // Not `zig cc`, which spends most of a minute on a C library of its own.
    const zig = (args: string[]): Promise<string> => capture(python, ['-m', 'ziglang', ...args], { cwd: scratch.path });
    const target = `${processors[architecture]}-linux-musl`;
    const headers = join(musl, 'root/usr/include', target);
    await zig([
      'clang',
      `--target=${target}`,
      ...flags,
      '-isystem',
      headers,
      '-c',
      ...sources.filter((name) => name.endsWith('.c')),
    ]);

    const library = (name: string): string => join(musl, 'root/usr/lib', target, name);
    const arithmetic = join(musl, 'root/usr/lib/gcc', `${processors[architecture]}-linux-gnu/12/libgcc.a`);
    const objects = (await readdir(scratch.path)).sort();
    const inputs = [library('crt1.o'), library('crti.o'), ...objects, library('libc.a'), arithmetic, library('crtn.o')];
    await zig(['ld.lld', '-static', '-s', '--gc-sections', '-o', 'launcher', ...inputs]);
    await rename(join(scratch.path, 'launcher'), file);
  });
  return file;
}
