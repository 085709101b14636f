// The executor of a worker, which runs one warm step after another.
import { messageOf } from '@tiphys/core';
import { HttpKubeClient, inClusterConnection, systemClock, type Logger } from '@tiphys/kube';
import { faultExitCode, frame, paths, type Report } from '@tiphys/step-protocol';
import type { WorkerSettings } from '@tiphys/step-protocol/workers';
import { runWorker } from '@tiphys/tasks/worker';
import { log } from '../log.ts';
import { misfitOf, nodeArchitecture } from '../run.ts';
import { overwrite } from '../termination-message.ts';
import { LauncherLink } from './launcher-link.ts';
import { StepRunner } from './step-runner.ts';

const logAt =
  (level: 'debug' | 'info' | 'warn' | 'error'): Logger['info'] =>
  ({ err, ...fields }, message) =>
    log(message, { ...fields, error: err === undefined ? undefined : messageOf(err) }, level);

export async function serve(given: string, stopping: AbortSignal): Promise<never> {
  const settings = JSON.parse(given) as WorkerSettings;
  log('Worker started', { worker: settings.name });
  const fault =
    misfitOf(settings.architecture, nodeArchitecture) ??
    (await work(settings, stopping).catch((error: unknown): Report => ({ error: messageOf(error) })));
  if (!fault) process.exit(0);
  log('The worker cannot go on', { error: fault.error }, 'error');
  overwrite(paths.terminationMessage, frame('json', JSON.stringify(fault)));
  process.exit(faultExitCode);
}

async function work(settings: WorkerSettings, stopping: AbortSignal): Promise<undefined> {
  const connection = await inClusterConnection({ namespace: settings.workflow.namespace });
  const launcher = await LauncherLink.open(paths.workerSocket, stopping);
  const runner = new StepRunner(launcher);
  await runWorker(
    {
      client: new HttpKubeClient(connection, { userAgent: 'tiphys-worker' }),
      clock: systemClock,
      logger: { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') },
      settings,
      runStep: (job, context) => runner.run(job, context),
      leaving: AbortSignal.any([stopping, launcher.gone]),
    },
    new AbortController().signal,
  );
}
