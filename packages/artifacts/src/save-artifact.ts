import { realpath, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { keyOf, storeOf, type Artifact } from '@tiphys/core';
import { pack } from './archive/pack.ts';
import { ArtifactNotFoundError, unlessMissing } from './errors.ts';
import { StoreContext } from './open-store.ts';
import type { StoreOptions, Writer } from './store.ts';

/**
 * Packs the file or folder at `sourcePath` and stores it. The archive's top entry is named after `artifact.path`.
 * Returns false if the artifact is optional and there is nothing at `sourcePath`.
 */
export async function saveArtifact(
  artifact: Artifact,
  sourcePath: string,
  options: StoreOptions & { writer?: Writer },
): Promise<boolean> {
  const context = new StoreContext(artifact, options);
  const path = artifact.path ?? sourcePath;
  return context.explain('save', async () => {
    const source = await unlessMissing(realpath(sourcePath));
    if (source === undefined) {
      if (artifact.optional) return false;
      throw new ArtifactNotFoundError(`${path}: no such file or directory. Create it, or set optional: true.`);
    }
    const driver = await context.openDriver();
    if (!driver.save || !driver.saveStream) throw new Error(`a ${storeOf(artifact)} artifact can only be an input.`);
    if (artifact.archive?.none) {
      await driver.save(source, options.writer);
      return true;
    }
    if (keyOf(artifact)?.endsWith('/')) {
      throw new Error('the key of an archive cannot end in "/". Add a file name, or set archive: {none: {}}.');
    }
    const content = await pack(source, basename(resolve('/', path)) || artifact.name, artifact.archive);
    await (driver.saveArchive ?? driver.saveStream)(content);
    return true;
  });
}

/**
 * The `mode` with which to record an output that was saved from `sourcePath`. A URL or a plugin keeps nothing of a
 * single file but its content, so the status carries its mode to the next step.
 */
export async function modeToRecord(artifact: Artifact, sourcePath: string): Promise<number | undefined> {
  const { archive, http, artifactory, plugin } = artifact;
  if (!archive?.none) return artifact.mode;
  const stats = await stat(sourcePath);
  return stats.isFile() && (http ?? artifactory ?? plugin) ? stats.mode & 0o777 : undefined;
}
