import type { Run } from '../run/run.ts';
import type { Process } from '../run/scheduler.ts';

/** Settles the metrics and spans that an engine leaves open when it is replaced within the same run. */
export function* takeOver(run: Run, previous: Run): Process {
  if (run.identity.uid !== previous.identity.uid || run.number !== previous.number) return;
  run.metrics.takeOver(previous.metrics);
  if (previous.trace) run.trace?.takeOver(previous.trace);
  const { revision } = run.journal;
  yield* run.journal.stored();
  run.metrics.release(revision);
  run.trace?.release(revision);
}
