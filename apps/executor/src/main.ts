import { readFile, writeFile } from 'node:fs/promises';
import { messageOf } from '@tiphys/core';
import { faultExitCode, paths, stepVariable, type ExecutorStep, type Report } from '@tiphys/engine/step-protocol';
import { deliver } from './deliver.ts';
import { log } from './log.ts';
import { prepare, supervise, type Surroundings } from './run.ts';
import { publish } from './shared-folder.ts';

// Every container gets SIGTERM at once. The executor stays, to save what the command leaves.
const stop = new AbortController();
process.on('SIGTERM', () => stop.abort(new Error('the pod is being stopped')));

const job = process.env[stepVariable];
if (!job) {
  log(`${stepVariable} is not set. The controller starts this program in step pods; it has no other use.`, {}, 'error');
  process.exit(faultExitCode);
}
const step = JSON.parse(job.startsWith('/') ? await readFile(job, 'utf8') : job) as ExecutorStep;
const isInit = step.loadsInInit && process.env.ARGO_CONTAINER_NAME === 'init';

async function writeTaskResult(report: Report, isFinal: boolean): Promise<void> {
  await (await import('./task-result.ts')).writeTaskResult(step, report, isFinal);
}

const surroundings: Surroundings = {
  stopping: stop.signal,
  architecture: process.arch === 'x64' ? 'amd64' : process.arch,
  sendProgress: (progress) => writeTaskResult({ progress }, false),
};

async function work(): Promise<Report | undefined> {
  if (isInit) return prepare(step, surroundings);
  const refusal = step.loadsInInit ? undefined : await prepare(step, surroundings);
  return refusal ?? supervise(step, surroundings);
}

async function finish(report: Report): Promise<never> {
  const error = await deliver(report, {
    messageSharers: step.messageSharers,
    writeMessage: (text) => writeFile(paths.terminationMessage, text),
    writeTaskResult: (whole) => writeTaskResult(whole, true),
  });
  await Promise.allSettled([publish(paths.mainsEnded, ''), publish(paths.executorEnded, '')]);
  const peakKiB = process.resourceUsage().maxRSS;
  if (error) log('Reported an error', { error, peakKiB }, 'error');
  else log("Reported the step's outputs", { peakKiB });
  process.exit(error ? faultExitCode : 0);
}

process.once('uncaughtException', (error) => void finish({ error: `the executor failed: ${messageOf(error)}` }));
const report = await work().catch((error: unknown) => ({ error: messageOf(error) }));
if (report) await finish(report);
process.exit(0);
