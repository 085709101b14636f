import { constants } from 'node:fs';
import { access, chmod, mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { loadArtifact, loadFolder } from '@tiphys/artifacts';
import { messageOf } from '@tiphys/core';
import { paths, type ExecutorStep, type Input } from '@tiphys/step-protocol';
import { noteLoaded } from './input-owner.ts';
import { log } from './log.ts';
import { openUp } from './modes.ts';
import { exists, ifPresent } from './shared-folder.ts';
import { completed, storeOptions } from './stores.ts';

/** One after another, since a later input may go inside an earlier one. */
export async function loadInputs(step: ExecutorStep, stopping: AbortSignal): Promise<void> {
  await mkdir(paths.stagedInputs, { recursive: true });
  await chmod(paths.stagedInputs, 0o777);
  for (const [index, input] of step.inputs.entries()) {
    const { artifact, staged, onVolume } = input;
    try {
      const target = (staged && !(onVolume && (await mayWrite(onVolume))) ? staged : onVolume) ?? '';
      const isWhole = step.inputOwner !== undefined && target === onVolume && !(await isFolder(target));
      const isLoaded = await load(step, input, target, stopping);
      if (isLoaded && target === staged) await openUp(staged);
      if (isLoaded && isWhole) await noteLoaded(step, index);
      log(isLoaded ? 'Loaded an input artifact' : 'Left out a missing optional artifact', { name: artifact.name });
    } catch (error) {
      throw new Error(`artifact ${artifact.name} failed to load: ${messageOf(error)}`, { cause: error });
    }
  }
}

async function load(
  step: ExecutorStep,
  { artifact, files }: Input,
  target: string,
  stopping: AbortSignal,
): Promise<boolean> {
  if (!files) return loadArtifact(completed(artifact, step), target, storeOptions(stopping));
  const located = files.map((file) => ({ ...file, artifact: file.artifact && completed(file.artifact, step) }));
  await loadFolder(artifact, located, target, storeOptions(stopping));
  return true;
}

/** Where the executor may not write to a volume, the launcher copies the input there as the step's own user. */
async function mayWrite(path: string): Promise<boolean> {
  try {
    let folder = (await isFolder(path)) ? path : dirname(path);
    while (!(await exists(folder))) folder = dirname(folder);
    await access(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

async function isFolder(path: string): Promise<boolean> {
  return (await ifPresent(stat(path)))?.isDirectory() ?? false;
}
