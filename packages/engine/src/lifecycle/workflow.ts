import {
  blamedId,
  exitHandlerName,
  formatTime,
  isFailure,
  isFinished,
  labelSelectorTerms,
  type NodeStatus,
  type PodGC,
} from '@tiphys/core';
import { layered, variablesOf } from '@tiphys/expr';
import { isSettled } from '../graph/edges.ts';
import { stopStrayPods, untilLogsReadable } from '../kinds/pod-ending.ts';
import { failureOf, withRootCause } from '../rules/failure.ts';
import { holdForRepair, wasHeld } from '../rules/hold.ts';
import { Hooks } from '../rules/hooks.ts';
import { Interrupted } from '../runtime/guard.ts';
import { join, type Process } from '../runtime/scheduler.ts';
import { recordWorkflowEvent } from '../runtime/workflow-event.ts';
import { failedFastMessage } from '../sharing/fail-fast.ts';
import { holderName } from '../sharing/locks.ts';
import { resetEarlierPods } from './earlier-pods.ts';
import { estimateDurations } from './estimate.ts';
import { findUnrecorded } from './find-unrecorded.ts';
import { leastSteps } from './least-steps.ts';
import { loadWorkflow } from './load.ts';
import { deleteDelayMs } from '../pod/pod-gc.ts';
import { reviewDecisions } from './review.ts';
import { deadlineMessage, type Run } from './run.ts';
import { stopSupersededSteps } from './superseded-steps.ts';
import { createWorkflowObjects, deleteWorkflowObjects } from './workflow-objects.ts';

interface Verdict {
  phase: 'Succeeded' | 'Failed' | 'Error';
  message?: string;
}

/** The whole life of a workflow. For one that has completed, only the clean-up is left. */
export function* runWorkflow(run: Run): Process {
  if (!run.repair.isStopping) run.locks.releaseAbandoned();
  try {
    yield* loadWorkflow(run);
    setPodGC(run, run.globals.fill(run.spec.podGC, 'podGC'));
    if (!run.isCompleted) complete(run, yield* perform(run));
  } catch (error) {
    const { phase, message } = failureOf(error);
    if (!run.isCompleted) yield* stopSupersededSteps(run);
    if (!run.isCompleted) yield* stopStrayPods(run);
    if (!run.isCompleted) complete(run, { phase: phase === 'Failed' ? phase : 'Error', message });
    setPodGC(run, run.cleanUp.podGC);
  }
  run.locks.releaseAbandoned();
  run.cleanUp.all();
}

/** A bad delay or selector fails the workflow here, since clean-up has nobody to report to. */
function setPodGC(run: Run, podGC: PodGC = {}): void {
  deleteDelayMs(podGC, run.config);
  labelSelectorTerms(podGC.labelSelector ?? {});
  run.cleanUp.usePodGC(podGC);
}

function* perform(run: Run): Process<Verdict> {
  yield* reviewDecisions(run);
  yield* findUnrecorded(run);
  if (run.status.phase !== 'Running' && !run.settings.partialEvaluation) run.budget.expect(leastSteps(run));
  const tidying = [stopSupersededSteps(run), resetEarlierPods(run, run.cleanUp.podGC)].map((each) =>
    run.scheduler.spawn(each),
  );
  // Steps that are at work must not wait for this.
  if (run.repair.since === run.number) yield* join(tidying);
  yield* estimateDurations(run);
  yield* unlessInterrupted(waitForTurn(run));
  if (run.status.phase !== 'Running') {
    run.setStatus({ phase: 'Running', message: undefined, startedAt: formatTime(run.now) });
    recordWorkflowEvent(run, { type: 'Normal', reason: 'WorkflowRunning', message: 'Workflow Running' });
    run.trace?.workflowChanged();
  }
  run.metrics.followWorkflow();
  yield* unlessInterrupted(createWorkflowObjects(run));
  const verdict = yield* runTemplates(run);
  yield* join(tidying);
  yield* untilLogsReadable(
    run,
    Array.from(run.pods.entries(), ([name]) => name),
  );
  yield* deleteWorkflowObjects(run, verdict.phase);
  return verdict;
}

/** A workflow that is stopped while it waits goes on all the same: its steps fail at once, and its exit handler runs. */
function* unlessInterrupted(process: Process): Process {
  try {
    yield* process;
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
  }
}

function* waitForTurn(run: Run): Process {
  if (run.status.phase === 'Running') return;
  const guard = run.guard(false);
  const wait = (message: string): void => run.setStatus({ phase: 'Pending', message });
  guard.check();
  wait('Workflow processing has been postponed because too many workflows are already running');
  yield* run.outbox.ask('admit', { priority: run.spec.priority ?? 0 }, { guard });
  const synchronization = run.globals.fill(run.spec.synchronization, 'synchronization');
  if (!synchronization) return;
  const onWait = (_lock: string, message: string): void => wait(message);
  yield* run.locks.acquire({ holder: holderName(run.identity), synchronization, order: [], guard, onWait });
}

function* runTemplates(run: Run): Process<Verdict> {
  const { spec, identity, globals, nodes } = run;
  const { name } = identity;
  const hooks = new Hooks(run, { hooks: spec.hooks, onExit: spec.onExit, name, order: [0], inExitHandler: false });
  const call = run.scheduler.spawn(
    run.call({
      name,
      parents: [],
      target: { template: spec.entrypoint },
      arguments: (extend = (own) => own) => ({
        parameters: globals.parametersFor(extend(globals)),
        artifacts: globals.fill(spec.arguments?.artifacts, 'artifacts'),
      }),
      variables: globals,
      order: [0],
      onExit: false,
      failsCaller: true,
    }),
  );

  let root = nodes.find(name);
  while (!isSettled(root) && call.process) {
    if (root) hooks.poll(root, globals);
    yield [nodes.changed(name), globals.outputsChanged, call.ended];
    root = nodes.find(name);
  }
  // The entry point may have ended before its hooks were first looked at.
  if (root) hooks.poll(root, layered(variablesOf({ 'workflow.status': 'Running' }), globals));

  const verdict = verdictOf(run, root, 'error in entry template execution: ');
  const hasMovedOn = nodes.find(exitHandlerName(name)) !== undefined;
  if (verdict.phase !== 'Succeeded' && !hasMovedOn) yield* holdForRepair(run, verdict.message);
  globals.conclude(verdict.phase);
  if (root) hooks.poll(root, globals, true);
  yield* hooks.finished();
  // An entry point that is a daemon still watches over its pod.
  if (!root?.daemoned) yield* stopStrayPods(run, exitHandlerName(name));
  const handler = yield* hooks.exit([], globals);
  if (verdict.phase !== 'Succeeded') return verdict;
  const last = verdictOf(run, handler ?? root, 'error in exit template execution : ');
  if (last.phase !== 'Succeeded') yield* holdForRepair(run, last.message, 'exit handler');
  return last;
}

/** Only a workflow that is over a limit can lack the node. `lead` is what Argo says before why a pod could not be made. */
function verdictOf(
  { loaded: { shutdown }, budget, nodes, spec, status }: Run,
  node: NodeStatus | undefined,
  lead: string,
): Verdict {
  if (!node || budget.exceeded) return { phase: 'Error', message: budget.exceeded };
  const { phase } = node;
  if (!isFailure(phase)) return { phase: 'Succeeded' };
  // A stop only ends a hold.
  if (shutdown && !wasHeld(status)) return { phase: 'Failed', message: `Stopped with strategy '${shutdown}'` };
  if (phase === 'Error' && node.type === 'Pod' && !node.hostNodeName) return { phase, message: lead + node.message };
  const failsFast = spec.templates?.find(({ name }) => name === node.templateName)?.failFast;
  const isArgosToo = failsFast && blamedId(node.message) !== undefined;
  return { phase, message: isArgosToo ? failedFastMessage : withRootCause(nodes.byId, node) };
}

function complete(run: Run, { phase, message }: Verdict): void {
  for (const node of run.nodes.byId.values()) {
    if (isFinished(node.phase)) continue;
    run.nodes.finish(
      node,
      node.daemoned ? { phase: 'Succeeded' } : { phase: 'Failed', message: message ?? 'the workflow ended' },
    );
  }
  run.nodes.reusable.clear();
  const now = formatTime(run.now);
  run.setStatus({ phase, message, startedAt: run.status.startedAt ?? now, finishedAt: now });
  run.metrics.workflowEnded();
  run.trace?.workflowChanged();

  const timedOut = run.guard(false).interruption === deadlineMessage;
  recordWorkflowEvent(
    run,
    phase === 'Succeeded'
      ? { type: 'Normal', reason: 'WorkflowSucceeded', message: 'Workflow completed' }
      : { type: 'Warning', reason: timedOut ? 'WorkflowTimedOut' : 'WorkflowFailed', message: message ?? phase },
  );
  run.cleanUp.workflowCompleted();
}
