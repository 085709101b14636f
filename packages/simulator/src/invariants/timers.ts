import {
  isFinished,
  nodeId,
  parseDuration,
  parseTime,
  pendingRequests,
  type NodeStatus,
  type Template,
} from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { allNodesOf } from '../cluster/chunks.ts';
import { planOf } from '../scenario/plan.ts';
import type { Simulation } from '../simulation.ts';
import { isBeingRevised, isByController, runningWorkflowOf, runOf } from './facts.ts';

/** Stopping a pod, and backing off after the last fault, may take this long. */
const leewayMs = 15_000;

/** Backoffs, timeouts, suspensions and times to live count from stored times: never early, and not afresh after a crash. */
export function checkTimers(simulation: Simulation): void {
  const { ledger, server, scenario, injector } = simulation;

  ledger.onStart((execution) => {
    const { plan, template, nodeName, workflow, startedAt } = execution;
    const [, step, number] = /^(.*)\(([1-9])\)$/.exec(nodeName) ?? [];
    const stored = runningWorkflowOf(simulation, execution);
    if (!step || !stored) return;
    const previous = allNodesOf(stored.status)[nodeId(workflow.name, `${step}(${Number(number) - 1})`)];
    const { duration = '0', factor = 1 } = plan.templates.get(template)?.retryStrategy?.backoff ?? {};
    const dueAt =
      (parseTime(previous?.finishedAt) ?? Infinity) + parseDuration(duration) * Number(factor) ** (Number(number) - 1);
    if (startedAt < dueAt)
      simulation.violate('timers', `${nodeName} starts ${dueAt - startedAt} ms before its backoff ends`);
  });

  server.onWrite(resources.workflows, (write) => {
    const { before, after, at } = write;
    if (!before || !isByController(write)) return;
    if (!after) {
      const seconds = before.spec.ttlStrategy?.secondsAfterCompletion ?? Infinity;
      const isDue = at >= (parseTime(before.status?.finishedAt) ?? Infinity) + seconds * 1000;
      if (!isDue || pendingRequests(before).length > 0)
        simulation.violate('timers', `${before.metadata.name} is deleted before its time`);
      return;
    }
    if (runOf(before) !== runOf(after)) return;
    if (before.status?.phase === 'Running' && before.status.startedAt !== after.status?.startedAt) {
      simulation.violate('timers', `the start of ${after.metadata.name}, from which its deadline counts, has moved`);
    }

    const earlier = allNodesOf(before.status);
    const { templates } = planOf(scenario, after.metadata.name);
    for (const node of Object.values(allNodesOf(after.status))) {
      const old = earlier[node.id];
      if (old && isFinished(old.phase)) continue;
      if (old?.phase === 'Running' && old.startedAt !== node.startedAt && !isBeingRevised(before))
        simulation.violate('timers', `the start of ${node.name} has moved`);
      const dueAt = endOf(node, templates.get(node.templateName ?? ''));
      const finishedAt = parseTime(node.finishedAt);
      if (dueAt === undefined || finishedAt === undefined) continue;
      if (node.message?.startsWith('timeout') && finishedAt < dueAt)
        simulation.violate('timers', `${node.name} timed out early`);
      if (finishedAt > Math.max(dueAt, injector.calmFrom) + leewayMs)
        simulation.violate('timers', `${node.name} ended ${finishedAt - dueAt} ms late`);
    }
  });
}

function endOf({ type, startedAt }: NodeStatus, template: Template | undefined): number | undefined {
  const duration = template?.timeout ?? template?.suspend?.duration;
  if (!duration || template?.synchronization || !['Pod', 'HTTP', 'Plugin', 'Suspend'].includes(type)) return undefined;
  return (parseTime(startedAt) ?? 0) + parseDuration(duration);
}
