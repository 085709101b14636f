import { hash, randomBytes } from 'node:crypto';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import type { ArtifactLocation } from '@tiphys/core';
import { expect, test } from 'vitest';
import {
  ArtifactNotFoundError,
  loadArtifact,
  openStore,
  readArtifact,
  saveArtifact,
  SeveralFilesError,
  type StoreOptions,
} from '../index.ts';
import { failureOf, filesIn, folderWith, temporaryFolder } from './fixtures.ts';

const tree = { 'a.txt': 'a', 'deep/b c+%é?#.txt': 'b', empty: '' };

/** What every store with keys and folders must do. */
export function bucketContract(
  connect: () => Promise<{ at: (key: string) => ArtifactLocation; options: StoreOptions }>,
) {
  test.each([
    { name: 'tar', archive: undefined },
    { name: 'zip', archive: { zip: {} } },
    { name: 'none', archive: { none: {} } },
  ])('a folder and a file come back the same with archive $name', async ({ name, archive }) => {
    const { at, options } = await connect();
    const [source, target] = [await folderWith(tree), temporaryFolder()];
    const [folder, file] = ['folder', 'file'].map((kind) => ({ name, archive, ...at(`${name}/${kind}`) }));
    await saveArtifact(folder, source, options);
    await saveArtifact(file, join(source, 'a.txt'), options);
    await loadArtifact(folder, join(target, 'folder'), options);
    await loadArtifact(file, join(target, 'new/file'), options);
    expect(await filesIn(join(target, 'folder'))).toEqual(tree);
    expect(await filesIn(join(target, 'new'))).toEqual({ file: 'a' });
    expect(String(await readArtifact(file, { ...options, maxBytes: 1 }))).toBe('a');
    expect(await failureOf(readArtifact(folder, { ...options, maxBytes: 100 }))).toBeInstanceOf(SeveralFilesError);
  });

  test('lists and deletes a folder, and not its neighbour', async () => {
    const { at, options } = await connect();
    const [folder, neighbour] = await Promise.all(['wf/dir', 'wf/dir2'].map((key) => openStore(at(key), options)));
    await folder.save(await folderWith(tree));
    await neighbour.saveStream(Readable.from([Buffer.from('kept')]));
    expect((await folder.list()).sort()).toEqual(Object.keys(tree).map((name) => `wf/dir/${name}`));
    expect(await neighbour.list()).toEqual(['wf/dir2']);
    expect([await folder.isDirectory(), await neighbour.isDirectory()]).toEqual([true, false]);
    await folder.delete();
    await folder.delete();
    expect(await folder.list()).toEqual([]);
    expect(await failureOf(folder.load(join(temporaryFolder(), 'a')))).toBeInstanceOf(ArtifactNotFoundError);
    expect(await text(await neighbour.openStream())).toBe('kept');
  });

  test('an empty folder comes back', async () => {
    const { at, options } = await connect();
    const artifact = { name: 'a', archive: { none: {} }, ...at('hollow') };
    const folder = temporaryFolder();
    await mkdir(join(folder, 'in'));
    await saveArtifact(artifact, join(folder, 'in'), options);
    await loadArtifact(artifact, join(folder, 'out'), options);
    expect(await readdir(join(folder, 'out'))).toEqual([]);
  });

  test('streams content of several parts', async () => {
    const { at, options } = await connect();
    const content = randomBytes(17 * 1024 * 1024);
    const store = await openStore(at('large'), options);
    await store.saveStream(Readable.from([content.subarray(0, 5), content.subarray(5)]));
    const path = join(temporaryFolder(), 'large');
    await store.load(path);
    expect(hash('sha1', await readFile(path))).toBe(hash('sha1', content));
    expect(hash('sha1', await buffer(await store.openStream()))).toBe(hash('sha1', content));
  });

  test('a missing key fails by name, unless it is optional', async () => {
    const { at, options } = await connect();
    const artifact = { name: 'a', ...at('no/such/key') };
    const folder = temporaryFolder();
    const error = await failureOf(loadArtifact(artifact, join(folder, 'a'), options));
    expect(error).toBeInstanceOf(ArtifactNotFoundError);
    expect(error.message).toContain('"no/such/key"');
    expect(await failureOf((await openStore(artifact, options)).openStream())).toBeInstanceOf(ArtifactNotFoundError);
    expect(await loadArtifact({ ...artifact, optional: true }, join(folder, 'a'), options)).toBe(false);
    expect(await readdir(folder)).toEqual([]);
  });
}
