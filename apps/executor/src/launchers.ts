import { constants } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { paths, type ContainerExit, type Ending } from '@tiphys/step-protocol';
import { codeOf, exists, ifPresent, publish, readText, until } from './shared-folder.ts';

/** A launcher touches its file every second. Where its FIFO says nothing, only a long silence shows that it is dead. */
const longestSilenceMs = 30_000;
/** A pod that is being stopped starts no more containers, but one may be just on its way. */
const startAllowanceMs = 1000;

/** Resolves when the launcher waits for its inputs, or with its exit if it will not. */
export async function whenStarted(container: string, stopping: AbortSignal): Promise<ContainerExit | undefined> {
  await until(async () => {
    const state = paths.stateOf(container);
    return stopping.aborted || (await exists(`${state}.started`)) || (await exists(`${state}.exit`)) || undefined;
  });
  return readExit(container);
}

export function whenEnded(container: string, stopping: AbortSignal): Promise<ContainerExit> {
  const state = paths.stateOf(container);
  let givesUpAt: number | undefined;
  let isFifoShared = false;
  return until(async () => {
    const early = await readExit(container);
    if (early) return early;
    const started = await ifPresent(stat(`${state}.started`));
    if (stopping.aborted) givesUpAt ??= Date.now() + startAllowanceMs;
    const neverStarts = !started && givesUpAt !== undefined && Date.now() > givesUpAt;
    const holdsFifo = started !== undefined && (await hasWriter(`${state}.alive`));
    isFifoShared ||= holdsFifo;
    const isLost = started && !holdsFifo && (isFifoShared || Date.now() - started.mtimeMs > longestSilenceMs);

    // Read last: a launcher writes its record before it dies.
    const exit = await readExit(container);
    if (exit || (!neverStarts && !isLost)) return exit;
    // Other launchers may be waiting for this record.
    await publish(`${state}.exit`, isLost ? ((await readText(`${state}.ended`)) ?? '137 lost\n') : '143 skipped\n');
    const recorded = await readExit(container);
    await ifPresent(publish(`${paths.argoFilesOf(container)}/exitcode`, String(recorded?.code)));
    return recorded;
  });
}

/** Resolves when the command has ended. Its launcher then still copies the outputs, which `whenEnded` waits for. */
export function whenCommandEnded(container: string): Promise<ContainerExit> {
  return until(async () => (await readExit(container, 'ended')) ?? readExit(container));
}

async function readExit(container: string, suffix = 'exit'): Promise<ContainerExit | undefined> {
  const record = await readText(`${paths.stateOf(container)}.${suffix}`);
  const [, code, ending, detail] = /^(\d+) ([a-z]+)\n(.*)$/s.exec(record ?? '') ?? [];
  return ending ? { container, code: Number(code), ending: ending as Ending, ...(detail && { detail }) } : undefined;
}

/** An empty FIFO reads as ended when nobody holds it open, and as "try again" while somebody does. */
async function hasWriter(fifo: string): Promise<boolean> {
  await using file = await ifPresent(open(fifo, constants.O_RDONLY | constants.O_NONBLOCK));
  try {
    await file?.read(Buffer.alloc(1));
    return false;
  } catch (error) {
    if (codeOf(error) === 'EAGAIN') return true;
    throw error;
  }
}
