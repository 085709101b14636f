import { answerToFlags } from '@tiphys/core';
import { faultExitCode, reportKeyVariable, stepVariable } from '@tiphys/step-protocol';
import { workerVariable } from '@tiphys/step-protocol/workers';
import { log } from './log.ts';
import { runOneStep } from './one-step.ts';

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

const worker = process.env[workerVariable];
if (worker) await (await import('./worker/serve.ts')).serve(worker, stop.signal);

const job = process.env[stepVariable];
const key = process.env[reportKeyVariable];
if (!job || !key) {
  const missing = job ? reportKeyVariable : stepVariable;
  log(`${missing} is not set. The controller starts this program in step pods; it has no other use.`, {}, 'error');
  process.exit(faultExitCode);
}
await runOneStep(job, key, stop.signal);
