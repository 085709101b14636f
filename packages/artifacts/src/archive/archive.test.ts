import { execFileSync } from 'node:child_process';
import { chmod, mkdir, readdir, stat, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack as packTar } from 'tar-stream';
import { describe, expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { loadArtifact, readArtifact } from '../index.ts';
import { failureOf, filesIn, folderWith, optionsWith, temporaryFolder } from '../testing/fixtures.ts';
import { serve } from '@tiphys/net/testing';
import { pack } from './pack.ts';

const file = (name) => ({ name });
const link = (name, linkname) => ({ name, linkname, type: 'symlink' });
const hardLink = (name, linkname) => ({ name, linkname, type: 'link' });

async function tarOf(...entries) {
  const tar = packTar();
  for (const entry of entries) tar.entry(entry, entry.type ? '' : (entry.content ?? 'x'));
  tar.finalize();
  return gzipSync(await buffer(tar));
}

/** The library refuses to write a bad name, so the names are put in afterwards. */
async function zipOf(...entries) {
  const zip = new ZipFile();
  const placeholders = entries.map(({ name }, index) => 'QRSTUV'[index].repeat(name.length + 8));
  for (const [index, { linkname }] of entries.entries()) {
    zip.addBuffer(Buffer.from(linkname ?? 'x'), placeholders[index], { mode: linkname ? 0o120777 : 0o100644 });
  }
  zip.end();
  const padded = (name) => name.replace(/[^/]+$/, '././././$&');
  const text = (await buffer(zip.outputStream)).toString('latin1');
  return Buffer.from(
    placeholders.reduce((all, old, index) => all.replaceAll(old, padded(entries[index].name)), text),
    'latin1',
  );
}

async function artifactOf(content, fields = {}) {
  return { name: 'a', http: { url: (await serve((_, response) => response.end(content))).url }, ...fields };
}

async function load(content, fields = {}, target = join(temporaryFolder(), 'a'), limits = {}) {
  await loadArtifact(await artifactOf(content, fields), target, { ...optionsWith(), limits });
  return target;
}
const modeOf = async (...path) => (await stat(join(...path))).mode & 0o7777;

test.each([{ tar: {} }, { zip: {} }])('%o keeps modes, links, long names and empty folders', async (archive) => {
  const source = await folderWith({ run: '#!', [`${'é'.repeat(90)}/${'n'.repeat(200)}`]: 'long', nothing: '' });
  await chmod(join(source, 'run'), 0o750);
  await mkdir(join(source, 'hollow'));
  await symlink('../run', join(source, 'hollow', 'link'));
  await mkdir(join(source, 'empty'));
  const target = await load(await buffer(await pack(source, 'top', archive)), { archive });
  expect(await filesIn(target)).toEqual(await filesIn(source));
  expect([await modeOf(target, 'run'), await readdir(join(target, 'empty'))]).toEqual([0o750, []]);
});

test('agrees with the tar program both ways', async () => {
  const source = await folderWith({ a: '1', 'b/c': '2' });
  const listing = execFileSync('tar', ['tz'], { input: await buffer(await pack(source, 'top', undefined)) });
  expect(String(listing)).toBe('top/\ntop/a\ntop/b/\ntop/b/c\n');
  expect(await filesIn(await load(execFileSync('tar', ['cz', '-C', source, '.'])))).toEqual({ a: '1', 'b/c': '2' });
});

test('compressionLevel is acted on', async () => {
  const source = await folderWith({ a: 'a'.repeat(100_000) });
  const size = async (compressionLevel) =>
    (await buffer(await pack(source, 'a', { tar: { compressionLevel } }))).length;
  expect(await size(0)).toBeGreaterThan(100_000);
  expect(await size(9)).toBeLessThan(1000);
  await expect(size(10)).rejects.toThrow('compressionLevel is 10');
});

test.each([{ tar: {} }, { zip: {} }])('%o reports a source that it cannot read', async (archive) => {
  await expect(buffer(await pack(join(temporaryFolder(), 'gone'), 'a', archive))).rejects.toThrow('ENOENT');
});

test.each([
  { name: 'one file', entries: [file('f')], want: { '': 'x' } },
  { name: 'one folder', entries: [file('d/f'), hardLink('d/g', 'd/f')], want: { f: 'x', g: 'x' } },
  { name: 'several entries', entries: [file('f'), link('d/l', '../f')], want: { f: 'x', 'd/l': '-> ../f' } },
  { name: 'a repeated name', entries: [file('g'), link('f', '../out'), file('f')], want: { f: 'x', g: 'x' } },
])('unpacks a tar of $name', async ({ entries, want }) => {
  expect(await filesIn(await load(await tarOf(...entries)))).toEqual(want);
});

test.each([
  { name: 'gzip that is not a tar', make: async () => gzipSync('x'.repeat(2000)), archive: undefined },
  { name: 'a zip that is not declared', make: () => zipOf(file('f')), archive: undefined },
  { name: 'a tar with archive none', make: () => tarOf(file('f')), archive: { none: {} } },
  { name: 'nothing', make: async () => Buffer.alloc(0), archive: undefined },
])('keeps $name as it is', async ({ make, archive }) => {
  const content = await make();
  expect(await filesIn(await load(content, { archive }))).toEqual({ '': String(content) });
});

describe.each([
  { format: 'tar', make: tarOf },
  { format: 'zip', make: zipOf },
])('a $format cannot write outside the target', ({ format, make }) => {
  const attempts = {
    'a climbing name': () => [file('../../../outside/kept')],
    'a name that climbs later': () => [file('d/../../../../outside/kept')],
    'an absolute name': (outside) => [file(`${outside}/kept`)],
    'a file below a link': (outside) => [link('l', outside), file('l/kept')],
    'a link below a link': () => [link('d/l', '.'), link('d/l/m', '..'), file('f')],
    'a link that leaves': () => [link('l', '../outside'), file('f')],
    'a link that leaves the one top folder': () => [link('top/l', '../outside')],
    'an archive that is one link': () => [link('l', 'outside')],
    ...(format === 'tar' && {
      'a hard link that leaves': () => [hardLink('l', '../../../outside/kept'), file('l')],
      'a hard link through a link': (outside) => [link('l', outside), hardLink('h', 'l/kept')],
    }),
  };
  test.each(Object.entries(attempts))('with %s', async (_, entries) => {
    const parent = await folderWith({ 'outside/kept': 'kept' });
    await mkdir(join(parent, 'a'));
    const content = await make(...entries(join(parent, 'outside')));
    const { message } = await failureOf(load(content, { archive: { [format]: {} } }, join(parent, 'a')));
    expect(message).toMatch(/outside the artifact|below its link|does not have/);
    expect(await filesIn(parent)).toEqual({ 'outside/kept': 'kept' });
  });
});

test('links cannot be chained to leave', async () => {
  const target = await load(await tarOf(link('here', '.'), link('up', 'here/..')));
  expect(await filesIn(target)).toEqual({ here: '-> .', up: '-> .' });
});

test('merges into a folder that exists, without following its links', async () => {
  const parent = await folderWith({ 'a/old': 'old', 'outside/f': 'kept' });
  await symlink('../outside', join(parent, 'a/d'));
  await load(await tarOf(file('d/f'), file('g')), {}, join(parent, 'a'));
  expect(await filesIn(parent)).toEqual({ 'a/old': 'old', 'a/d/f': 'x', 'a/g': 'x', 'outside/f': 'kept' });
});

test('a cut archive leaves nothing behind', async () => {
  const parent = temporaryFolder();
  const whole = await tarOf(file('f'), file('g'));
  const { message } = await failureOf(load(whole.subarray(0, -12), {}, join(parent, 'a')));
  expect([message, await readdir(parent)]).toEqual([expect.stringContaining('unexpected end of file'), []]);
});

test.each([
  { limits: { maxBytes: 1 }, cause: 'more than 1 bytes' },
  { limits: { maxEntries: 1 }, cause: 'more than 1 entries' },
])('refuses $cause', async ({ limits, cause }) => {
  expect((await failureOf(load(await tarOf(file('f'), file('g')), {}, undefined, limits))).message).toContain(cause);
});

test.each([
  { fields: {}, want: [0o755, 0o711] },
  { fields: { mode: 0o700 }, want: [0o700, 0o711] },
  { fields: { mode: 0o700, recurseMode: true }, want: [0o700, 0o700] },
])('sets modes for $fields, and never setuid', async ({ fields, want }) => {
  const target = await load(
    await tarOf({ name: 'd', type: 'directory', mode: 0o755 }, { name: 'd/f', mode: 0o4711 }),
    fields,
  );
  expect([await modeOf(target), await modeOf(target, 'f')]).toEqual(want);
});

test('reading into memory stops at the cap, packed or not', async () => {
  const content = 'x'.repeat(1_000_000);
  for (const stored of [content, content.slice(0, 1001), await tarOf({ name: 'f', content })]) {
    const { message } = await failureOf(readArtifact(await artifactOf(stored), { ...optionsWith(), maxBytes: 1000 }));
    expect(message).toContain('than 1000 bytes');
  }
});
