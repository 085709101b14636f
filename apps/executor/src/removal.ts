import { ArtifactNotFoundError, deleteArtifact } from '@tiphys/artifacts';
import { keyOf, messageOf, type ArtifactLocation } from '@tiphys/core';
import type { ExecutorStep } from '@tiphys/step-protocol';
import { log } from './log.ts';
import { completed, storeOptions } from './stores.ts';

/** Deletes all that it can, and then throws if any is left. One that is gone already counts as deleted. */
export async function removeArtifacts(
  step: ExecutorStep,
  locations: ArtifactLocation[],
  stopping: AbortSignal,
): Promise<void> {
  const faults: string[] = [];
  for (const location of locations) {
    try {
      await deleteArtifact(completed(location, step), storeOptions(stopping));
      log('Deleted an artifact', { key: keyOf(location) });
    } catch (error) {
      if (error instanceof ArtifactNotFoundError) continue;
      faults.push(messageOf(error));
      log('Could not delete an artifact', { cause: messageOf(error) }, 'warn');
    }
  }
  if (faults.length > 0)
    throw new Error(`${faults.length} of ${locations.length} artifacts could not be deleted: ${faults[0]}`);
}
