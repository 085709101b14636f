// The inputs go to the step's user, who could not otherwise change them, or read the private ones.
import { chmod, lchown, lstat, readdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '@tiphys/core';
import { paths, type ExecutorStep } from '@tiphys/step-protocol';
import { whenStarted } from './launchers.ts';
import { log } from './log.ts';
import { exists, ifPresent, publish } from './shared-folder.ts';

/** In a folder that the user's containers cannot write to. */
const markOf = (index: number): string => join(paths.scratch, `input-${index}.whole`);

/** For an input that brought all that is at its path. What a volume held before must keep its owner. */
export async function noteLoaded({ inputs, inputOwner }: ExecutorStep, index: number): Promise<void> {
  const { artifact, onVolume } = inputs[index] ?? {};
  if (inputOwner === 'launcher') await writeFile(markOf(index), '');
  else if (inputOwner !== 'anyone') await give(onVolume, (path) => lchown(path, inputOwner ?? -1, -1));
  else if (artifact?.mode === undefined) await give(onVolume, letAnyoneWrite);
}

/** Only the launcher can show who the user of its image is. */
export async function handOverInputs({ inputs }: ExecutorStep, stopping: AbortSignal): Promise<void> {
  await whenStarted('main', stopping);
  const { uid } = (await ifPresent(stat(`${paths.stateOf('main')}.started`))) ?? {};
  for (const [index, { onVolume }] of inputs.entries()) {
    if (uid && (await exists(markOf(index)))) await give(onVolume, (path) => lchown(path, uid, -1));
  }
  await publish(paths.inputsHandedOver, '0 ran\n');
}

type Change = (path: string) => Promise<void>;

/** The group always stays, since it may be the pod's `fsGroup`. */
async function give(path: string | undefined, change: Change): Promise<void> {
  try {
    if (path) await changeTree(path, change);
  } catch (error) {
    // Some network file systems refuse it. The step then has what Argo would give it.
    log("Could not give an input to the step's user", { error: messageOf(error) }, 'warn');
  }
}

async function changeTree(path: string, change: Change): Promise<void> {
  if ((await lstat(path)).isDirectory())
    for (const name of await readdir(path)) await changeTree(join(path, name), change);
  await change(path);
}

/** Gives the mode that Argo's umask of 0 would have. What is private or read-only stays so. */
async function letAnyoneWrite(path: string): Promise<void> {
  const entry = await lstat(path);
  if (!entry.isSymbolicLink() && (entry.mode & 0o244) === 0o244) await chmod(path, entry.mode | 0o022);
}
