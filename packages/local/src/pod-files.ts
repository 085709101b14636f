// A pod's volumes, its script and its inputs, as folders of this machine.
import { existsSync } from 'node:fs';
import { realpath, writeFile } from 'node:fs/promises';
import { basename, dirname, join, posix } from 'node:path';
import {
  fanInFiles,
  isFanIn,
  messageOf,
  relocate,
  type Artifact,
  type Container,
  type StepSecrets,
} from '@tiphys/core';
import { isAtOrBelow, locatedInputs, mirrorsMain } from '@tiphys/engine/offline';
import { paths } from '@tiphys/step-protocol';
import type { ArtifactStore } from './artifact-store.ts';
import { expanded } from './environment.ts';
import { below } from './folders.ts';
import type { Mount } from './runtimes/contract.ts';
import { scriptVolume, type StepJob } from './step-job.ts';
import { fillVolume, localVolume, openFolder, type VolumeContext } from './volumes.ts';

export class PodFiles {
  readonly #job: StepJob;
  readonly #folder: string;
  readonly #volumes = new Map<string, { folder: string; readOnly: boolean }>();
  readonly #inputs: Mount[] = [];

  constructor(job: StepJob, folder: string) {
    this.#job = job;
    this.#folder = folder;
  }

  async makeVolumes(context: VolumeContext, secrets: StepSecrets): Promise<void> {
    for (const declared of this.#job.pod.spec?.volumes ?? []) {
      const volume = localVolume(declared, context);
      const folder = volume.folder ?? below(join(this.#folder, 'volumes'), declared.name);
      await fillVolume(folder, volume);
      const readOnly = volume.files !== undefined || declared.persistentVolumeClaim?.readOnly === true;
      this.#volumes.set(declared.name, { folder: await realpath(folder), readOnly });
    }
    const source = this.#job.request.template.script?.source;
    const staging = this.#volumes.get(scriptVolume)?.folder;
    if (source && staging)
      await writeFile(join(staging, basename(paths.script)), secrets.fill(source), { mode: 0o755 });
  }

  /** One after another, since a later input may go inside an earlier one. */
  async loadInputs(mainMounts: readonly Mount[], store: ArtifactStore, signal: AbortSignal): Promise<void> {
    for (const [index, artifact] of locatedInputs(this.#job.request).entries()) {
      const { name, path = '' } = artifact;
      const holder = innermost([...mainMounts, ...this.#inputs], path);
      const isOnVolume =
        holder &&
        !this.#volumes.values().some(({ folder, readOnly }) => readOnly && isAtOrBelow(holder.source, folder));
      try {
        const target = isOnVolume
          ? await inside(holder.source, posix.relative(holder.target, path))
          : join(this.#folder, 'inputs', String(index));
        if ((await this.#load(artifact, target, store, signal)) && !isOnVolume)
          this.#inputs.push({ source: target, target: path });
      } catch (error) {
        throw new Error(`artifact ${name} failed to load: ${messageOf(error)}`, { cause: error });
      }
    }
  }

  async #load(artifact: Artifact, target: string, store: ArtifactStore, signal: AbortSignal): Promise<boolean> {
    const { loadArtifact, setMode } = await import('@tiphys/artifacts');
    if (!isFanIn(artifact)) {
      const located = relocate(artifact, this.#job.request.archiveLocation);
      const options = store.optionsToLoad(located, signal);
      return options !== undefined && loadArtifact(located, target, options);
    }
    await openFolder(target);
    for (const { path, artifact: member } of fanInFiles(artifact))
      await (member ? this.#load(member, below(target, path), store, signal) : openFolder(below(target, path)));
    if (artifact.mode !== undefined) await setMode(target, artifact.mode, artifact.recurseMode ?? false);
    return true;
  }

  async volumeMountsOf({ volumeMounts = [] }: Container, env: ReadonlyMap<string, string>): Promise<Mount[]> {
    const mounts: Mount[] = [];
    for (const { name, mountPath, subPath, subPathExpr = '', readOnly } of volumeMounts) {
      const volume = this.#volumes.get(name) ?? { folder: '', readOnly: true };
      const source = await inside(volume.folder, subPath || expanded(subPathExpr, env));
      if (!existsSync(source)) await openFolder(source);
      mounts.push({ source, target: posix.resolve('/', mountPath), readOnly: readOnly || volume.readOnly });
    }
    return mounts;
  }

  inputMountsOf(container: Container): Mount[] {
    return container.name === 'main' || mirrorsMain(container, this.#job.request.template) ? this.#inputs : [];
  }
}

export function innermost(mounts: readonly Mount[], path: string): Mount | undefined {
  return mounts.filter(({ target }) => isAtOrBelow(path, target)).sort((a, b) => b.target.length - a.target.length)[0];
}

/** An earlier step may have left a link on the volume, which must not lead to this machine's files. */
async function inside(folder: string, name: string): Promise<string> {
  const path = below(folder, name).replace(/\/$/, '');
  let present = path;
  while (!existsSync(present)) present = dirname(present);
  if (isAtOrBelow(await realpath(present), await realpath(folder))) return path;
  throw new Error(`${name} is behind a link that leads out of its volume.`);
}
