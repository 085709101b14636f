import { answerToFlags, messageOf } from '@tiphys/core';
import {
  faultExitCode,
  paths,
  reportKeyVariable,
  stepVariable,
  type ExecutorStep,
  type Report,
} from '@tiphys/step-protocol';
import { log } from './log.ts';
import { Reporter } from './reporter.ts';
import { prepare, supervise, type Surroundings } from './run.ts';
import { publish, readParts } from './shared-folder.ts';
import { overwrite } from './termination-message.ts';

const answer = answerToFlags(
  process.argv,
  "Tiphys's executor loads a step's inputs and saves its outputs, in the step's pod.",
);
if (answer) {
  console.log(answer);
  process.exit(0);
}

// Every container gets SIGTERM at once. The executor stays, to save what the command leaves.
const stop = new AbortController();
process.on('SIGTERM', () => stop.abort(new Error('the pod is being stopped')));

const job = process.env[stepVariable];
const key = process.env[reportKeyVariable];
if (!job || !key) {
  const missing = job ? reportKeyVariable : stepVariable;
  log(`${missing} is not set. The controller starts this program in step pods; it has no other use.`, {}, 'error');
  process.exit(faultExitCode);
}
const step = JSON.parse(job.startsWith('/') ? String(await readParts(job.split(':'))) : job) as ExecutorStep;
log('Executor started', { nodeName: step.nodeName });
const isInit = step.loadsInInit && process.env.ARGO_CONTAINER_NAME === 'init';

const reporter = new Reporter(step, stop.signal, {
  writeMessage: (text) => overwrite(paths.terminationMessage, text),
  async writeTaskResult(message, isFinal, hasFallback) {
    await (await import('./task-result.ts')).writeTaskResult(step, { message, key, isFinal, hasFallback });
  },
});

const surroundings: Surroundings = {
  stopping: stop.signal,
  architecture: process.arch === 'x64' ? 'amd64' : process.arch,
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

process.once('uncaughtException', (error) => void finish(reporter.failure(`the executor failed: ${messageOf(error)}`)));
const report = await work().catch((error: unknown) => reporter.failure(messageOf(error)));
if (report) await finish(report);
process.exit(0);
