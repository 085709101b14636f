import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { repositoryRoot } from '@tiphys/scripts';
import { build } from 'esbuild';

const allApps = ['controller', 'executor', 'agent', 'server'] as const;

export type App = (typeof allApps)[number];

const mainFile = (app: App): string => join(repositoryRoot, 'apps', app, 'src/main.ts');

/** The apps that have an image. */
export const apps = allApps.filter((app) => existsSync(mainFile(app)));

/** Bundles an app into the files of its image's /app folder, by name. It starts at main.mjs. */
export async function bundle(app: App): Promise<Map<string, Uint8Array>> {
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
  const files = outputFiles.map((file) => [relative(outdir, file.path), file.contents] as const);
  return new Map(files.sort(([a], [b]) => (a < b ? -1 : 1)));
}
