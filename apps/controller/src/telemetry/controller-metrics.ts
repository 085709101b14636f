import { metricsTtlMs, type ControllerConfig, type Workflow } from '@tiphys/core';
import { workflowSpan } from '@tiphys/engine';
import type { Clock, Share } from '@tiphys/kube';
import { leads, type Caches, type Telemetry } from '@tiphys/reconcile';
import type { Metrics, Otlp } from '@tiphys/telemetry';
import { cronMetrics } from './cron-metrics.ts';
import { LockMetrics } from './lock-metrics.ts';
import { PodMetrics } from './pod-metrics.ts';
import { UserMetrics } from './user-metrics.ts';
import { WorkflowMetrics } from './workflow-metrics.ts';

export interface MeasureOptions {
  metrics: Metrics;
  spans: Otlp['spans'];
  clock: Clock;
  config: () => ControllerConfig;
}

const podRateBuckets = [0, 0.1, 0.5, 1, 5, 10, 30, 60, 180];

/** Turns what the reconciler tells into metrics and spans. */
export function measureController({ metrics, spans, clock, config }: MeasureOptions): Telemetry {
  let caches: Caches | undefined;
  let share: Share | undefined;
  const listWorkflows = (): Workflow[] | undefined => caches?.workflows.list();
  const workflows = new WorkflowMetrics(metrics, listWorkflows);
  const locks = new LockMetrics(metrics, listWorkflows);
  const pods = new PodMetrics(
    metrics,
    () => caches && { pods: caches.pods.list(), workflows: caches.workflows.list() },
  );
  const users = new UserMetrics(metrics, clock, () => metricsTtlMs(config().metricsConfig));
  const podWaits = metrics.histogram('resource_rate_limiter_latency', 'Seconds that a pod waited.', podRateBuckets);
  const errors = metrics.counter('error_count', "The controller's errors, by cause.");
  metrics.gauge('is_leader', '1 on the replica that also runs schedules.', (gauge) =>
    gauge.add({}, caches && leads(share) ? 1 : 0),
  );
  metrics.gauge('workflow_share', "This replica's part of all workflows.", (gauge) =>
    gauge.add({}, caches ? 1 / (share?.count ?? 1) : 0),
  );

  return {
    ...cronMetrics(metrics, errors),
    isTraced: spans?.isSampled,
    working(listed, given, signal) {
      [caches, share] = [listed, given];
      signal.addEventListener('abort', () => (caches = undefined), { once: true });
      listed.workflows.onChange((change) => workflows.changed(change));
      listed.workflows.onChange((change) => locks.changed(change));
      listed.pods.onChange((change) => pods.changed(change));
    },
    forWorkflow: (workflow, signal) => ({
      ...users.forWorkflow(workflow, signal),
      recordSpans: (input) => input.spans.forEach((span) => spans?.send(span)),
      recordPodLoss: (loss) => pods.lost(workflow.namespace, loss),
    }),
    stored(workflow, start) {
      if (!spans) return;
      const { traceId, spanId: parentId } = workflowSpan(workflow);
      if (spans.isSampled(traceId)) spans.send({ name: 'persist_updates', traceId, parentId, start, end: clock.now() });
    },
    podWaited: (waitedMs) => podWaits.add({}, waitedMs / 1000),
    gaveUp: () => errors.add({ cause: 'OperationPanic' }),
    notArchived: () => errors.add({ cause: 'WorkflowNotArchived' }),
  };
}
