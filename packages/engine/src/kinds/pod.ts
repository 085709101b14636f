import {
  annotations,
  hasLocation,
  identityOf,
  isFailure,
  isFinished,
  parseTime,
  podName,
  relocate,
  type Outputs,
  type Pod,
  type WorkflowTaskResult,
} from '@tiphys/core';
import { plainText } from '../graph/node-state.ts';
import { firstStartOf } from '../pod/container-states.ts';
import type { PodVerdict } from '../pod/contract.ts';
import { factsOf } from '../pod/facts.ts';
import {
  applyPodSpecPatch,
  assessPod,
  isBeingEnded,
  successIfUndisturbed,
  taskResultNameOf,
  withTrouble,
  withUnsaved,
} from '../pod/index.ts';
import { doubtfulStart } from '../pod/start-trouble.ts';
import { graceMsOf, killedBy, kubeletSlackMs, mayStillRun } from '../pod/stop.ts';
import { guardOf, type Kind, type Work } from '../rules/contract.ts';
import { failureOf, whileWaiting } from '../rules/failure.ts';
import { hasBegunFollower } from '../rules/unrecorded.ts';
import { Interrupted, type Guard } from '../runtime/guard.ts';
import type { Outcome } from '../runtime/node-store.ts';
import { attemptOf } from '../runtime/run-number.ts';
import type { Process } from '../runtime/scheduler.ts';
import { completeOutputs } from '../scope/outputs.ts';
import { jobGate } from '../warm/step-pod.ts';
import { ContainerNodes } from './container-nodes.ts';
import type { Leaf } from './leaf.ts';
import { pendingGuard } from './pending-timeout.ts';
import { discardPod, mayOutliveRemoval, stopPod, withExits } from './pod-ending.ts';
import { isPodOf, launchPod, supervisedLeaf } from './pod-launch.ts';
import { beginStopping, outwaitRemoval, stoppingOutcome } from './stopping.ts';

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

class PodStep {
  readonly #work: Work;
  readonly #name: string;
  readonly #leaf: Leaf;
  readonly #containers: ContainerNodes;
  #taskResultName: string;

  constructor(work: Work) {
    this.#work = work;
    this.#name = podName(work.run.workflow, work.node);
    this.#leaf = supervisedLeaf(work);
    this.#containers = new ContainerNodes(work);
    this.#taskResultName = work.node.id;
  }

  get #attempt(): string {
    const { run, node } = this.#work;
    return attemptOf(run.repair.runOf(node.id), node.failedPodRestarts);
  }

  *perform(): Process<Outcome> {
    const { run, node } = this.#work;
    const progress = this.#leaf.template.metadata?.annotations?.[annotations.progress];
    if (progress && /^\d+\/\d+$/.test(progress) && node.phase === 'Pending') run.nodes.update(node, { progress });

    let verdict: PodVerdict;
    try {
      verdict = yield* this.#runPods();
    } catch (error) {
      verdict = whileWaiting(failureOf(error), node);
    }
    const { phase, finishedAt, resourcesDuration, outputs } = verdict;
    const outcome = { phase, message: plainText(verdict), finishedAt, outputs: this.#completed(outputs) };
    this.#containers.finish(outcome);
    run.nodes.update(node, { resourcesDuration });
    run.cleanUp.pod(this.#name, node);
    run.cleanUp.taskResult(this.#taskResultName, node);
    return outcome;
  }

  /** Runs the pod, and another in its place if it ends before any user code has run. */
  *#runPods(): Process<PodVerdict> {
    const { run, node } = this.#work;
    let architecture: string | undefined;
    for (;;) {
      const first = yield* this.#find(architecture);
      const verdict = first ? yield* this.#supervise(first) : yield* this.#lost(undefined);
      const { neverStarted } = verdict;
      if (!first || !neverStarted || (neverStarted.reason === 'infrastructure' && !this.#mayRestart())) return verdict;

      if (neverStarted.reason === 'misfit') architecture = neverStarted.architecture;
      const message = `Pod auto-restarting due to ${verdict.message}`;
      run.nodes.update(node, { phase: 'Pending', message, failedPodRestarts: (node.failedPodRestarts ?? 0) + 1 });
      yield* run.journal.decisionsStored();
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
  *#find(architecture: string | undefined): Process<Pod | undefined> {
    const { run, node, site } = this.#work;
    const watched = run.pods.get(this.#name);
    if (watched && isPodOf(this.#work, this.#attempt, watched)) return watched;
    if (node.phase !== 'Pending' || stoppingOutcome(node)) return yield* this.#fetch();
    try {
      return yield* launchPod(this.#work, this.#leaf, { attempt: this.#attempt, architecture });
    } catch (error) {
      // The watch may lack a pod from before a rebuild. For a cutoff of the whole workflow, all pods were listed.
      const isOwnLimit = error instanceof Interrupted && run.guard(site.onExit).interruption === undefined;
      const made = isOwnLimit && (yield* this.#fetch());
      if (made) return made;
      throw error;
    }
  }

  *#fetch(): Process<Pod | undefined> {
    const fetched = yield* this.#work.run.outbox.ask('getPod', { name: this.#name, attempt: this.#attempt });
    return fetched && isPodOf(this.#work, this.#attempt, fetched) ? fetched : undefined;
  }

  /**
   * The pod's object has gone, which takes removing its finalizer. Its containers may outlast it. `isSeenLast` says that
   * the watch has followed it to its end.
   */
  *#lost(last: Pod | undefined, isSeenLast = false): Process<PodVerdict> {
    const { run, node } = this.#work;
    const ageMs = run.now - (parseTime(node.startedAt) ?? run.now);
    run.outbox.tell('recordPodLoss', { kind: 'missing', nodePhase: node.phase ?? '', ageMs });
    const outcome = stoppingOutcome(node) ?? deleted;
    if (outcome === deleted && node.phase === 'Pending' && isSeenLast && !last?.spec?.nodeName)
      return { ...deleted, neverStarted: { reason: 'deleted' } };
    if (last ? !mayOutliveRemoval(last) : node.hostNodeName === undefined) return outcome;
    const patches = [run.spec.podSpecPatch, this.#leaf.template.podSpecPatch];
    const graceMs = graceMsOf(last?.spec ?? patches.reduce(applyPodSpecPatch, { containers: [] }));
    yield* outwaitRemoval(this.#work, outcome, (last && killedBy(last)) ?? run.now + graceMs + kubeletSlackMs);
    return outcome;
  }

  *#supervise(first: Pod): Process<PodVerdict> {
    const { run, node, site } = this.#work;
    const { uid } = first.metadata;
    this.#taskResultName = taskResultNameOf(first, node.id);
    let current = first;
    let lookUpAt = run.now + unseenMs;
    for (;;) {
      const watched = run.pods.get(this.#name);
      if (watched && watched.metadata.uid === uid) {
        current = watched;
        lookUpAt = 0;
      } else if (run.now >= lookUpAt) {
        const fetched = yield* run.outbox.ask('getPod', { name: this.#name });
        if (!fetched || fetched.metadata.uid !== uid) return yield* this.#lost(current, lookUpAt === 0);
        current = fetched;
        lookUpAt = run.now + unseenMs;
      }

      const decided = stoppingOutcome(node);
      if (decided) return yield* this.#stop(current, decided);
      current = yield* withExits(run, current);
      const verdict = yield* this.#judge(current);
      if (verdict.neverStarted) return verdict;
      const isOver = isFinished(verdict.phase);
      const giveUpAt = killedBy(current);
      // A deletion is no end while the grace period lasts, unless the kubelet says so.
      const isLeaving = giveUpAt !== undefined && run.now < giveUpAt && mayStillRun(current);
      if (!isOver || !isLeaving) this.#show(verdict);
      const [askedAt, startedAt] = [parseTime(node.startedAt), parseTime(firstStartOf(current))];
      if (askedAt && startedAt && verdict.phase !== 'Pending') run.waits.set(node, (startedAt - askedAt) / 1000);
      const guard = this.#guardOf(current);
      if (!isOver && run.now >= (giveUpAt ?? Infinity)) return deleted;
      if (isOver && giveUpAt === undefined && mayStillRun(current))
        return yield* this.#stop(current, { phase: verdict.phase, message: verdict.message });
      if (isOver && !isLeaving) {
        // Another leader may be ending the pod, for a stop that this copy of the workflow lacks.
        if (guard.isClose || isBeingEnded(current)) run.journal.decided('endedNearCutoff');
        // The kubelet's last status no longer says why the pod had not started.
        return current.status?.reason === 'DeadlineExceeded' ? { ...verdict, ...whileWaiting(verdict, node) } : verdict;
      }
      // A daemon that was ready has done its work, also if the whole workflow is cut off.
      if (node.daemoned && (site.boundary?.isEnding || guardOf(run, site).interruption !== undefined))
        return yield* this.#stop(current, { phase: 'Succeeded' });
      if (guard.interruption !== undefined)
        return yield* this.#stop(current, { phase: 'Failed', message: withTrouble(guard.interruption, current) });
      if (current.spec?.schedulingGates?.some(({ name }) => name === jobGate)) {
        try {
          current = yield* launchPod(this.#work, this.#leaf, { attempt: this.#attempt, isQueued: true });
          continue;
        } catch (error) {
          return yield* this.#stop(current, failureOf(error));
        }
      }
      yield [
        run.pods.changed(this.#name),
        run.taskResults.changed(this.#taskResultName),
        node.daemoned ? site.boundary?.ending : undefined,
        guard.deadline,
        guard.aborted,
        giveUpAt,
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
    const { run } = this.#work;
    const ofThisAttempt = (result: WorkflowTaskResult | undefined): WorkflowTaskResult | undefined =>
      (result?.attempt ?? '0') === this.#attempt ? result : undefined;
    const watched = ofThisAttempt(run.taskResults.get(this.#taskResultName));
    const first = assessPod(current, watched);
    if (!first.awaitsTaskResult) return { verdict: first, taskResult: watched };
    const taskResult = ofThisAttempt(yield* run.outbox.ask('getTaskResult', { name: this.#taskResultName }));
    return { verdict: assessPod(current, taskResult), taskResult };
  }

  #show(verdict: PodVerdict): void {
    const { run, node } = this.#work;
    const { phase, message, hostNodeName = node.hostNodeName, progress = node.progress, daemoned, podIP } = verdict;
    this.#containers.update(verdict);
    run.nodes.update(node, { hostNodeName, progress });
    if (isFinished(phase)) return;
    // A watch can show an older state than the one that was stored.
    if (phase === 'Running' || node.phase === 'Pending')
      run.nodes.update(node, { phase, message: plainText({ phase, message }) });
    if (!daemoned || node.daemoned) return;
    run.nodes.update(node, { daemoned, podIP });
    this.#work.onDaemoned();
  }

  /** A kubelet enforces `activeDeadlineSeconds`, but a worker does not, and a virtual node may not. An executor may wait in vain. */
  #guardOf(current: Pod): Guard {
    const guard = pendingGuard(this.#work, this.#leaf.template);
    const seconds = Number(this.#leaf.template.activeDeadlineSeconds);
    const startedAt = parseTime(current.status?.startTime);
    const { virtual, warm } = seconds > 0 ? factsOf(current) : {};
    const slackMs = virtual || warm ? 1000 : kubeletSlackMs;
    const deadline = startedAt !== undefined && seconds > 0 ? startedAt + seconds * 1000 + slackMs : undefined;
    const doubt = doubtfulStart(current);
    return guard
      .until(deadline, 'Pod was active on the node longer than the specified deadline')
      .until(doubt?.until, doubt?.message ?? '');
  }

  /** Ends the step early. Its node ends only when its pod has, so nothing that follows it overlaps with it. */
  *#stop(current: Pod, outcome: Outcome): Process<PodVerdict> {
    const { run } = this.#work;
    yield* beginStopping(this.#work, outcome);
    const stopped = yield* stopPod(run, current);
    const { verdict } = yield* this.#assess(yield* withExits(run, stopped));
    const { outputs, resourcesDuration, unsaved } = verdict;
    return { ...outcome, message: withUnsaved(outcome.message, unsaved), outputs, resourcesDuration };
  }

  /** Keys alone are completed from the workflow's repository, so those in a template's own location are spelt out. */
  #completed(reported: Outputs | undefined): Outputs | undefined {
    const { outputs: declared, archiveLocation } = this.#leaf.template;
    const outputs = completeOutputs(declared, reported);
    if (!outputs?.artifacts || !hasLocation(archiveLocation)) return outputs;
    return { ...outputs, artifacts: outputs.artifacts.map((artifact) => relocate(artifact, archiveLocation)) };
  }
}
