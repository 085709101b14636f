import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { expect, test } from 'vitest';
import { browse, browsingLimits, TooLargeToBrowseError } from './browse.ts';
import { packEntries } from './zip.ts';

const chunks = (bytes) => Readable.from([Buffer.from(bytes)]);

function tarOf(files) {
  const tar = pack();
  for (const [name, content] of files) tar.entry({ name }, content);
  tar.finalize();
  return buffer(tar);
}

async function read(bytes, isZip = false) {
  const browsed = await browse(chunks(bytes), isZip);
  if (browsed.file) return text(browsed.file);
  const found = {};
  for await (const { name, type, content, target } of browsed.entries)
    found[name] = content ? await text(content) : (target ?? type);
  return found;
}

test('a tar is looked into, gzipped or not, and its names cannot climb', async () => {
  const tar = await tarOf([
    ['./a/b.txt', 'one'],
    ['../../c', 'two'],
  ]);
  for (const bytes of [tar, gzipSync(tar)]) expect(await read(bytes)).toEqual({ 'a/b.txt': 'one', c: 'two' });
});

test.each(['', 'plain text'])('%j is given back', async (content) => {
  expect(await read(content)).toBe(content);
});

test("a folder's entries become a zip, with its links and empty folders", async () => {
  const entries = [
    { type: 'file', name: 'a/b.txt', content: chunks('one') },
    { type: 'symlink', name: 'link', target: 'a' },
    { type: 'folder', name: 'hollow/' },
  ];
  const zip = await buffer(packEntries(Readable.from(entries), 'top'));
  expect(await read(zip, true)).toEqual({ 'top/a/b.txt': 'one', 'top/link': 'a', 'top/hollow/': 'folder' });
});

test('a zip is not passed off as whole when a file of it cannot be read', async () => {
  const content = new Readable({
    read() {
      this.destroy(new Error('the store went away'));
    },
  });
  await expect(buffer(packEntries(Readable.from([{ type: 'file', name: 'a', content }]), 'top'))).rejects.toThrow(
    'went away',
  );
});

test('what is too large or broken is refused with the cause', async () => {
  const many = await tarOf(Array.from({ length: browsingLimits.entries + 1 }, (_, index) => [`f${index}`, '']));
  await expect(read(many)).rejects.toThrow(TooLargeToBrowseError);
  await expect(read(Buffer.alloc(browsingLimits.zipBytes + 1), true)).rejects.toThrow('32 MiB for a zip');
  await expect(read('no zip', true)).rejects.toThrow('The archive cannot be read');
});
