// The executor of a pod that runs one step.
import { messageOf } from '@tiphys/core';
import { faultExitCode, paths, type ExecutorStep, type Report } from '@tiphys/step-protocol';
import { log } from './log.ts';
import { Reporter } from './reporter.ts';
import { nodeArchitecture, prepare, supervise, type Surroundings } from './run.ts';
import { publish, readParts } from './shared-folder.ts';
import { overwrite } from './termination-message.ts';

export async function runOneStep(job: string, key: string, stopping: AbortSignal): Promise<never> {
  const step = JSON.parse(job.startsWith('/') ? String(await readParts(job.split(':'))) : job) as ExecutorStep;
  log('Executor started', { nodeName: step.nodeName });
  const isInit = step.loadsInInit && process.env.ARGO_CONTAINER_NAME === 'init';

  const reporter = new Reporter(step, stopping, {
    writeMessage: (text) => overwrite(paths.terminationMessage, text),
    async writeTaskResult(message, isFinal, hasFallback) {
      await (await import('./task-result.ts')).writeTaskResult(step, { message, key, isFinal, hasFallback });
    },
  });

  const surroundings: Surroundings = {
    stopping,
    architecture: nodeArchitecture,
    reporter,
  };

  async function work(): Promise<Report | undefined> {
    if (isInit) return prepare(step, surroundings);
    const refusal = step.loadsInInit ? undefined : await prepare(step, surroundings);
    return refusal ?? supervise(step, surroundings);
  }

  async function finish(report: Report): Promise<never> {
    const error = await reporter.deliver(report);
    await Promise.allSettled([publish(paths.mainsEnded, ''), publish(paths.executorEnded, '')]);
    const peakKiB = process.resourceUsage().maxRSS;
    if (error) log('Reported an error', { error, peakKiB }, 'error');
    else log("Reported the step's outputs", { peakKiB });
    process.exit(error ? faultExitCode : 0);
  }

  process.once(
    'uncaughtException',
    (error) => void finish(reporter.failure(`the executor failed: ${messageOf(error)}`)),
  );
  const report = await work().catch((error: unknown) => reporter.failure(messageOf(error)));
  if (report) await finish(report);
  process.exit(0);
}
