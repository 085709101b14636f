import { readFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';

/** @typedef {import('../build.js').Library & { texts: string[] }} LicensedLibrary */

/**
 * The packages from npm of which some code is in the output, each with the licence and notice files that it ships.
 * @param {import('esbuild').Metafile} metafile
 * @returns {Promise<LicensedLibrary[]>}
 */
export async function librariesOf({ outputs }) {
  const folders = Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const libraries = await Promise.all([...new Set(folders)].map(libraryIn));
  const byId = new Map(libraries.map((library) => [`${library.name} ${library.version}`, library]));
  return [...byId].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, library]) => library);
}

/** @param {string} folder */
async function libraryIn(folder) {
  const { name, version, license } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file)).sort();
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  return { name, version, license: typeof license === 'string' ? license : 'NOASSERTION', texts };
}

/** @param {LicensedLibrary[]} libraries */
export function noticesOf(libraries) {
  const sections = libraries.map(({ name, version, license, texts }) =>
    [`${name} ${version} (${license})`, ...texts.map((text) => text.trim())].join('\n\n'),
  );
  return `${['This program bundles the libraries below.', ...sections].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}
