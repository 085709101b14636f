import {
  annotations,
  hasLocation,
  identityOf,
  isFailure,
  isFinished,
  parseTime,
  podName,
  relocate,
} from '@tiphys/core';
import type { NodeStatus, Outputs, Pod, WorkflowTaskResult } from '@tiphys/core';
import { collectPod, collectTaskResult } from '../lifecycle/clean-up.ts';
import { discardPod, stopPod } from '../lifecycle/pod-ending.ts';
import { hasBegunFollower } from '../lifecycle/unrecorded.ts';
import type { PodVerdict } from '../pod/contract.ts';
import { assessPod, isBeingEnded, successIfUndisturbed } from '../pod/index.ts';
import type { Kind, Work } from '../rules/call-site.ts';
import { failureOf } from '../rules/failure.ts';
import type { Guard } from '../run/guard.ts';
import type { Outcome } from '../run/node-tree.ts';
import { attemptOf } from '../run/run-number.ts';
import type { Process } from '../run/scheduler.ts';
import { completeOutputs } from '../scope/outputs.ts';
import { ContainerNodes } from './container-nodes.ts';
import { prepareLeaf, type Leaf } from './leaf.ts';
import { pendingGuard } from './pending-timeout.ts';
import { isPodOf, launchPod } from './pod-launch.ts';

/** Container, script, container-set and data templates. */
export const pod: Kind = {
  nodeType: () => 'Pod',
  occupies: 'pod',
  perform: (work) => new PodStep(work).perform(),
};

/** How long the watch may stay silent about a pod before it is looked up. */
const unseenMs = 15_000;
const defaultMaxRestarts = 3;
const deleted: PodVerdict = { phase: 'Error', message: 'pod deleted' };
const stopping = 'Stopping: ';
const daemonIsDone = 'the daemon is no longer needed';

/** How a step ends whose pod was being stopped before a crash. The pod itself would only tell of being killed. */
function stoppingOutcome({ message }: NodeStatus): Outcome | undefined {
  if (!message?.startsWith(stopping)) return undefined;
  const cause = message.slice(stopping.length);
  return cause === daemonIsDone ? { phase: 'Succeeded' } : { phase: 'Failed', message: cause };
}

class PodStep {
  readonly #work: Work;
  readonly #name: string;
  readonly #leaf: Leaf;
  readonly #containers: ContainerNodes;

  constructor(work: Work) {
    this.#work = work;
    this.#name = podName(work.run.workflow, work.node);
    this.#leaf = prepareLeaf(work);
    this.#containers = new ContainerNodes(work);
  }

  get #attempt(): string {
    return attemptOf(this.#work.run.number, this.#work.node.failedPodRestarts);
  }

  *perform(): Process<Outcome> {
    const { run, node } = this.#work;
    const progress = this.#leaf.template.metadata?.annotations?.[annotations.progress];
    if (progress && /^\d+\/\d+$/.test(progress) && node.phase === 'Pending') run.nodes.update(node, { progress });

    let verdict: PodVerdict;
    try {
      verdict = yield* this.#runPods();
    } catch (error) {
      verdict = failureOf(error);
    }
    const { phase, message, finishedAt, resourcesDuration, outputs } = verdict;
    const outcome = { phase, message, finishedAt, outputs: this.#completed(outputs) };
    this.#containers.finish(outcome);
    run.nodes.update(node, { resourcesDuration });
    collectPod(run, this.#name, node);
    collectTaskResult(run, node.id, node);
    return outcome;
  }

  /** Runs the pod, and another in its place if it ends before any user code has run. */
  *#runPods(): Process<PodVerdict> {
    const { run, node } = this.#work;
    let findings: string | undefined;
    for (;;) {
      const first = yield* this.#find(findings);
      const verdict = first ? yield* this.#supervise(first) : deleted;
      const { neverStarted } = verdict;
      if (verdict === deleted) {
        const ageMs = run.now - (parseTime(node.startedAt) ?? run.now);
        run.outbox.tell('recordPodLoss', { kind: 'missing', nodePhase: node.phase ?? '', ageMs });
      }
      if (!first || !neverStarted || (neverStarted.reason === 'infrastructure' && !this.#mayRestart())) return verdict;

      if (neverStarted.reason === 'misfit') findings = neverStarted.findings;
      const message = `Pod auto-restarting due to ${verdict.message}`;
      run.nodes.update(node, { phase: 'Pending', message, failedPodRestarts: (node.failedPodRestarts ?? 0) + 1 });
      run.journal.pin();
      yield* run.journal.choicesStored();
      if (neverStarted.reason === 'infrastructure')
        run.outbox.tell('recordPodLoss', { kind: 'restarted', message: verdict.message ?? '' });
      yield* discardPod(run, identityOf(first));
    }
  }

  #mayRestart(): boolean {
    const { enabled, maxRestarts = defaultMaxRestarts } = this.#work.run.config.failedPodRestart ?? {};
    return enabled === true && (this.#work.node.failedPodRestarts ?? 0) < maxRestarts;
  }

  /** A node that was seen running has had its pod, so it never gets another. */
  *#find(findings: string | undefined): Process<Pod | undefined> {
    const { run, node } = this.#work;
    const watched = run.pods.get(this.#name);
    if (watched && isPodOf(this.#work, this.#attempt, watched)) return watched;
    if (node.phase === 'Pending') return yield* launchPod(this.#work, this.#leaf, { attempt: this.#attempt, findings });
    const fetched = yield* run.outbox.ask('getPod', { name: this.#name });
    return fetched && isPodOf(this.#work, this.#attempt, fetched) ? fetched : undefined;
  }

  *#supervise(first: Pod): Process<PodVerdict> {
    const { run, node, site } = this.#work;
    const { uid } = first.metadata;
    let current = first;
    let lookUpAt = run.now + unseenMs;
    for (;;) {
      const watched = run.pods.get(this.#name);
      if (watched && watched.metadata.uid === uid) {
        current = watched;
        lookUpAt = 0;
      } else if (run.now >= lookUpAt) {
        const fetched = yield* run.outbox.ask('getPod', { name: this.#name });
        if (!fetched || fetched.metadata.uid !== uid) return deleted;
        current = fetched;
        lookUpAt = run.now + unseenMs;
      }

      const decided = stoppingOutcome(node);
      if (decided) return yield* this.#stop(current, decided);
      const verdict = yield* this.#judge(current);
      if (verdict.neverStarted) return verdict;
      this.#show(verdict);
      const guard = this.#guardOf(current);
      if (isFinished(verdict.phase)) {
        // Another leader may be ending the pod, for a stop that this copy of the workflow lacks.
        if (guard.isClose || isBeingEnded(current)) run.journal.pin();
        return verdict;
      }
      if (node.daemoned && site.boundary?.isEnding) return yield* this.#stop(current, { phase: 'Succeeded' });
      if (guard.interruption !== undefined)
        return yield* this.#stop(current, { phase: 'Failed', message: guard.interruption });
      yield [
        run.pods.changed(this.#name),
        run.taskResults.changed(node.id),
        node.daemoned ? site.boundary?.ending : undefined,
        guard.deadline,
        lookUpAt || undefined,
      ];
    }
  }

  /** A success that was acted on but lost with an unsaved status stands, whatever has happened to the pod since. */
  *#judge(current: Pod): Process<PodVerdict> {
    const { verdict, taskResult } = yield* this.#assess(current);
    const success = isFailure(verdict.phase) ? successIfUndisturbed(current, taskResult) : undefined;
    return success && (yield* hasBegunFollower(this.#work)) ? success : verdict;
  }

  /** The task result is written before the executor ends, but its watch may lag behind the pod's. */
  *#assess(current: Pod): Process<{ verdict: PodVerdict; taskResult?: WorkflowTaskResult }> {
    const { run, node } = this.#work;
    const ofThisAttempt = (result: WorkflowTaskResult | undefined): WorkflowTaskResult | undefined =>
      (result?.attempt ?? '0') === this.#attempt ? result : undefined;
    const watched = ofThisAttempt(run.taskResults.get(node.id));
    const first = assessPod(current, watched);
    if (!first.awaitsTaskResult) return { verdict: first, taskResult: watched };
    const taskResult = ofThisAttempt(yield* run.outbox.ask('getTaskResult', { name: node.id }));
    const second = assessPod(current, taskResult);
    return { verdict: second.awaitsTaskResult ? { ...second, phase: 'Error' } : second, taskResult };
  }

  #show(verdict: PodVerdict): void {
    const { run, node } = this.#work;
    const { phase, message, hostNodeName = node.hostNodeName, progress = node.progress, daemoned, podIP } = verdict;
    this.#containers.update(verdict);
    run.nodes.update(node, { hostNodeName, progress });
    if (isFinished(phase)) return;
    // A watch can show an older state than the one that was stored.
    if (phase === 'Running' || node.phase === 'Pending')
      run.nodes.update(node, { phase, message: message || undefined });
    if (!daemoned || node.daemoned) return;
    run.nodes.update(node, { daemoned, podIP });
    run.journal.pin();
    this.#work.onDaemoned();
  }

  /** The kubelet enforces `activeDeadlineSeconds` too, but a virtual node may not. */
  #guardOf(current: Pod): Guard {
    const guard = pendingGuard(this.#work, this.#leaf.template);
    const seconds = Number(this.#leaf.template.activeDeadlineSeconds);
    const startedAt = parseTime(current.status?.startTime);
    const deadline = startedAt !== undefined && seconds > 0 ? startedAt + (seconds + 1) * 1000 : undefined;
    return guard.until(deadline, 'Pod was active on the node longer than the specified deadline');
  }

  /**
   * Ends the step early. Its pod is stopped after the node has ended, unless there are outputs to wait for or what
   * comes next must not overlap with it.
   */
  *#stop(current: Pod, outcome: Outcome): Process<PodVerdict> {
    const { run, node, exclusive } = this.#work;
    const hasExecutor = current.status?.containerStatuses?.some(({ name }) => name === 'wait');
    run.journal.pin();
    if (!hasExecutor && !run.claims.holdsAny && (!exclusive || run.shutdown || node.daemoned)) return outcome;

    run.nodes.update(node, { message: `${stopping}${outcome.message ?? daemonIsDone}` });
    yield* run.journal.choicesStored();
    const { verdict } = yield* this.#assess(yield* stopPod(run, current));
    return { ...outcome, outputs: verdict.outputs, resourcesDuration: verdict.resourcesDuration };
  }

  /** Keys alone are completed from the workflow's repository, so those in a template's own location are spelt out. */
  #completed(reported: Outputs | undefined): Outputs | undefined {
    const { outputs: declared, archiveLocation } = this.#leaf.template;
    const outputs = completeOutputs(declared, reported);
    if (!outputs?.artifacts || !hasLocation(archiveLocation)) return outputs;
    return { ...outputs, artifacts: outputs.artifacts.map((artifact) => relocate(artifact, archiveLocation)) };
  }
}
