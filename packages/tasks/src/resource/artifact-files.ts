import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readArtifact, saveArtifact, SeveralFilesError, type StoreOptions } from '@tiphys/artifacts';
import { joinKey, keyOf, kubectlHint, locationOf, withKey, type ArtifactLocation } from '@tiphys/core';
import pLimit from 'p-limit';
import type { StepFiles } from './ports.ts';

/** The API server takes no larger request. */
const largestManifestBytes = 3 * 1024 * 1024;
const concurrentTransfers = 16;
/** Files here are small, so a plugin that is silent for longer is stuck. No two of these waits add up to 30 s. */
const pluginTimeouts = { pluginStartMs: 15_000, answerMs: 10_000, pluginTransferMs: 10_000 };

/** Manifests and logs in the workflow's artifact stores. */
export function artifactFiles(options: Pick<StoreOptions, 'readSecret' | 'pluginsFolder'>): StepFiles {
  const limit = pLimit(concurrentTransfers);

  /** Calls to a plugin do not queue: behind others that hang, a step would take longer to fail. */
  function transfer<T>(
    location: ArtifactLocation,
    signal: AbortSignal,
    work: (options: StoreOptions) => Promise<T>,
  ): Promise<T> {
    return location.plugin
      ? work({ ...options, signal, timeouts: pluginTimeouts })
      : limit(() => work({ ...options, signal }));
  }

  return {
    async readManifest(artifact, signal) {
      try {
        const content = await transfer(artifact, signal, (store) =>
          readArtifact(artifact, { ...store, maxBytes: largestManifestBytes }),
        );
        return content.toString();
      } catch (error) {
        throw error instanceof SeveralFilesError ? new Error(`${error.message} ${kubectlHint}`) : error;
      }
    },

    saveLog: (folder, name, text, signal) =>
      transfer(folder, signal, async (store) => {
        const artifact = {
          name: 'main-logs',
          ...withKey(locationOf(folder), joinKey(keyOf(folder) ?? '', name)),
        };
        await using scratch = await mkdtempDisposable(join(tmpdir(), 'log-'));
        const path = join(scratch.path, 'main.log');
        await writeFile(path, text);
        await saveArtifact({ ...artifact, archive: { none: {} } }, path, store);
        return artifact;
      }),
  };
}
