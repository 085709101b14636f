import { isMainThread } from 'node:worker_threads';

// The image has one entry file, so the thread that runs jq starts from it too.
if (isMainThread) {
  const { serve } = await import('./serve.ts');
  await serve(import.meta.filename);
} else {
  await import('./jq-thread.ts');
}
