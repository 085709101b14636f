import { labels, nodesOf, parseTime } from '@tiphys/core';
import type { Process } from '../runtime/scheduler.ts';
import type { Run } from './run.ts';

const origins = [labels.workflowTemplate, labels.clusterWorkflowTemplate, labels.cronWorkflow];

/** Takes durations from the latest workflow that succeeded and came from the same template or schedule. */
export function* estimateDurations(run: Run): Process {
  const own = { ...run.workflow.metadata.labels, ...run.edits?.metadata?.labels };
  const label = origins.find((origin) => own[origin]);
  const baseline = label && (yield* run.outbox.ask('getBaseline', { label, value: own[label] ?? '' }));
  if (!baseline) return;
  const prefixLength = baseline.metadata.name?.length;
  const nodes = Object.values(nodesOf(baseline.status));
  run.nodes.estimates = new Map(nodes.map((node) => [node.name.slice(prefixLength), secondsOf(node)]));
  run.setStatus({ estimatedDuration: run.status.estimatedDuration ?? secondsOf(baseline.status ?? {}) });
}

function secondsOf({ startedAt, finishedAt }: { startedAt?: string; finishedAt?: string }): number | undefined {
  const seconds = ((parseTime(finishedAt) ?? Number.NaN) - (parseTime(startedAt) ?? Number.NaN)) / 1000;
  return seconds > 0 ? seconds : undefined;
}
