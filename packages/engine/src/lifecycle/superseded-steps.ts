import { isFinished, type Pod } from '@tiphys/core';
import { stopPod } from '../kinds/pod-ending.ts';
import { longestCancelMs } from '../kinds/task.ts';
import { mayStillRun } from '../pod/stop.ts';
import { isLaterAttempt } from '../runtime/run-number.ts';
import { join, type Process } from '../runtime/scheduler.ts';
import { isEarlier } from './earlier-pods.ts';
import type { Run } from './run.ts';

/** Ends the work of the steps that a repair has superseded. Only then are their locks released, and steps started. */
export function* stopSupersededSteps(run: Run): Process {
  const { repair, outbox, scheduler } = run;
  if (repair.isStopping) {
    // The watch may lack a pod that has only just been created.
    const pods = yield* outbox.ask('listPods', { completed: false }, { persist: true });
    const running = pods.filter((pod) => isEarlier(run, pod) && mayStillRun(pod));
    yield* join([...running.map((pod) => scheduler.spawn(stop(run, pod))), scheduler.spawn(dropTasks(run))]);
    repair.isStopping = false;
    run.locks.releaseAbandoned();
    run.journal.decided('repairCompleted');
    // A step that runs again asks for its locks under the same name, so the releases must have left by then.
    yield* run.journal.stored();
    repair.allowStarts();
  }
}

function* stop(run: Run, pod: Pod): Process {
  yield* stopPod(run, pod);
}

function* dropTasks(run: Run): Process {
  const isAtWork = (nodeId: string): boolean => {
    const { attempt, result } = run.tasks.get(nodeId) ?? {};
    const isSuperseded = attempt !== undefined && isLaterAttempt(String(run.repair.runOf(nodeId)), attempt);
    return isSuperseded && !isFinished(result?.phase);
  };
  const ids = Array.from(run.tasks.entries(), ([nodeId]) => nodeId);
  for (const nodeId of ids) run.cleanUp.task(nodeId);
  const giveUpAt = run.now + longestCancelMs;
  for (const nodeId of ids) while (isAtWork(nodeId) && run.now < giveUpAt) yield [run.tasks.changed(nodeId), giveUpAt];
}
