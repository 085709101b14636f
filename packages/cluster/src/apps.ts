import { existsSync } from 'node:fs';
import { mkdtempDisposable, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { capture, repositoryRoot } from '@tiphys/scripts';
import { build } from 'esbuild';

const allApps = ['controller', 'executor', 'agent', 'server'] as const;

export type App = (typeof allApps)[number];

const mainFile = (app: App): string => join(repositoryRoot, 'apps', app, 'src/main.ts');

/** The apps that have an image. */
export const apps = allApps.filter((app) => existsSync(mainFile(app)));

type File = readonly [path: string, content: Uint8Array];

/** What an app adds to the Node base image, in a fixed order. It starts at /app/main.mjs. */
export async function appFiles(app: App): Promise<File[]> {
  const parts = await Promise.all([bundle(app), app === 'controller' ? launchers() : []]);
  return parts.flat().sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The controller hands these to step pods, so it carries one for each CPU architecture. */
async function launchers(): Promise<File[]> {
  const script = join(repositoryRoot, 'apps/executor/launcher/build.ts');
  if (!existsSync(script)) return [];
  await using scratch = await mkdtempDisposable(join(tmpdir(), 'tiphys-launchers-'));
  await capture(process.execPath, [script, scratch.path]);
  const names = ['launcher-amd64', 'launcher-arm64'];
  return await Promise.all(
    names.map(async (name) => [`/launcher/${name}`, await readFile(join(scratch.path, name))] as const),
  );
}

async function bundle(app: App): Promise<File[]> {
  const outdir = join(repositoryRoot, 'dist');
  const { outputFiles } = await build({
    absWorkingDir: repositoryRoot,
    entryPoints: [mainFile(app)],
    outdir,
    outExtension: { '.js': '.mjs' },
    write: false,
    bundle: true,
    platform: 'node',
    target: 'node24',
    format: 'esm',
    // What an app imports lazily, such as a store's SDK, costs no memory until it is used.
    splitting: true,
    minify: true,
    // Stack traces stay readable without source maps, which would cost memory in every pod.
    keepNames: true,
    lineLimit: 200,
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
    logLevel: 'silent',
  });
  return outputFiles.map((file) => [`/app/${relative(outdir, file.path)}`, file.contents]);
}
