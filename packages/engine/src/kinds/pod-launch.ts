import {
  isFinished,
  owningWorkflow,
  podName,
  type NodeStatus,
  type Pod,
  type Template,
  type WorkflowSpec,
} from '@tiphys/core';
import { plainName } from '../graph/edges.ts';
import type { ImageEntrypoint, StepPod } from '../pod/contract.ts';
import { adaptedTo, mayHaveSeveralUsers, type Adaptations } from '../pod/index.ts';
import type { Context, Work } from '../rules/contract.ts';
import { attemptOfPod, isLaterAttempt } from '../runtime/run-number.ts';
import { Signal, type Process } from '../runtime/scheduler.ts';
import { sizeOf } from '../runtime/status-size.ts';
import { StepError } from '../step-error.ts';
import { metricsReadResult } from '../telemetry/metric-variables.ts';
import { buildStep } from '../warm/build.ts';
import { mayHaveWorkers, warmSettingOf } from '../warm/settings.ts';
import { prepareLeaf, type Leaf } from './leaf.ts';
import { pendingGuard } from './pending-timeout.ts';
import { discardEarlierPod } from './pod-ending.ts';
import { withLocksNamed } from './pod-locks.ts';
import { evenIfCutOff } from './stopping.ts';

export interface Launch extends Adaptations {
  attempt: string;
  /** Of the node where an earlier pod of the step found that its launcher did not fit. */
  architecture?: string;
  /** The step is in the workers' queue already, and only its job is wanted. */
  isQueued?: boolean;
}

const namesakeRetryMs = 500;
/** The least that a pod counts for while it waits to be sent. */
const ordinaryPodBytes = 64 * 1024;

const supervisedParts = new WeakMap<Template, Template>();

/** The little of a step that is needed for as long as it runs. All else is worked out only to build its pod. */
export function supervisedLeaf(work: Work): Leaf {
  const { metadata, activeDeadlineSeconds, pendingTimeout, podSpecPatch, outputs, archiveLocation } = work.template;
  const template = supervisedParts.get(work.template) ?? {
    metadata,
    activeDeadlineSeconds,
    pendingTimeout,
    podSpecPatch,
    outputs,
    archiveLocation,
  };
  supervisedParts.set(work.template, template);
  return prepareLeaf({ ...work, template });
}

/** Whether the pod is this attempt's, and not one that an earlier run or a deleted workflow left under its name. */
export function isPodOf({ run }: Work, attempt: string, pod: Pod): boolean {
  return owningWorkflow(pod)?.uid === run.identity.uid && attemptOfPod(pod) === attempt;
}

/** Creates the step's pod, or finds that it exists. Names are deterministic, so doing this twice is harmless. */
export function* launchPod(work: Work, supervised: Leaf, launch: Launch): Process<Pod> {
  const { run, node } = work;
  yield* run.sendWindow.room(pendingGuard(work, supervised.template));
  const leaf = prepareLeaf(work);
  // What is large about a pod also fills etcd, so that part keeps its room until the step has ended.
  const excessBytes = sizeOf([leaf.template, leaf.spec]) - ordinaryPodBytes;
  if (excessBytes > 0) run.scheduler.spawn(untilEnded(run, node, run.sendWindow.take(excessBytes)));
  const release = run.sendWindow.take(ordinaryPodBytes);
  try {
    return yield* createAdapted(work, leaf, launch);
  } finally {
    release();
  }
}

function* untilEnded({ nodes }: Context, node: NodeStatus, then: () => void): Process {
  while (!isFinished(node.phase)) yield [nodes.changed(plainName(node))];
  then();
}

/** What the cluster has refused of a run's pods, so that only the first of them is refused. */
const adaptationsOfRuns = new WeakMap<Context, Map<string, Adaptations>>();

function* createAdapted(work: Work, leaf: Leaf, launch: Launch): Process<Pod> {
  // What admission allows depends on the pod's account.
  const account = leaf.template.serviceAccountName ?? '';
  const known = adaptationsOfRuns.get(work.run)?.get(account) ?? {};
  for (let adaptations = known; ;) {
    try {
      const pod = yield* createPod(work, leaf, { ...launch, ...adaptations });
      if (adaptations !== known)
        adaptationsOfRuns.set(work.run, new Map(adaptationsOfRuns.get(work.run)).set(account, adaptations));
      return pod;
    } catch (error) {
      const adapted = error instanceof StepError && adaptedTo(error.message, adaptations);
      if (!adapted) throw error;
      adaptations = adapted;
    }
  }
}

function* createPod(work: Work, leaf: Leaf, launch: Launch): Process<Pod> {
  const { run, node } = work;
  const name = podName(run.workflow, node);
  const stepPod = yield* planPod(work, leaf, launch);
  if (launch.isQueued && !stepPod.warm)
    throw new StepError('the step was waiting for a worker, and can no longer run in one. Retry it.');

  for (let isFirst = true; ; isFirst = false) {
    const guard = pendingGuard(work, leaf.template);
    guard.check();
    const onRetry = (message: string): void => run.nodes.update(node, { message });
    const askedAt = run.now;
    const watched = run.pods.get(name);
    // Looking for a namesake that is expected is quicker than being turned away by it.
    const namesake =
      isFirst && !launch.isQueued && followsPod(work)
        ? yield* run.outbox.ask('getPod', { name }, { guard })
        : undefined;
    const pod = namesake ?? (yield* evenIfCutOff(run, name, run.outbox.ask('createPod', stepPod, { guard, onRetry })));
    run.trace?.record('create_workflow_pod', askedAt, node.id, { node_id: node.id });
    if (pod && isPodOf(work, launch.attempt, pod)) return pod;

    const isOwn = pod && owningWorkflow(pod)?.uid === run.identity.uid;
    // Only a newer controller makes a later attempt. This one will be rebuilt, and must not touch that pod.
    if (pod && isOwn && isLaterAttempt(attemptOfPod(pod), launch.attempt)) yield [new Signal()];
    // Another workflow of this name is left to the garbage collector: it may be the later one, and this copy out of date.
    if (pod && isOwn) yield* discardEarlierPod(run, pod);
    else if (pod) onRetry(`Waiting for pod ${name} to be deleted: it has this step's name, but is not this workflow's`);
    // A pod that has ended and is labelled complete goes at once, and no watch tells of that.
    if (!(isFirst && isOwn) && run.pods.get(name) === watched)
      yield [run.pods.changed(name), run.now + namesakeRetryMs];
  }
}

/** In a workflow that has started anew, the earlier pods were deleted before any step. */
function followsPod({ run, node }: Work): boolean {
  const isLive = run.repair.since < run.number;
  return isLive && run.superseded.some((attempt) => attempt.run === run.number && attempt.node.id === node.id);
}

function* planPod(work: Work, leaf: Leaf, launch: Launch): Process<StepPod> {
  const { run, site, node, guard, earlier, template } = work;
  const avoidsHosts = (template.retryStrategy ?? run.spec.retryStrategy)?.affinity?.nodeAntiAffinity !== undefined;
  const entrypoints = new Map<string, ImageEntrypoint>();
  const { buildPod = buildStep } = run.settings;
  let warm = mayHaveWorkers(run) ? warmSettingOf(run, [leaf.template, ...templatesAround(work).slice(1)]) : undefined;
  if (launch.isQueued) warm ??= { mostWorkers: 1 };
  for (;;) {
    const plan = buildPod({
      ...withLocksNamed(work, leaf),
      workflow: run.identity,
      nodeId: node.id,
      nodeName: node.name,
      podName: podName(run.workflow, node),
      ...launch,
      hasSeveralUsers: hasSeveralUsers(run),
      onExit: site.onExit,
      captureResult: site.captureResult === true || metricsReadResult(template),
      needsResult: site.needsResult,
      traceparent: run.trace?.traceparent(node),
      deadline: guard.deadline,
      claims: run.status.persistentVolumeClaims ?? [],
      avoidHosts: avoidsHosts ? earlier.flatMap(({ hostNodeName }) => hostNodeName ?? []) : [],
      entrypoints,
      config: run.config,
      runtime: run.settings.runtime,
      warm,
    });
    if (!('needs' in plan)) return plan;
    // A pod of its own may need no look-up.
    const asked = warm?.refusal || launch.isQueued ? undefined : warm;
    const onRetry = (message: string): void => {
      if (asked) throw new StepError(message);
      run.nodes.update(node, { message });
    };
    try {
      for (const query of plan.needs)
        entrypoints.set(query.image, yield* run.outbox.ask('getEntrypoint', { query }, { guard, onRetry }));
    } catch (error) {
      if (!asked || !(error instanceof StepError)) throw error;
      warm = { ...asked, refusal: "it has no command, and its image's could not be looked up" };
    }
  }
}

/** The step's own template and those that it is inside, innermost first. */
export function templatesAround(work: Work): Template[] {
  const templates: Template[] = [];
  for (let each: Work | undefined = work; each; each = each.site.boundary?.work) templates.push(each.template);
  return templates;
}

const severalUsers = new WeakMap<WorkflowSpec, boolean>();

function hasSeveralUsers({ spec, status }: Context): boolean {
  const known =
    severalUsers.get(spec) ??
    mayHaveSeveralUsers(spec, [...(spec.templates ?? []), ...Object.values(status.storedTemplates ?? {})]);
  severalUsers.set(spec, known);
  return known;
}
