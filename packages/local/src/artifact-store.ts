// Every output goes to a folder of this machine, whatever store it names. An input comes from there if it is there.
import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import type { StoreOptions } from '@tiphys/artifacts';
import { keyOf, Secret, storeOf, type Artifact, type ArtifactLocation } from '@tiphys/core';
import { below, type Folders } from './folders.ts';
import { valueOf, type Sources } from './sources.ts';

export const localBucket = 'default';
const localEndpoint = 'local.invalid';

/** For a workflow whose files configure no repository. */
export const localRepository = { s3: { endpoint: localEndpoint, bucket: localBucket } } as const;

export class ArtifactStore {
  readonly #folders: Folders;
  readonly #sources: Sources;

  constructor(folders: Folders, sources: Sources) {
    this.#folders = folders;
    this.#sources = sources;
  }

  /** Undefined for `git` and `raw`, which have no key. */
  pathOf(location: ArtifactLocation): string | undefined {
    const { s3, gcs, oss, azure, http, artifactory } = location;
    const host = URL.parse(http?.url ?? artifactory?.url ?? '')?.host;
    const bucket = s3?.bucket ?? gcs?.bucket ?? oss?.bucket ?? azure?.container ?? host ?? storeOf(location) ?? '';
    const key = keyOf(location);
    return key === undefined ? undefined : below(this.#folders.bucket(bucket), key);
  }

  optionsToSave(location: ArtifactLocation): StoreOptions {
    return { ...this.#remote(), localPath: this.pathOf(location) };
  }

  /** Undefined for an optional artifact that is missing. */
  optionsToLoad(artifact: Artifact, signal: AbortSignal): StoreOptions | undefined {
    const path = this.pathOf(artifact);
    if (path && existsSync(path)) return { ...this.optionsToSave(artifact), signal };
    if (artifact.s3?.endpoint !== localEndpoint) return { ...this.#remote(), signal };
    if (artifact.optional) return undefined;
    throw new Error(`there is no ${relative('.', path ?? '')}. Put the file there, or run the step that makes it.`);
  }

  #remote(): StoreOptions {
    return {
      readSecret: async (selector) =>
        new Secret(String(valueOf(this.#sources, 'Secret', { ...selector, optional: false }))),
    };
  }
}
