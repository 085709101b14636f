import { constants } from 'node:fs';
import { readlink } from 'node:fs/promises';
import { PassThrough, Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { fromBufferPromise, getFileNameLowLevel, openPromise } from 'yauzl';
import { ZipFile } from 'yazl';
import type { Chunks } from '../content.ts';
import { walk } from '../files.ts';
import { readLinkTarget, type Entry } from './confined-folder.ts';

/** A zip of `root`, whose one top entry is `rootName`. */
export async function* packZip(root: string, rootName: string): Chunks {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  zip.on('error', (error: Error) => output.destroy(error));
  // The loop below reports a failure, even one that comes before it starts.
  output.on('error', () => {});
  for await (const { path, name, stats } of walk(root, rootName)) {
    const options = { mode: stats.mode, mtime: stats.mtime };
    if (stats.isDirectory()) zip.addEmptyDirectory(name, options);
    else if (stats.isSymbolicLink()) zip.addBuffer(await readlink(path, 'buffer'), name, options);
    else if (stats.isFile()) zip.addFile(path, name, options);
  }
  zip.end();
  yield* output;
}

/** A zip of a stored folder's entries, made as it is read. Unlike a tar, it need not know their sizes beforehand. */
export async function* packEntries(entries: AsyncIterable<Entry>, rootName: string): Chunks {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  const closed = new AbortController();
  const fail = (error: Error): void => void output.destroy(error);
  zip.on('error', fail);
  output.on('error', () => {}).once('close', () => closed.abort());

  async function addAll(): Promise<void> {
    for await (const entry of entries) {
      const name = `${rootName}/${entry.name}`;
      const mtime = entry.modified;
      if (entry.type === 'file') {
        const content = Readable.from(entry.content, { objectMode: false, signal: closed.signal });
        zip.addReadStream(content, name, {
          mtime,
          mode: constants.S_IFREG | (entry.mode ?? 0o644),
          compressionLevel: 1,
        });
        await finished(content);
      } else if (entry.type === 'folder') zip.addEmptyDirectory(name);
      else zip.addBuffer(Buffer.from(entry.target), name, { mtime, mode: constants.S_IFLNK | 0o777 });
    }
    zip.end();
  }
  addAll().catch(fail);
  yield* output;
}

/** A zip's index is at its end, so it is read from a file or from memory. */
export async function* zipEntries(source: string | Buffer): AsyncIterable<Entry> {
  // Names are decoded here so that ConfinedFolder, not the library, judges them.
  const options = { decodeStrings: false };
  const zip = await (typeof source === 'string' ? openPromise(source, options) : fromBufferPromise(source, options));
  for await (const member of zip.eachEntry()) {
    const name = getFileNameLowLevel(member.generalPurposeBitFlag, member.fileNameRaw, member.extraFields, false);
    // Zips from Windows carry no mode.
    const mode = member.externalFileAttributes >>> 16 || undefined;
    if (name.endsWith('/')) {
      yield { type: 'folder', name, mode };
      continue;
    }
    const content = await zip.openReadStreamPromise(member);
    if (((mode ?? 0) & constants.S_IFMT) === constants.S_IFLNK) {
      yield { type: 'symlink', name, target: await readLinkTarget(name, content) };
    } else {
      yield { type: 'file', name, mode, modified: member.getLastModDate(), size: member.uncompressedSize, content };
      content.destroy();
    }
  }
}
