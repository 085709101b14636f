#!/usr/bin/env node
/** `tiphys-bundle [--target=node20] ENTRY...` bundles the package in the current folder into its `dist`. */
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { librariesOf, noticesOf } from './libraries.js';
import { nodeBundle } from './node-options.js';

const { values, positionals: entryPoints } = parseArgs({
  options: { target: { type: 'string', default: 'node24' } },
  allowPositionals: true,
});

/** @type {import('esbuild').BuildOptions} */
const forNode = {
  ...nodeBundle,
  target: values.target,
  entryNames: '[name]',
  // Names stay, so that stack traces are readable without source maps, which would cost memory in every pod.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
};

/** @type {import('esbuild').BuildOptions} */
const forBrowsers = {
  bundle: true,
  format: 'esm',
  target: 'es2024',
  jsx: 'automatic',
  minify: true,
  // The Markdown parser's build for pages decodes entities through innerHTML, which the UI's policy forbids.
  conditions: ['worker', 'module'],
  // Browsers keep these files for ever.
  entryNames: '[name]-[hash]',
  // The packages' indexes name modules that need Node. The UI uses none of those, so they are dropped.
  external: ['node:*'],
};

// esbuild prints its errors itself.
const { outputFiles, metafile } = await build({
  ...(entryPoints.some((entry) => entry.endsWith('.tsx')) ? forBrowsers : forNode),
  entryPoints,
  outdir: 'dist',
  // Written below, so that a build that fails leaves the last one whole.
  write: false,
  metafile: true,
  // What an app imports lazily, such as a store's SDK, costs no memory until it is used.
  splitting: true,
  logLevel: 'error',
}).catch(() => process.exit(1));

const found = await librariesOf(metafile);
/** @type {import('../build.js').Bundle} */
const bundle = {
  files: outputFiles.map(({ path }) => basename(path)).sort(),
  libraries: found.map(({ name, version, license }) => ({ name, version, license })),
};
await rm('dist', { recursive: true, force: true });
await mkdir('dist');
for (const { path, contents } of outputFiles) await writeFile(path, contents);
await writeFile(join('dist', 'NOTICES.txt'), noticesOf(found));
await writeFile(join('dist', 'bundle.json'), JSON.stringify(bundle));
