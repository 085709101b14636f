import { existsSync, globSync, statSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { cacheFolder, nodeBundle } from '@tiphys/scripts';
import type { BuildOptions } from 'esbuild';
import { grpcExporterPlugin } from './grpc-exporter-plugin.ts';
import { contentTag, digestOf } from './images/image.ts';

export type BundleFile = readonly [name: string, content: Uint8Array];

interface Bundle {
  startedAt: number;
  inputs: string[];
  files: BundleFile[];
}

const forNode: BuildOptions = {
  ...nodeBundle,
  target: 'node24',
  // Names stay, so that stack traces are readable without source maps, which would cost memory in every pod.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
};

const forBrowsers: BuildOptions = {
  bundle: true,
  format: 'esm',
  target: 'es2024',
  jsx: 'automatic',
  minify: true,
  // Browsers keep these files for ever.
  entryNames: '[name]-[hash]',
  // The packages' indexes name modules that need Node. The UI uses none of those, so they are dropped.
  external: ['node:*'],
};

/** File times come from a coarser clock than ours. */
const clockSlackMs = 20;

/**
 * Bundles a program of the workspace at `root`, or returns its last bundle if none of its inputs has changed since.
 * One that starts from a `.tsx` file is for browsers.
 */
export async function bundle(
  root: string,
  entryPoint: string,
  cache = join(cacheFolder, 'bundles'),
): Promise<BundleFile[]> {
  const file = join(cache, contentTag(digestOf(join(root, entryPoint) + process.version)));
  const last = existsSync(file) ? (deserialize(await readFile(file)) as Bundle) : undefined;
  if (last && isCurrent(last)) return last.files;

  const fresh = await build(root, entryPoint);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(`${file}.${process.pid}`, serialize(fresh));
  await rename(`${file}.${process.pid}`, file);
  return fresh.files;
}

/** The change time, unlike the modification time, also moves when an older file is put in an input's place. */
function isCurrent({ inputs, startedAt }: Bundle): boolean {
  const changedAt = (input: string): number => statSync(input, { throwIfNoEntry: false })?.ctimeMs ?? Infinity;
  return inputs.every((input) => changedAt(input) < startedAt - clockSlackMs);
}

async function build(root: string, entryPoint: string): Promise<Bundle> {
  const esbuild = await import('esbuild');
  const startedAt = Date.now();
  const outdir = join(root, 'dist');
  const { outputFiles, metafile } = await esbuild.build({
    ...(entryPoint.endsWith('.tsx') ? forBrowsers : forNode),
    absWorkingDir: root,
    entryPoints: [entryPoint],
    outdir,
    write: false,
    metafile: true,
    // What an app imports lazily, such as a store's SDK, costs no memory until it is used.
    splitting: true,
    plugins: [grpcExporterPlugin],
    logLevel: 'silent',
  });
  // The lockfile stands for all of node_modules. The manifests say how imports resolve, and this file how to bundle.
  const sources = Object.keys(metafile.inputs).filter((input) => !input.includes('node_modules/'));
  const manifests = globSync(
    [
      'package.json',
      'pnpm-lock.yaml',
      'tsconfig.base.json',
      'scripts/src/node-bundle.js',
      '{apps,packages}/*/package.json',
    ],
    { cwd: root },
  );
  return {
    startedAt,
    inputs: [...sources, ...manifests, import.meta.filename].map((input) => resolve(root, input)),
    files: outputFiles.map((output) => [relative(outdir, output.path), output.contents]),
  };
}
