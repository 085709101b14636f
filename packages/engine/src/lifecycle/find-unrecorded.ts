import { unrecordedNames, withOuterNames } from '../rules/unrecorded.ts';
import type { Process } from '../runtime/scheduler.ts';
import type { Run } from './run.ts';

/** Finds the steps that have a pod or a task, but whose nodes were lost with an unsaved status. */
export function* findUnrecorded(run: Run): Process {
  // A cutoff keeps steps from creating their pods again, which is how they would find those that the watch lacks.
  if (run.status.phase === 'Running' && run.guard(false).deadline !== undefined) yield* catchUp(run);
  const pods = Array.from(run.pods.entries(), ([, pod]) => pod);
  run.unrecorded = withOuterNames(unrecordedNames(run, pods));
}

function* catchUp({ pods, outbox }: Run): Process {
  const before = new Map(pods.entries());
  for (const pod of yield* outbox.ask('listPods', { completed: false })) {
    const { name = '' } = pod.metadata;
    // What the watch has brought meanwhile may be newer than the list.
    if (pods.get(name) === before.get(name)) pods.set(name, pod);
  }
}
