import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { limits } from '@tiphys/core';
import { glob } from 'tinyglobby';

export async function isFolder(path: string): Promise<boolean> {
  return stat(path).then(
    (info) => info.isDirectory(),
    () => false,
  );
}

/** The YAML and JSON files in a folder and below it, but for hidden ones and those in `node_modules`. */
export async function filesIn(folder: string): Promise<string[]> {
  const found = await glob('**/*.{yaml,yml,json}', { cwd: folder, ignore: ['**/node_modules'] });
  return found.sort().map((file) => join(folder, file));
}

export function isTestFile(file: string): boolean {
  return /\.test\.ya?ml$/.test(file);
}

const ownVersion = /apiVersion["']?\s*:\s*["']?argoproj\.io\//;

/** Tells our files from the others that a folder holds, which need not be Kubernetes's at all. */
export function holdsArgoObjects(text: string): boolean {
  return ownVersion.test(text);
}

export class TooLargeError extends Error {
  override readonly name = 'TooLargeError';
  constructor() {
    super(`it is larger than ${limits.fileBytes / 2 ** 20} MiB. Split it.`);
  }
}

export async function readText(file: string): Promise<string> {
  const info = await stat(file);
  if (info.isDirectory()) throw new Error(`it is a folder. Name its files, as in ${file.replace(/\/$/, '')}/*.yaml.`);
  if (info.size > limits.fileBytes) throw new TooLargeError();
  return readFile(file, 'utf8');
}
