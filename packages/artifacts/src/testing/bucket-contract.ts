import { hash, randomBytes } from 'node:crypto';
import { mkdir, readdir, readFile, readlink, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import type { ArtifactLocation } from '@tiphys/core';
import { expect, test } from 'vitest';
import {
  ArtifactNotFoundError,
  deleteArtifact,
  loadArtifact,
  openStore,
  readArtifact,
  saveArtifact,
  SeveralFilesError,
  writerOf,
  type StoreOptions,
} from '../index.ts';
import { failureOf, filesIn, folderWith, makeTree, richTree, temporaryFolder, treeAt } from './fixtures.ts';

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

  /** Saves and loads with no archive. */
  async function unarchived() {
    const { at, options } = await connect();
    const artifact = (key: string) => ({ name: 'a', archive: { none: {} }, ...at(key) });
    return {
      at,
      options,
      save: (key: string, path: string, writer?: ReturnType<typeof writerOf>) =>
        saveArtifact(artifact(key), path, { ...options, writer }),
      load: async (key: string) => {
        const target = join(temporaryFolder(), 'loaded');
        // An input seldom says how it was archived.
        await loadArtifact({ name: 'a', ...at(key) }, target, options);
        return target;
      },
    };
  }

  test('with no archive, links, empty folders, modes and times come back', async () => {
    const { at, options, save, load } = await unarchived();
    const source = await makeTree(richTree);
    await utimes(join(source, 'plain'), 1000, 1000);
    await save('rich/tree', source);
    await save('rich/file', join(source, 'bin/run'));
    const loaded = await load('rich/tree');
    expect(await treeAt(loaded)).toEqual(richTree);
    expect((await stat(join(loaded, 'plain'))).mtimeMs).toBe(1_000_000);
    expect(await treeAt(await load('rich/file'))).toEqual({ '': '755 echo' });

    const store = await openStore(at('rich/tree'), options);
    const files = Object.keys(richTree)
      .filter((name) => !name.endsWith('/'))
      .map((name) => `rich/tree/${name}`);
    expect((await store.list()).sort()).toEqual(files);
    expect((await store.list({ folders: true })).sort()).toEqual([...files, 'rich/tree/hollow/inner/'].sort());
    await store.delete();
    expect(await store.list({ folders: true })).toEqual([]);
  });

  test('a key within a stored folder may name a link, or lead through one', async () => {
    const { at, options, save, load } = await unarchived();
    await save('linked', await makeTree({ ...richTree, loop: '-> loop' }));
    expect(await treeAt(await load('linked/bin/up'))).toEqual({ '': '600 secret' });
    expect(await treeAt(await load('linked/latest'))).toEqual({ './': '755', model: '640 weights' });
    expect(await treeAt(await load('linked/latest/model'))).toEqual({ '': '640 weights' });
    expect(await treeAt(await load('linked/hollow/inner'))).toEqual({ './': '711' });
    expect(String(await readArtifact({ name: 'a', ...at('linked/bin/up') }, { ...options, maxBytes: 9 }))).toBe(
      'secret',
    );
    expect(await failureOf(load('linked/dangling'))).toBeInstanceOf(ArtifactNotFoundError);
    expect((await failureOf(load('linked/loop'))).message).toContain('more than 16 links');
  });

  test.each(['../neighbour', 'sub/../../neighbour', '/neighbour'])(
    'a link to %s is kept, and never followed',
    async (target) => {
      const { save, load } = await unarchived();
      await save('escape/neighbour', join(await folderWith({ a: 'a' }), 'a'));
      await save('escape/tree', await makeTree({ link: `-> ${target}` }));
      expect(await readlink(join(await load('escape/tree'), 'link'))).toBe(target);
      expect((await failureOf(load('escape/tree/link'))).message).toContain('outside the artifact');
    },
  );

  test('objects with no attributes load as plain files', async () => {
    const { at, options, load } = await unarchived();
    await (await openStore(at('bare/sub/a'), options)).saveStream(Readable.from([Buffer.from('a')]));
    expect(await treeAt(await load('bare'))).toEqual(
      await treeAt(join(await folderWith({ 'bare/sub/a': 'a' }), 'bare')),
    );
  });

  const step = { workflow: { uid: 'uid' }, nodeName: 'wf.a(0)', podName: 'pod', attempt: '0' };
  const earlier = { kept: '644 old', 'gone/file': '644 old', 'hollow/': '755', turned: '644 old' };

  test.each([
    { name: 'the key is its own', second: { ...step, workflow: { uid: 'next' } }, podFolder: 'wf/pod', left: [] },
    { name: 'it is an automatic retry', second: { ...step, nodeName: 'wf.a(1)' }, left: ['other'] },
    { name: 'it is a manual retry', second: { ...step, attempt: '1' }, left: ['other'] },
  ])('a folder replaces an earlier one when $name', async ({ name, second, podFolder, left }) => {
    const { save, load } = await unarchived();
    const key = `replaced/${name}/out`;
    await save(key, await makeTree(earlier), writerOf(step, podFolder));
    await save(key, await makeTree({ other: '644 x' }), writerOf({ ...step, nodeName: 'wf.b(1)' }, undefined));
    await save(`${key}2`, await makeTree({ sibling: '644 x' }));
    await save(key, await makeTree({ kept: '644 new', 'turned/file': '644 new' }), writerOf(second, podFolder));
    const names = Object.keys(await treeAt(await load(key)));
    expect(names).toEqual(['./', 'kept', ...left, 'turned/', 'turned/file']);
    expect(await filesIn(await load(`${key}2`))).toEqual({ sibling: 'x' });
  });

  test('a folder replaces a file', async () => {
    const { save, load } = await unarchived();
    const source = await folderWith({ a: 'a' });
    await save('turned/out', join(source, 'a'));
    await save('turned/out', source);
    expect(await filesIn(await load('turned/out'))).toEqual({ a: 'a' });
  });

  test("deletes artifacts by name from each pod's folder of a workflow", async () => {
    const { at, options, save } = await unarchived();
    const gone = ['a/out.tgz', 'a/main.log', 'b/out/deep/file', 'run_1/a/out.zip', 'run_1/a/main.retry-1.log'];
    const kept = ['a/kept/out', 'a/out2.tgz', 'out', 'run_1/out/kept.tgz'];
    await save('ns/wf/uid', await folderWith(Object.fromEntries([...gone, ...kept].map((name) => [name, 'x']))));
    await deleteArtifact({ ...at('ns/wf/uid'), names: ['out', '*.log'] }, options);
    expect((await (await openStore(at('ns/wf/uid'), options)).list()).sort()).toEqual(
      kept.map((name) => `ns/wf/uid/${name}`),
    );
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
