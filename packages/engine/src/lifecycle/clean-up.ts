import { annotations, identityOf, isFinished, type NodeStatus, type Pod } from '@tiphys/core';
import { plainName } from '../graph/edges.ts';
import { attemptOf, attemptOfPod, isLaterAttempt, isOfRun } from '../run/run-number.ts';
import type { Run } from '../run/run.ts';
import type { Process } from '../run/scheduler.ts';
import { keepInView } from './earlier-pods.ts';
import { discardPod, holdsFinalizer, stopPod, untilLogsReadable } from './pod-ending.ts';
import { deleteDelayMs, podFate } from './pod-gc.ts';

// Evidence outlives its use: nothing here touches a pod, task result or task before its node's end is stored.
// Each function may be called at any time. `ending` names a node whose end is about to be recorded.

const persist = { persist: true };

/** A pod that comes back into view is collected again: a patch that had timed out can undo the last one. */
export function observePod(run: Run, name: string, pod: Pod | undefined): void {
  if (!pod) run.collecting.delete(`pod/${run.pods.get(name)?.metadata.uid}`);
  run.pods.set(name, pod);
  collectPod(run, name);
}

export function collectPod(run: Run, name: string, ending?: NodeStatus): void {
  const pod = run.pods.get(name);
  const nodeId = pod?.metadata.annotations?.[annotations.nodeId] ?? '';
  if (!pod || !isOver(run, nodeId, attemptOfPod(pod), ending)) return;
  const node = run.nodes.byId.get(nodeId);
  const isRecorded = node?.type === 'Pod' && (node === ending || isFinished(node.phase));
  once(run, `pod/${pod.metadata.uid}`, ending, isRecorded ? tidyPod(run, pod, node) : discardPod(run, identityOf(pod)));
}

export function collectTaskResult(run: Run, name: string, ending?: NodeStatus): void {
  const result = run.taskResults.get(name);
  const nodeId = result?.metadata.annotations?.[annotations.nodeId] ?? name;
  if (!result || !isOver(run, nodeId, result.attempt, ending)) return;
  const { uid } = identityOf(result);
  // A later attempt's executor writes to the same object, so only this very version may go.
  const { resourceVersion } = result.metadata;
  once(
    run,
    `result/${uid}/${resourceVersion}`,
    ending,
    run.outbox.ask('deleteTaskResult', { name, uid, resourceVersion }, persist),
  );
}

export function collectTask(run: Run, nodeId: string, ending?: NodeStatus): void {
  const attempt = ending ? attemptOf(run.number, undefined) : run.tasks.get(nodeId)?.attempt;
  if (attempt === undefined || !isOver(run, nodeId, attempt, ending)) return;
  once(run, `task/${nodeId}/${attempt}`, ending, run.outbox.ask('dropTask', { nodeId, attempt }, persist));
}

/** Also for an agent's pod that shows up late, from a create that had timed out. */
export function collectAgents(run: Run): void {
  if (run.isCompleted) run.scheduler.spawn(dismissAgents(run));
}

function* dismissAgents({ journal, outbox, number }: Run): Process {
  yield* journal.stored();
  outbox.tell('dismissAgents', { attempt: String(number) });
}

/** Looks at all evidence, for when the workflow has completed and nothing more will claim any. */
export function collectAll(run: Run): void {
  for (const [name] of run.pods.entries()) collectPod(run, name);
  for (const [name] of run.taskResults.entries()) collectTaskResult(run, name);
  for (const [nodeId] of run.tasks.entries()) collectTask(run, nodeId);
  collectAgents(run);
}

function isOver(run: Run, nodeId: string, attempt = '0', ending?: NodeStatus): boolean {
  // Evidence of a later run shows that this copy of the workflow is out of date.
  if (!isOfRun(attempt, run.number)) return !isLaterAttempt(attempt, String(run.number));
  return run.isCompleted || nodeId === ending?.id || isFinished(run.nodes.byId.get(nodeId)?.phase);
}

function once(run: Run, key: string, ending: NodeStatus | undefined, cleanUp: Process): void {
  if (run.collecting.has(key)) return;
  run.collecting.add(key);
  run.scheduler.spawn(afterStored(run, ending, cleanUp));
}

function* afterStored(run: Run, ending: NodeStatus | undefined, cleanUp: Process): Process {
  while (ending && !isFinished(ending.phase)) yield [run.nodes.changed(plainName(ending))];
  yield* run.journal.stored();
  yield* cleanUp;
}

function* tidyPod(run: Run, seen: Pod, node: NodeStatus): Process {
  const { name, uid } = identityOf(seen);
  const watched = run.pods.get(name);
  const pod = yield* stopPod(run, watched && watched.metadata.uid === uid ? watched : seen);
  // It must stay in view for as long as the workflow's completion may wait for it.
  yield* untilLogsReadable(run, [name]);

  while (!run.podGC) yield [run.podGCKnown];
  const { podGC } = run;
  const facts = { podGC, podLabels: pod.metadata.labels, nodePhase: node.phase };
  let fate = podFate({ ...facts, workflowPhase: undefined });
  if (fate !== 'keep' && holdsFinalizer(pod)) {
    yield* run.outbox.ask('releasePod', { name, uid, completed: false }, persist);
  }
  if (fate === 'undecided') {
    yield* keepInView(run, pod, () => run.isCompleted, run.completed);
    yield* run.journal.stored();
    fate = podFate({ ...facts, workflowPhase: run.status.phase });
  }
  if (fate === 'keep') return yield* run.outbox.ask('releasePod', { name, uid, completed: true }, persist);

  const deleteAt = run.now + deleteDelayMs(podGC, run.config);
  yield* keepInView(run, pod, () => run.now >= deleteAt, deleteAt);
  yield* run.outbox.ask('deletePod', { name, uid, gracePeriodSeconds: run.config.podGCGracePeriodSeconds }, persist);
}
