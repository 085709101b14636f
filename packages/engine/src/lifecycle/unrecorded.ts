import { annotations, nodeId } from '@tiphys/core';
import { attemptOfPod, isOfRun } from '../run/run-number.ts';
import type { Run } from '../run/run.ts';
import type { Process } from '../run/scheduler.ts';

/** Finds the steps that have a pod, but whose nodes were lost with an unsaved status. */
export function* findUnrecorded(run: Run): Process {
  // A cutoff keeps steps from creating their pods again, which is how they would find those that the watch lacks.
  if (run.status.phase === 'Running' && run.guard(false).deadline !== undefined) yield* catchUp(run);
  run.unrecorded = Array.from(run.pods.entries()).flatMap(([, pod]) => {
    const { [annotations.nodeId]: id = '', [annotations.nodeName]: name = '' } = pod.metadata.annotations ?? {};
    return isOfRun(attemptOfPod(pod), run.number) && !run.nodes.byId.has(id) ? [name] : [];
  });
}

/** Whether the step, or one inside it, has in truth begun. Neither a suspension nor a cutoff may then leave it out. */
export function hasUnrecordedWork(run: Run, name: string): boolean {
  const hasTask = (nodeName: string): boolean => {
    const entry = run.tasks.get(nodeId(run.identity.name, nodeName));
    return entry !== undefined && isOfRun(entry.attempt, run.number);
  };
  const isWithin = (other: string): boolean => other.startsWith(name) && /^($|[.[(])/.test(other.slice(name.length));
  return run.unrecorded.some(isWithin) || hasTask(name) || hasTask(`${name}(0)`);
}

function* catchUp({ pods, outbox }: Run): Process {
  const before = new Map(pods.entries());
  for (const pod of yield* outbox.ask('listPods', { completed: false })) {
    const { name = '' } = pod.metadata;
    // What the watch has brought meanwhile may be newer than the list.
    if (pods.get(name) === before.get(name)) pods.set(name, pod);
  }
}
