import { messageOf } from '@tiphys/core';
import { faultExitCode, paths, type ContainerExit, type ExecutorStep, type Report } from '@tiphys/step-protocol';
import { handOverInputs } from './input-owner.ts';
import { handOverArguments } from './large-arguments.ts';
import { whenCommandEnded, whenEnded, whenStarted } from './launchers.ts';
import { StepOutputs } from './outputs.ts';
import { readProgress, watchProgress } from './progress.ts';
import type { Reporter } from './reporter.ts';
import { secretsOf } from './secrets.ts';
import { publish, readParts } from './shared-folder.ts';

export const nodeArchitecture = process.arch === 'x64' ? 'amd64' : process.arch;

export function misfitOf(launcher: string | undefined, architecture: string): Report | undefined {
  if (!launcher || launcher === architecture) return undefined;
  return { misfit: { architecture }, error: `the launcher is for ${launcher}, but the node is ${architecture}` };
}

export interface Surroundings {
  /** Aborts when the pod is told to stop. Outputs are still saved. */
  stopping: AbortSignal;
  /** Of the node, as `kubernetes.io/arch` spells it. */
  architecture: string;
  reporter: Pick<Reporter, 'record' | 'share'>;
}

/** All that comes before the commands. Gives a report only if they must not run. */
export async function prepare(step: ExecutorStep, surroundings: Surroundings): Promise<Report | undefined> {
  const refusal = await makeReady(step, surroundings).catch((error: unknown) => ({ error: messageOf(error) }));
  await publish(paths.gate, refusal ? `${faultExitCode} skipped\n` : '0 ran\n');
  return refusal;
}

async function makeReady(step: ExecutorStep, { stopping, architecture }: Surroundings): Promise<Report | undefined> {
  const misfit = misfitOf(step.architecture, architecture);
  if (misfit) return misfit;
  const abandon = new AbortController();
  const signal = AbortSignal.any([stopping, abandon.signal]);
  const loading = (async () => {
    for (const { path, parts, isFilled } of step.joinedFiles ?? []) {
      const content = await readParts(parts);
      // Executable, as one may be a script.
      await publish(path, isFilled ? secretsOf(step).fill(String(content)) : content, 0o555);
    }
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
  return fault && { exits, error: `${fault.container}: ${fault.detail}` };
}

/** Waits for the commands, and gathers what they leave. */
export async function supervise(step: ExecutorStep, { stopping, reporter }: Surroundings): Promise<Report> {
  if (step.remove) {
    await (await import('./removal.ts')).removeArtifacts(step, step.remove, stopping);
    return {};
  }
  if (step.data) return { outputs: await (await import('./data.ts')).runData(step, step.data, stopping) };

  const exits = new Map<string, ContainerExit>();
  let progress: string | undefined;
  const soFar = (): Report => ({
    exits: step.mains.flatMap((container) => exits.get(container) ?? []),
    ...outputs.report(),
    progress,
  });
  const record = (): void => reporter.record(soFar());
  const outputs = new StepOutputs(step, stopping, record);
  record();

  const commands = new AbortController();
  const onProgress = (latest: string): void => {
    progress = latest;
    record();
    reporter.share();
  };
  const gather = async (): Promise<void> => {
    const anticipating = outputs.anticipate(commands.signal);
    const watching = watchProgress(onProgress, commands.signal);
    await Promise.all(
      step.mains.map(async (container) => {
        exits.set(container, await whenCommandEnded(container));
        record();
      }),
    );
    commands.abort();
    await watching;
    progress = await readProgress();
    await outputs.gather(anticipating);
  };
  const outlastLaunchers = async (): Promise<void> => {
    await Promise.all(step.mains.map((container) => whenEnded(container, stopping)));
    await publish(paths.mainsEnded, '');
  };
  await Promise.all([step.inputOwner === 'launcher' && handOverInputs(step, stopping), gather(), outlastLaunchers()]);
  const report = soFar();
  return { ...report, ...launcherTrouble(report.exits ?? []) };
}
