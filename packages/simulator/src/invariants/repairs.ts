import {
  isFailure,
  nodeMatcher,
  parseTime,
  pendingRequests,
  readRequest,
  type NodeStatus,
  type RequestOptions,
  type Workflow,
} from '@tiphys/core';
import { historyOf } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import { previewRequest } from '@tiphys/plan';
import { allNodesOf, wholeOf } from '../cluster/chunks.ts';
import type { Execution } from '../cluster/ledger.ts';
import { changedNodes, isLiveRepair } from '../cluster/runs.ts';
import { isWithin } from '../oracle/history.ts';
import { planOf, revisionAnnotation, type Plan } from '../scenario/plan.ts';
import type { Simulation } from '../simulation.ts';
import { isAwaited, isByController, pathOf, runningWorkflowOf, runOf } from './facts.ts';

/** A repair changes only the steps that it chooses and what rests on them, and those cease before anything starts. */
export function checkRepairs(simulation: Simulation): void {
  const { ledger, server, scenario, twoLeaders } = simulation;
  const violate = (evidence: string): void => simulation.violate('undisturbed', evidence);
  /** By the workflow's UID and a run: the revision of the template that its steps are made from. */
  const revisions = new Map<string, string | undefined>();
  /** The workflows' UIDs and the IDs of their nodes, with the last run that superseded each. */
  const superseded = new Map<string, number>();

  server.onWrite(resources.workflows, (write) => {
    const { before, after, at } = write;
    if (!before || !after || !isByController(write)) return;
    const { name = '', uid } = after.metadata;
    const plan = planOf(scenario, name);
    const kind = pendingRequests(before).find((each) => !pendingRequests(after).includes(each));
    const request = kind && runOf(after) > runOf(before) ? readRequest(before, kind).request : undefined;
    const options: RequestOptions<'retry'> = request?.options ?? {};
    const [was, is] = [revisionOf(before), revisionOf(after)];
    if (was !== undefined && is !== was && !options.refreshTemplates)
      violate(`${name} has taken another template unasked`);
    revisions.set(`${uid} ${runOf(after)}`, is);

    const later = allNodesOf(after.status);
    const changed = changedNodes(before, after);
    for (const { id } of changed)
      if (request || !later[id] || later[id].synchronizationStatus) superseded.set(`${uid} ${id}`, runOf(after));
    if (!request || !isLiveRepair(before, after)) return;
    const stray = changed.find((node) => !mayChange(plan, before, node, options));
    if (stray) violate(`the ${kind} of ${name} changes ${stray.name}, which rests on no step that it chooses`);

    const { refreshTemplates: _, ...withoutRefresh } = options;
    // A deadline may pass while the write is on its way.
    const decidedAt = parseTime(historyOf(after).requests.at(-1)?.at) ?? at;
    const { discarded } = previewRequest(wholeOf(before), { ...request, options: withoutRefresh }, decidedAt);
    const unannounced = changed.find(
      ({ id, startedAt }) => startedAt && !later[id] && !discarded.some((node) => node.id === id),
    );
    if (unannounced)
      simulation.violate('preview', `the preview for ${name} does not say that ${unannounced.name} goes`);
  });

  ledger.onStart((execution) => {
    const { workflow, nodeId, nodeName, run, revision, startedAt } = execution;
    if (!runningWorkflowOf(simulation, execution) || !isAwaited(simulation, execution)) return;
    const since = ledger.runs.since(workflow.uid);
    const isKnown = (other: Execution): boolean => !other.isStray && !twoLeaders.includes(other.startedAt);
    for (const other of ledger.of(workflow.uid)) {
      if (other.run < since || other.run >= run || ledger.runs.counts(other) || !isKnown(other)) continue;
      const supersededIn = superseded.get(`${workflow.uid} ${other.nodeId}`) ?? 0;
      if (other.nodeId === nodeId && supersededIn <= other.run)
        violate(`${nodeName} runs a second time, though no request has superseded it`);
      if (other.isRunning && supersededIn <= run && !other.wasRobbed && !twoLeaders.includes(startedAt))
        simulation.violate('order', `${nodeName} starts while ${other.nodeName}, which is superseded, still runs`);
    }
    const expected = revisions.get(`${workflow.uid} ${run}`);
    if (revision && Number(revision) < Number(expected))
      violate(`${nodeName} is made from revision ${revision} of its template, in a run that has ${expected}`);
  });
}

function revisionOf({ status }: Workflow): string | undefined {
  return status?.storedWorkflowTemplateSpec?.templates?.[0]?.metadata?.annotations?.[revisionAnnotation];
}

/** Whether the node is, holds, lies in or comes after one that has failed or is selected. */
function mayChange(
  plan: Plan,
  before: Workflow,
  node: NodeStatus,
  { nodeFieldSelector }: RequestOptions<'retry'>,
): boolean {
  const { name = '' } = before.metadata;
  if (isWithin(node.name, `${name}.onExit`)) return true;
  const isSelected = nodeMatcher(nodeFieldSelector || 'id=none');
  const isCause = (each: NodeStatus): boolean =>
    isFailure(each.phase) || isSelected(each) || each.message?.includes('failFast') === true;
  const path = pathOf(node.name);
  // A daemon starts again with the template that it is in.
  if (path.some(({ step }) => plan.steps.get(step)?.isDaemon) && (node.phase !== 'Pending' || node.nodeFlag?.hooked))
    return true;
  const follows = (step: string, earlier: string): boolean =>
    plan.steps.get(step)?.after.some((each) => each === earlier || follows(each, earlier)) === true;
  return Object.values(allNodesOf(before.status))
    .filter(isCause)
    .some((cause) => {
      const causePath = pathOf(cause.name);
      const fork = path.findIndex(
        ({ step, member }, depth) =>
          step !== causePath[depth]?.step || itemOf(member) !== itemOf(causePath[depth]?.member),
      );
      const [own, other] = [path[fork], causePath[fork]];
      // One of the two holds the other, or the node is a group, or a hook of the whole loop.
      if (!own || !other || (own.step === other.step && !(itemOf(own.member) && itemOf(other.member)))) return true;
      return follows(own.step, other.step);
    });
}

function itemOf(member = ''): string | undefined {
  return /\(\d+:\d+\)/.exec(member)?.[0];
}
