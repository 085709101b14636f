import type { SharedFile } from '@tiphys/engine/step-protocol';
import { exists, readText } from './shared-folder.ts';

/**
 * Where the executor can read one of the main container's outputs, or undefined if it has none. `isWhole` says that
 * the launcher lived to finish its copies.
 */
export async function sourceOf({ staged, onVolume }: SharedFile, isWhole: boolean): Promise<string | undefined> {
  const failure = await readText(`${staged}.error`);
  if (failure) throw new Error(failure);
  if (isWhole && (await exists(staged))) return staged;
  return onVolume && (await exists(onVolume)) ? onVolume : undefined;
}
