import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Artifact, FanInFile } from '@tiphys/core';
import pLimit from 'p-limit';
import { setMode } from './files.ts';
import { loadArtifact, type LoadOptions } from './load-artifact.ts';

const concurrentLoads = 16;

/** Loads the files of a fan-in side by side. The first failure ends the others. */
export async function loadFolder(
  { mode, recurseMode = false }: Artifact,
  files: readonly FanInFile[],
  target: string,
  options: LoadOptions,
): Promise<void> {
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(options.signal ? [options.signal] : [])]);
  await mkdir(target, { recursive: true });
  await pLimit(concurrentLoads).map(files, async ({ path, artifact }) => {
    try {
      signal.throwIfAborted();
      if (artifact) await loadArtifact(artifact, join(target, path), { ...options, signal: AbortSignal.any([signal]) });
      else await mkdir(join(target, path), { recursive: true });
    } catch (error) {
      failed.abort(error);
    }
  });
  signal.throwIfAborted();
  if (mode !== undefined) await setMode(target, mode, recurseMode);
}
