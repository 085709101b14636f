import { paths, validProgress } from '@tiphys/step-protocol';
import { readText } from './shared-folder.ts';
import { pause } from './waiting.ts';

const intervalMs = 3000;

/** The last line that the step wrote to its progress file, if that is `N/M`. */
export async function readProgress(): Promise<string | undefined> {
  const text = await readText(paths.progress).catch(() => undefined);
  return validProgress(text?.trimEnd().split('\n').at(-1)?.trim());
}

/** Tells of each change until the signal aborts. */
export async function watchProgress(onChange: (progress: string) => void, done: AbortSignal): Promise<void> {
  let told: string | undefined;
  while (await pause(intervalMs, done)) {
    const progress = await readProgress();
    if (progress === undefined || progress === told) continue;
    told = progress;
    onChange(progress);
  }
}
