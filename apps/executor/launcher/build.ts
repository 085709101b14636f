// Usage: node build.ts FOLDER. Writes FOLDER/launcher-amd64 and FOLDER/launcher-arm64.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheFolder, capture, program, withLock } from '@tiphys/scripts';

const targets = { amd64: 'x86_64-linux-musl', arm64: 'aarch64-linux-musl' };
const flags = ['-std=c11', '-D_GNU_SOURCE', '-Wall', '-Wextra', '-Werror', '-Os', '-static', '-s'];

export type Architecture = keyof typeof targets;
export const architectures = Object.keys(targets) as Architecture[];

/** The path of the launcher in the cache, where it is compiled if its source has changed. */
export async function buildLauncher(architecture: Architecture): Promise<string> {
  const python = await program('ziglang', 'python');
  const names = (await readdir(import.meta.dirname)).sort();
  const texts = await Promise.all(names.map((name) => readFile(join(import.meta.dirname, name), 'utf8')));
  const folder = join(cacheFolder, 'launchers');
  const file = join(folder, `${architecture}-${hash('sha256', JSON.stringify([python, texts])).slice(0, 16)}`);
  if (existsSync(file)) return file;

  await withLock(file, async () => {
    if (existsSync(file)) return;
    await mkdir(folder, { recursive: true });
    const sources = names.filter((name) => name.endsWith('.c'));
    const compiler = ['-m', 'ziglang', 'cc', '-target', targets[architecture]];
    await capture(python, [...compiler, ...flags, ...sources, '-o', `${file}.part`], {
      cwd: import.meta.dirname,
      env: { ZIG_GLOBAL_CACHE_DIR: join(folder, 'zig'), ZIG_LOCAL_CACHE_DIR: join(folder, 'zig') },
    });
    await rename(`${file}.part`, file);
  });
  return file;
}

if (import.meta.main) {
  const [destination = '.'] = process.argv.slice(2);
  await mkdir(destination, { recursive: true });
  await Promise.all(
    architectures.map(async (name) => copyFile(await buildLauncher(name), join(destination, `launcher-${name}`))),
  );
}
