import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@tiphys/core';
import { paths, validProgress } from '@tiphys/engine/step-protocol';
import { log } from './log.ts';
import { readText } from './shared-folder.ts';

const intervalMs = 3000;

/** The last line that the step wrote to its progress file, if that is `N/M`. */
export async function readProgress(): Promise<string | undefined> {
  const text = await readText(paths.progress).catch(() => undefined);
  return validProgress(text?.trimEnd().split('\n').at(-1)?.trim());
}

/** Sends each change until the signal aborts. Progress is a courtesy, so failing to send it harms nothing. */
export async function relayProgress(send: (progress: string) => Promise<void>, done: AbortSignal): Promise<void> {
  let sent: string | undefined;
  while (await sleep(intervalMs, true, { signal: done }).catch(() => false)) {
    const progress = await readProgress();
    if (progress === undefined || progress === sent) continue;
    sent = progress;
    await send(progress).catch((error: unknown) =>
      log('Could not report progress', { error: messageOf(error) }, 'warn'),
    );
  }
}
