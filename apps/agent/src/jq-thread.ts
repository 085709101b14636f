import { parentPort } from 'node:worker_threads';
import { loadJq } from 'jq-wasm/inline';
import type { JqAnswer, JqQuestion } from './jq.ts';

const jq = await loadJq();

parentPort?.on('message', ({ filter, json }: JqQuestion) => {
  // The space keeps a filter that begins with a dash from being read as an option.
  const { stdout, stderr, exitCode } = jq.raw(json, ` ${filter}`, ['--raw-output', '--compact-output', '--sort-keys']);
  const answer: JqAnswer =
    exitCode === 0 ? { output: stdout } : { error: stderr.trim() || `jq ended with code ${exitCode}` };
  parentPort?.postMessage(answer);
});
parentPort?.postMessage('ready');
