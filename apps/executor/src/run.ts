import { messageOf } from '@tiphys/core';
import { faultExitCode, paths, type ExecutorStep, type Report } from '@tiphys/engine/step-protocol';
import { handOverArguments } from './large-arguments.ts';
import { whenEnded, whenStarted } from './launchers.ts';
import { gatherOutputs } from './outputs.ts';
import { readProgress, relayProgress } from './progress.ts';
import { publish } from './shared-folder.ts';

export interface Surroundings {
  /** Aborts when the pod is told to stop. Outputs are still saved. */
  stopping: AbortSignal;
  /** Of the node, as `kubernetes.io/arch` spells it. */
  architecture: string;
  sendProgress: (progress: string) => Promise<void>;
}

/** All that comes before the commands. Gives a report only if they must not run. */
export async function prepare(step: ExecutorStep, surroundings: Surroundings): Promise<Report | undefined> {
  const refusal = await makeReady(step, surroundings).catch((error: unknown) => ({ error: messageOf(error) }));
  await publish(paths.gate, refusal ? `${faultExitCode} skipped\n` : '0 ran\n');
  return refusal;
}

async function makeReady(step: ExecutorStep, { stopping, architecture }: Surroundings): Promise<Report | undefined> {
  if (step.architecture && step.architecture !== architecture) {
    return {
      misfit: { architecture },
      error: `the launcher is for ${step.architecture}, but the node is ${architecture}`,
    };
  }
  const abandon = new AbortController();
  const signal = AbortSignal.any([stopping, abandon.signal]);
  const loading = (async () => {
    await handOverArguments(step);
    if (step.inputs.length > 0) await (await import('./inputs.ts')).loadInputs(step, signal);
  })();
  // In an init container, the launchers that would answer have yet to start.
  const checking = checkPlaces(step.loadsInInit ? [] : step.placers, signal);
  try {
    const refusal = await Promise.race([checking, loading.then(() => checking)]);
    if (!refusal) await loading;
    return refusal;
  } finally {
    abandon.abort();
  }
}

/** Each launcher first checks that it could put the inputs in their places. */
async function checkPlaces(placers: string[], signal: AbortSignal): Promise<Report | undefined> {
  const exits = await Promise.all(placers.map((container) => whenStarted(container, signal)));
  return launcherTrouble(exits.filter((exit) => exit !== undefined));
}

function launcherTrouble(exits: NonNullable<Report['exits']>): Report | undefined {
  const fault = exits.find(({ ending }) => ending === 'fault');
  if (fault) return { exits, error: `${fault.container}: ${fault.detail}` };
  const folders = exits.flatMap(({ ending, detail }) =>
    ending === 'unwritable' && detail ? detail.split('\n').slice(1) : [],
  );
  if (folders.length === 0) return undefined;
  return { exits, misfit: { folders }, error: `the container cannot write an input artifact to ${folders.join(', ')}` };
}

/** Waits for the commands, and gathers what they leave. */
export async function supervise(step: ExecutorStep, { stopping, sendProgress }: Surroundings): Promise<Report> {
  if (step.remove) {
    await (await import('./removal.ts')).removeArtifacts(step, step.remove, stopping);
    return {};
  }
  if (step.data) return { outputs: await (await import('./data.ts')).runData(step, step.data, stopping) };

  const ended = new AbortController();
  const relaying = relayProgress(sendProgress, ended.signal);
  const exits = await Promise.all(step.mains.map((container) => whenEnded(container, stopping)));
  ended.abort();
  await publish(paths.mainsEnded, '');
  // A late progress report must not overwrite the final one.
  await relaying;
  return { exits, ...(await gatherOutputs(step, exits)), progress: await readProgress(), ...launcherTrouble(exits) };
}
