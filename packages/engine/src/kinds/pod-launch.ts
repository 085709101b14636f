import { identityOf, owningWorkflow, podName, type Pod } from '@tiphys/core';
import { discardPod } from '../lifecycle/pod-ending.ts';
import type { ImageEntrypoint, StepPod } from '../pod/contract.ts';
import { buildStepPod } from '../pod/index.ts';
import type { Work } from '../rules/call-site.ts';
import { attemptOfPod, isLaterAttempt } from '../run/run-number.ts';
import { Signal, type Process } from '../run/scheduler.ts';
import { metricsReadResult } from '../telemetry/metric-variables.ts';
import type { Leaf } from './leaf.ts';
import { pendingGuard } from './pending-timeout.ts';

export interface Launch {
  attempt: string;
  /** What an earlier pod of the step found out about its node or image. */
  findings?: string;
}

const namesakeRetryMs = 500;

/** Whether the pod is this attempt's, and not one that an earlier run or a deleted workflow left under its name. */
export function isPodOf({ run }: Work, attempt: string, pod: Pod): boolean {
  return owningWorkflow(pod)?.uid === run.identity.uid && attemptOfPod(pod) === attempt;
}

/** Creates the step's pod, or finds that it exists. Names are deterministic, so doing this twice is harmless. */
export function* launchPod(work: Work, leaf: Leaf, launch: Launch): Process<Pod> {
  const { run, node } = work;
  const name = podName(run.workflow, node);
  const stepPod = yield* planPod(work, leaf, launch);
  yield* run.journal.choicesStored();

  for (;;) {
    const guard = pendingGuard(work, leaf.template);
    guard.check();
    const onRetry = (message: string): void => run.nodes.update(node, { message });
    const askedAt = run.now;
    const pod = yield* run.outbox.ask('createPod', stepPod, { guard, onRetry });
    run.trace?.record('create_workflow_pod', askedAt, node.id, { node_id: node.id });
    if (pod && isPodOf(work, launch.attempt, pod)) return pod;

    const isOwn = pod && owningWorkflow(pod)?.uid === run.identity.uid;
    // Only a newer controller makes a later attempt. This one will be rebuilt, and must not touch that pod.
    if (pod && isOwn && isLaterAttempt(attemptOfPod(pod), launch.attempt)) yield [new Signal()];
    // Another workflow of this name is left to the garbage collector: it may be the later one, and this copy out of date.
    if (pod && isOwn) yield* discardPod(run, identityOf(pod));
    else if (pod) onRetry(`Waiting for pod ${name} to be deleted: it has this step's name, but is not this workflow's`);
    yield [run.pods.changed(name), run.now + namesakeRetryMs];
  }
}

function* planPod(work: Work, leaf: Leaf, { attempt, findings }: Launch): Process<StepPod> {
  const { run, site, node, guard, earlier, template } = work;
  const avoidsHosts = (template.retryStrategy ?? run.spec.retryStrategy)?.affinity?.nodeAntiAffinity !== undefined;
  const entrypoints = new Map<string, ImageEntrypoint>();
  for (;;) {
    const plan = buildStepPod({
      ...leaf,
      workflow: run.identity,
      nodeId: node.id,
      nodeName: node.name,
      podName: podName(run.workflow, node),
      attempt,
      findings,
      onExit: site.onExit,
      captureResult: site.captureResult === true || metricsReadResult(template),
      traceparent: run.trace?.traceparent(node),
      deadline: guard.deadline,
      claims: run.status.persistentVolumeClaims ?? [],
      avoidHosts: avoidsHosts ? earlier.flatMap(({ hostNodeName }) => hostNodeName ?? []) : [],
      entrypoints,
      config: run.config,
      runtime: run.settings.runtime,
    });
    if (!('needs' in plan)) return plan;
    const onRetry = (message: string): void => run.nodes.update(node, { message });
    for (const query of plan.needs)
      entrypoints.set(query.image, yield* run.outbox.ask('getEntrypoint', { query }, { guard, onRetry }));
  }
}
