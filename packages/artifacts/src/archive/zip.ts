import { constants } from 'node:fs';
import { readlink } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { getFileNameLowLevel, openPromise } from 'yauzl';
import { ZipFile } from 'yazl';
import { walk } from '../files.ts';
import type { Chunks } from '../store.ts';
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

/** A zip's index is at its end, so it is read from a file. */
export async function* zipEntries(path: string): AsyncIterable<Entry> {
  // Names are decoded here so that ConfinedFolder, not the library, judges them.
  const zip = await openPromise(path, { decodeStrings: false });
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
      yield { type: 'file', name, mode, modified: member.getLastModDate(), content };
    }
  }
}
