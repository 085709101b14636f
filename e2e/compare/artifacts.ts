import { hash } from 'node:crypto';
import { glob, lstat, mkdtempDisposable, readFile, readlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ArtifactNotFoundError, loadArtifact } from '@tiphys/artifacts';
import { relocate, storeOf, type Artifact, type ArtifactLocation } from '@tiphys/core';
import { fromHost } from '../steps/store.ts';

const longestShown = 2000;

/** What a later step would get of an artifact in the development cluster's store. Of any other, only its kind. */
export async function describeArtifact(
  artifact: Artifact,
  repository: ArtifactLocation,
  readText: (text: string) => string,
): Promise<string | undefined> {
  const { s3, archive } = relocate(artifact, repository);
  if (!storeOf(artifact)) return undefined;
  if (!s3?.endpoint?.startsWith('minio')) return storeOf(artifact);
  await using folder = await mkdtempDisposable(join(tmpdir(), 'compare-'));
  const root = join(folder.path, 'artifact');
  const { location, options } = await fromHost(s3);
  try {
    await loadArtifact({ name: artifact.name, archive, ...location }, root, options);
  } catch (error) {
    return error instanceof ArtifactNotFoundError ? 'missing' : 'unreadable';
  }
  const names = (await lstat(root)).isDirectory() ? await Array.fromAsync(glob('**/{*,.*}', { cwd: root })) : [''];
  const lines = names.sort().map(async (name) => `${name}${await describeEntry(join(root, name), readText)}`);
  return (await Promise.all(lines)).join('\n');
}

async function describeEntry(path: string, readText: (text: string) => string): Promise<string> {
  const entry = await lstat(path);
  if (entry.isDirectory()) return '/';
  if (entry.isSymbolicLink()) return ` -> ${await readlink(path)}`;
  const text = readText(await readFile(path, 'latin1'));
  const kind = entry.mode & 0o100 ? '*' : '';
  return `${kind}: ${text.length > longestShown ? hash('sha256', text) : text}`;
}
