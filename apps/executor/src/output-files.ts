import { paths, type SharedFile } from '@tiphys/step-protocol';
import { exists, readText, until } from './shared-folder.ts';

/** Resolves once the launcher has dealt with one of the main container's outputs, or never will. */
export async function whenCollected(staged: string): Promise<void> {
  const exit = `${paths.stateOf('main')}.exit`;
  await until(async () => (await exists(`${staged}.collected`)) || (await exists(exit)) || undefined);
}

/** Where the executor can read one of the main container's outputs, or undefined if the command left none. */
export async function sourceOf({ staged, onVolume }: SharedFile): Promise<string | undefined> {
  await whenCollected(staged);
  const failure = await readText(`${staged}.error`);
  if (failure) throw new Error(failure);
  const isCollected = await exists(`${staged}.collected`);
  if (isCollected && (await exists(staged))) return staged;
  if (onVolume) return (await exists(onVolume)) ? onVolume : undefined;
  // The file may well have been there, so neither a default nor `optional` applies.
  if (!isCollected && (await exists(`${paths.stateOf('main')}.ended`)))
    throw new Error('the main container was killed before it had handed the file over');
  return undefined;
}

/** The command did not write the output, so nothing was lost. */
export class MissingOutputError extends Error {
  override readonly name = 'MissingOutputError';
  constructor(path: string | undefined, remedy: string) {
    super(`${path}: no such file or directory. ${remedy}`);
  }
}
