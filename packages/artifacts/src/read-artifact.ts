import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { keyOf, withKey, type Artifact } from '@tiphys/core';
import { unpack } from './archive/unpack.ts';
import { ArtifactNotFoundError, SeveralFilesError } from './errors.ts';
import { walk, withScratchFolder, type Found } from './files.ts';
import { StoreContext } from './open-store.ts';
import type { StoreOptions } from './store.ts';
import { capped } from './streams.ts';

/** Room for an archive's own headers, so that a file of just `maxBytes` can be read from one. */
const archiveOverheadBytes = 64 * 1024;
const maxEntries = 1000;

/**
 * The content of an artifact that is a plain file or an archive of one file; otherwise it throws SeveralFilesError.
 * It needs a writable temporary folder.
 */
export function readArtifact(artifact: Artifact, options: StoreOptions & { maxBytes: number }): Promise<Buffer> {
  const { maxBytes } = options;
  const context = new StoreContext(artifact, options);
  const tooLarge = (): Error => new Error(`it is larger than ${maxBytes} bytes, which is the limit.`);

  return context.explain('read', async () => {
    const { open, openFile, realKey, isDirectory } = await context.openDriver();
    if (!open) throw new SeveralFilesError('it is a folder, and one file is needed.');
    const read = async (scratch: string): Promise<Buffer> => {
      const content = capped(
        (await openFile?.())?.content ?? (await open()),
        maxBytes + archiveOverheadBytes,
        tooLarge,
      );
      const { path, stats } = await onlyFile(
        await unpack({ content }, artifact.archive, scratch, { maxBytes, maxEntries }),
      );
      if (stats.size > maxBytes) throw tooLarge();
      return readFile(path);
    };
    try {
      return await context.retryPolicy.retry(() => withScratchFolder(tmpdir(), read));
    } catch (error) {
      if (error instanceof ArtifactNotFoundError && (await isDirectory?.().catch(() => false))) {
        throw new SeveralFilesError('it is a folder, and one file is needed.');
      }
      const key = error instanceof ArtifactNotFoundError ? await realKey?.() : undefined;
      if (key === undefined || keyOf(artifact)?.replace(/^\/+/, '') === key) throw error;
      return readArtifact(withKey(artifact, key), options);
    }
  });
}

async function onlyFile(root: string): Promise<Found> {
  const files = (await Array.fromAsync(walk(root))).filter(({ stats }) => stats.isFile());
  const [file] = files;
  if (!file || files.length > 1) throw new SeveralFilesError(`it holds ${files.length} files, and one is needed.`);
  return file;
}
