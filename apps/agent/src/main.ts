import { isMainThread } from 'node:worker_threads';
import { answerToFlags } from '@tiphys/core/version';

const answer = answerToFlags(process.argv, "Tiphys's agent runs a workflow's HTTP, plugin and resource steps.");

// The image has one entry file, so the thread that runs jq starts from it too.
if (answer) {
  console.log(answer);
} else if (isMainThread) {
  const { serve } = await import('./serve.ts');
  await serve(import.meta.filename);
} else {
  await import('./jq-thread.ts');
}
