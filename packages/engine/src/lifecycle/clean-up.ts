import {
  annotations,
  identityOf,
  isFinished,
  type NodeStatus,
  type Pod,
  type PodGC,
  type WorkflowTaskResult,
} from '@tiphys/core';
import type { TaskEntry } from '../agent/contract.ts';
import { plainName } from '../graph/edges.ts';
import { discardEarlierPod, holdsFinalizer, keepLog, stopPod, untilLogsReadable } from '../kinds/pod-ending.ts';
import { factsOf } from '../pod/facts.ts';
import type { CleanUp } from '../rules/contract.ts';
import type { AskOptions } from '../runtime/outbox.ts';
import { attemptOf, attemptOfPod, isLaterAttempt, isOfRun, nodeIdOfPod } from '../runtime/run-number.ts';
import { Signal, type Process } from '../runtime/scheduler.ts';
import type { RunView } from '../runtime/view.ts';
import { discardPrunedPods, keepInView, nodeOfPod, type NodeOfPod } from './earlier-pods.ts';
import { deleteDelayMs, podFate } from '../pod/pod-gc.ts';

const persist = { persist: true };
/** What an earlier engine has left holds up no new step: its pods may have to keep their names for a minute. */
const optionsFor = (ending: NodeStatus | undefined): AskOptions => ({ persist: true, isCleanUp: ending !== undefined });

const resultKey = ({ metadata }: WorkflowTaskResult): string => `result/${metadata.uid}/${metadata.resourceVersion}`;

/**
 * Evidence outlives its use: nothing here touches a pod, task result or task before its node's end is stored.
 * Each method may be called at any time. `ending` names a node whose end is about to be recorded.
 */
export class Collector implements CleanUp {
  /** With its tags substituted; empty if the workflow has none. */
  podGC: PodGC | undefined;
  readonly #run: RunView;
  readonly #podGCKnown = new Signal();
  readonly #completed = new Signal();
  /** The evidence whose clean-up has begun. */
  readonly #begun = new Set<string>();
  readonly #granted = new WeakSet<NodeOfPod>();

  constructor(run: RunView) {
    this.#run = run;
  }

  usePodGC(podGC: PodGC): void {
    this.podGC = podGC;
    this.#podGCKnown.notify();
  }

  workflowCompleted(): void {
    this.#completed.notify();
  }

  /** A pod that comes back into view is collected again: a patch that had timed out can undo the last one. */
  podChanges(name: string, next: Pod | undefined): void {
    if (!next) this.#begun.delete(`pod/${this.#run.pods.get(name)?.metadata.uid}`);
  }

  /** What has gone is forgotten, or a large workflow would remember each of its steps. */
  taskResultChanges(name: string, next: WorkflowTaskResult | undefined): void {
    const result = this.#run.taskResults.get(name);
    if (result && !next) this.#begun.delete(resultKey(result));
  }

  taskChanges(nodeId: string, next: TaskEntry | undefined): void {
    if (!next) this.#begun.delete(`task/${nodeId}/${this.#run.tasks.get(nodeId)?.attempt}`);
  }

  granted(node: NodeStatus): void {
    // After a retry, the pod's name has been used before.
    if (this.#run.number === 0) this.#granted.add(node);
  }

  pod(name: string, ending?: NodeStatus): void {
    const run = this.#run;
    const pod = run.pods.get(name);
    const nodeId = pod ? nodeIdOfPod(pod) : '';
    if (!pod || !this.#isOver(nodeId, attemptOfPod(pod), ending)) return;
    const node = nodeOfPod(run, pod);
    const isRecorded = node?.type === 'Pod' && (node === ending || isFinished(node.phase));
    const cleanUp = isRecorded ? this.#tidyPod(pod, node, optionsFor(ending)) : discardEarlierPod(run, pod);
    this.#once(`pod/${pod.metadata.uid}`, ending, cleanUp);
  }

  taskResult(name: string, ending?: NodeStatus): void {
    const { taskResults, outbox } = this.#run;
    const result = taskResults.get(name);
    const nodeId = result?.metadata.annotations?.[annotations.nodeId] ?? name;
    if (!result || !this.#isOver(nodeId, result.attempt, ending)) return;
    const { uid } = identityOf(result);
    // A later attempt's executor writes to the same object, so only this very version may go.
    const { resourceVersion } = result.metadata;
    this.#once(
      resultKey(result),
      ending,
      outbox.ask('deleteTaskResult', { name, uid, resourceVersion }, optionsFor(ending)),
    );
  }

  task(nodeId: string, ending?: NodeStatus): void {
    const { repair, tasks, outbox } = this.#run;
    const attempt = ending ? attemptOf(repair.runOf(nodeId), undefined) : tasks.get(nodeId)?.attempt;
    if (attempt === undefined || !this.#isOver(nodeId, attempt, ending)) return;
    this.#once(`task/${nodeId}/${attempt}`, ending, outbox.ask('dropTask', { nodeId, attempt }, persist));
  }

  prunedPods(): void {
    this.#run.scheduler.spawn(discardPrunedPods(this.#run));
  }

  /** Also for an agent's pod that shows up late, from a create that had timed out. */
  agents(): void {
    const { isCompleted, outbox, number, status } = this.#run;
    if (isCompleted) outbox.tell('dismissAgents', { attempt: String(number), phase: status.phase });
  }

  /** Looks at all evidence, for when the workflow has completed and nothing more will claim any. */
  all(): void {
    const { pods, taskResults, tasks } = this.#run;
    for (const [name] of pods.entries()) this.pod(name);
    for (const [name] of taskResults.entries()) this.taskResult(name);
    for (const [nodeId] of tasks.entries()) this.task(nodeId);
    this.agents();
  }

  #isOver(nodeId: string, attempt = '0', ending?: NodeStatus): boolean {
    const { repair, isCompleted, nodes } = this.#run;
    const number = repair.runOf(nodeId);
    // Evidence of a later run shows that this copy of the workflow is out of date.
    if (!isOfRun(attempt, number)) return !isLaterAttempt(attempt, String(number));
    return isCompleted || nodeId === ending?.id || nodes.hasEnded(nodeId);
  }

  #once(key: string, ending: NodeStatus | undefined, cleanUp: Process): void {
    if (this.#begun.has(key)) return;
    this.#begun.add(key);
    this.#run.scheduler.spawn(this.#afterStored(ending, cleanUp));
  }

  *#afterStored(ending: NodeStatus | undefined, cleanUp: Process): Process {
    const { nodes, journal } = this.#run;
    while (ending && !isFinished(ending.phase)) yield [nodes.changed(plainName(ending))];
    yield* journal.stored();
    yield* cleanUp;
  }

  *#tidyPod(seen: Pod, node: NodeOfPod, options: AskOptions): Process {
    const run = this.#run;
    const { name, uid } = identityOf(seen);
    const watched = run.pods.get(name);
    const pod = yield* stopPod(run, watched && watched.metadata.uid === uid ? watched : seen);
    // Its log is its worker's, and so is what pod GC has to say.
    if (factsOf(pod).warm) return yield* run.outbox.ask('releasePod', { name, uid, completed: true }, options);
    // It must stay in view for as long as the workflow's completion may wait for it.
    yield* untilLogsReadable(run, [name]);
    // A step that was skipped by request keeps its node.
    if (!isOfRun(attemptOfPod(pod), run.number)) yield* keepLog(run, pod);

    while (!this.podGC) yield [this.#podGCKnown];
    const { podGC } = this;
    const facts = { podGC, podLabels: pod.metadata.labels, nodePhase: node.phase };
    let fate = podFate({ ...facts, workflowPhase: undefined });
    if (fate !== 'keep' && holdsFinalizer(pod)) {
      yield* run.outbox.ask(
        'releasePod',
        { name, uid, completed: false, wasGranted: this.#granted.has(node) },
        options,
      );
    }
    if (fate === 'undecided') {
      yield* keepInView(run, pod, () => run.isCompleted, this.#completed);
      yield* run.journal.stored();
      fate = podFate({ ...facts, workflowPhase: run.status.phase });
    }
    if (fate === 'keep') return yield* run.outbox.ask('releasePod', { name, uid, completed: true }, options);

    const deleteAt = run.now + deleteDelayMs(podGC, run.config);
    yield* keepInView(run, pod, () => run.now >= deleteAt, deleteAt);
    yield* run.outbox.ask('deletePod', { name, uid, gracePeriodSeconds: run.config.podGCGracePeriodSeconds }, options);
  }
}
