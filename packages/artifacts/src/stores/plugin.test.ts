import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { status } from '@grpc/grpc-js';
import { expect, onTestFinished, test } from 'vitest';
import { ArtifactNotFoundError, loadArtifact, modeToRecord, openStore, saveArtifact } from '../index.ts';
import {
  failureOf,
  filesIn,
  folderWith,
  makeTree,
  optionsWith,
  richTree,
  temporaryFolder,
  treeAt,
} from '../testing/fixtures.ts';
import { startPlugin } from '../testing/plugin.ts';

const plugin = { name: 'p', key: 'wf/a' };

async function start(settings = {}, timeouts = {}) {
  const pluginsFolder = temporaryFolder();
  const server = await startPlugin(join(pluginsFolder, 'p/socket'), { root: temporaryFolder(), ...settings });
  onTestFinished(() => server.forceShutdown());
  return optionsWith({}, { pluginsFolder, timeouts });
}

test.each([
  { streams: true, archive: undefined },
  { streams: false, archive: undefined },
  { streams: true, archive: { none: {} } },
])('a folder comes back with streams $streams and archive $archive', async ({ streams, archive }) => {
  const options = await start({ streams });
  const [artifact, files, target] = [{ name: 'a', plugin, archive }, { x: '1', 'y/z': '2' }, temporaryFolder()];
  await saveArtifact(artifact, await folderWith(files), options);
  await loadArtifact(artifact, target, options);
  expect(await filesIn(target)).toEqual(files);
  expect(await readdir(join(options.pluginsFolder!, 'p'))).toEqual(['socket']);
});

const unarchived = { name: 'a', plugin, archive: { none: {} } };

test('links, empty folders and modes come back from a store of plain files, and stale files go', async () => {
  const root = temporaryFolder();
  const options = { ...(await start({ root })), writer: { id: 'step', isRepeat: false, ownsKey: true } };
  await saveArtifact(unarchived, await makeTree({ stale: '600 x' }), options);
  await saveArtifact(unarchived, await makeTree(richTree), options);
  expect(Object.values(await filesIn(root)).filter((text) => text.startsWith('->'))).toEqual([]);
  const target = join(temporaryFolder(), 'loaded');
  await loadArtifact(unarchived, target, options);
  expect(await treeAt(target)).toEqual(richTree);
  expect((await (await openStore({ plugin }, options)).list()).join()).not.toContain('.tiphys-folder');
});

test('a link of a stored folder is not made outside it', async () => {
  const links = { '../up': 'x' };
  const root = await folderWith({ 'wf/a/file': '' });
  await writeFile(join(root, 'wf/a/.tiphys-folder'), JSON.stringify({ links }));
  const loading = loadArtifact(unarchived, join(temporaryFolder(), 'loaded'), await start({ root }));
  expect((await failureOf(loading)).message).toContain('outside');
});

test("a single file's mode is left to the status", async () => {
  const root = await makeTree(richTree);
  const modes = [
    modeToRecord(unarchived, join(root, 'private')),
    modeToRecord(unarchived, root),
    modeToRecord({ name: 'a', plugin }, join(root, 'private')),
  ];
  expect(await Promise.all(modes)).toEqual([0o600, undefined, undefined]);
});

test("a listing leaves out a sibling's keys", async () => {
  const listObjects = (_, answer) => answer(null, { objects: ['wf/a/x', 'wf/a2/x', 'wf/a.tgz'] });
  expect(await (await openStore({ plugin }, await start({ overrides: { listObjects } }))).list()).toEqual(['wf/a/x']);
});

test('streams, lists and deletes', async () => {
  const options = await start();
  const store = await openStore({ plugin }, options);
  const content = randomBytes(7 * 1024 * 1024);
  await store.saveStream(Readable.from([content]));
  expect(content.equals(await buffer(await store.openStream()))).toBe(true);
  const folder = await openStore({ plugin: { ...plugin, key: 'wf' } }, options);
  expect([await folder.list(), await folder.isDirectory(), await store.isDirectory()]).toEqual([['wf/a'], true, false]);
  await store.delete();
  expect(await failureOf(store.openStream())).toBeInstanceOf(ArtifactNotFoundError);
  expect(await loadArtifact({ name: 'a', plugin, optional: true }, temporaryFolder(), options)).toBe(false);
});

test.each([
  { load: (_, answer) => answer(null, { error: 'quota exceeded' }), cause: 'quota exceeded' },
  { load: (_, answer) => answer(null, { error: 'secret "s" not found' }), cause: 'secret "s" not found' },
  { load: (_, answer) => answer(null, {}), cause: 'gave no reason' },
  { load: (_, answer) => answer(null, { success: true }), cause: 'wrote nothing' },
  { load: (_, answer) => answer({ code: status.UNAVAILABLE, details: 'busy' }), cause: 'busy (tried 5 times)' },
])('optional does not hide "$cause"', async ({ load, cause }) => {
  const options = await start({ overrides: { load } });
  const { message } = await failureOf(loadArtifact({ name: 'a', plugin, optional: true }, temporaryFolder(), options));
  expect(message).toContain('cannot load key "wf/a" of artifact plugin "p": ');
  expect(message).toContain(cause);
});

test('every wait for a silent plugin ends', async () => {
  const options = await start({}, { answerMs: 200, pluginTransferMs: 200 });
  const store = await openStore({ plugin: { ...plugin, configuration: 'hang: true' } }, options);
  const large = Readable.from([Buffer.alloc(20 * 1024 * 1024)]);
  const calls = [
    store.load(temporaryFolder()),
    store.saveStream(large),
    store.openStream(),
    store.list(),
    store.delete(),
  ];
  for (const { message } of await Promise.all(calls.map(failureOf)))
    expect(message).toContain('no answer within 0.2 s');
});

test.each([
  { files: {}, cause: 'the plugin did not create' },
  { files: { 'p/socket': '' }, cause: 'cannot connect to' },
])('says "$cause" of a plugin that did not start', async ({ files, cause }) => {
  const options = optionsWith({}, { pluginsFolder: await folderWith(files), timeouts: { pluginStartMs: 100 } });
  const store = await openStore({ plugin: { ...plugin, connectionTimeoutSeconds: 1 } }, options);
  expect((await failureOf(store.list())).message).toContain(cause);
});

test('the client is what `npm run generate` writes', () => {
  const [cwd, output] = [join(import.meta.dirname, '../..'), temporaryFolder()];
  execFileSync(join(cwd, 'node_modules/.bin/buf'), ['generate', '--output', output], { cwd });
  const clientIn = (folder) => readFileSync(join(folder, 'src/generated/services/artifact_plugin.ts'), 'utf8');
  expect(clientIn(cwd)).toBe(clientIn(output));
});
