import { createReadStream } from 'node:fs';
import { lstat, mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Artifact } from '@tiphys/core';
import type { UnpackLimits } from './archive/confined-folder.ts';
import { unpack } from './archive/unpack.ts';
import type { StoredFile } from './content.ts';
import { ArtifactNotFoundError, unlessMissing } from './errors.ts';
import { moveInto, setMode, withScratchFolder } from './files.ts';
import { StoreContext } from './open-store.ts';
import type { Driver, StoreOptions } from './store.ts';

export interface LoadOptions extends StoreOptions {
  limits?: Partial<UnpackLimits>;
}

/**
 * Fetches an input artifact, unpacks it to `targetPath` and sets its mode. Nothing appears there until all has
 * arrived. Returns false if the artifact is optional and the store does not have it.
 */
export async function loadArtifact(artifact: Artifact, targetPath: string, options: LoadOptions): Promise<boolean> {
  const context = new StoreContext(artifact, options);
  try {
    const { mode, recurseMode = false } = artifact;
    if (mode !== undefined && (mode < 0 || mode > 0o777)) {
      throw new Error(`mode is ${mode}. Give 0 to 0777, with a leading zero for octal.`);
    }
    const driver = await context.openDriver();
    const target = resolve(targetPath);
    await mkdir(dirname(target), { recursive: true });
    // The scratch folder must be on the target's file system, and a folder that exists may be a mount point.
    const isFolder = (await unlessMissing(lstat(target)))?.isDirectory();
    await context.retryPolicy.retry(() =>
      withScratchFolder(isFolder ? target : dirname(target), async (scratch) => {
        await moveInto(await fetchInto(scratch, driver, artifact, options), target);
      }),
    );
    if (mode !== undefined) await setMode(target, mode, recurseMode);
    return true;
  } catch (error) {
    if (artifact.optional && error instanceof ArtifactNotFoundError) return false;
    throw context.errorFor('load', error);
  }
}

/** Returns the path, somewhere in `scratch`, of the unpacked artifact. */
async function fetchInto(scratch: string, driver: Driver, artifact: Artifact, options: LoadOptions): Promise<string> {
  const unpackFrom = (file: StoredFile): Promise<string> => unpack(file, artifact.archive, scratch, options.limits);
  // Load is the call that every plugin is tested with; many only imitate a stream.
  if (driver.open && !artifact.plugin) {
    try {
      return await unpackFrom((await driver.openFile?.()) ?? { content: await driver.open() });
    } catch (error) {
      const mayBeFolder = error instanceof ArtifactNotFoundError && driver.load;
      if (!mayBeFolder) throw error;
    }
  }
  const loaded = join(scratch, 'loaded');
  await driver.load?.(loaded);
  const stats = await lstat(loaded);
  if (!stats.isFile() || artifact.archive?.none) return loaded;
  // A plugin's file has whatever mode the plugin chose.
  const kept = artifact.plugin ? {} : { mode: stats.mode, modified: stats.mtime };
  return unpackFrom({ ...kept, content: createReadStream(loaded) });
}
