import { cp, mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ArtifactNotFoundError, unlessMissing } from '../errors.ts';
import { withScratchFolder } from '../files.ts';
import type { Driver } from '../store.ts';
import { writeChunks } from '../streams.ts';

const exactly = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true };

/** A file or folder of this machine, which stands in for a store in a local run. */
export function openLocal(path: string): Driver {
  async function replace(write: (draft: string) => Promise<void>): Promise<void> {
    await mkdir(dirname(path), { recursive: true });
    await withScratchFolder(dirname(path), async (scratch) => {
      await write(join(scratch, 'draft'));
      await rm(path, { recursive: true, force: true });
      await rename(join(scratch, 'draft'), path);
    });
  }
  return {
    async load(target) {
      if (!(await unlessMissing(stat(path)))) throw new ArtifactNotFoundError(`there is no ${path}`);
      await cp(path, target, exactly);
    },
    save: (source) => replace((draft) => cp(source, draft, exactly)),
    saveStream: (content) => replace((draft) => writeChunks(draft, content)),
  };
}
