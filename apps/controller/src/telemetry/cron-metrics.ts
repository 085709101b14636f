import type { CronWorkflow } from '@tiphys/core';
import type { CronStatus } from '@tiphys/engine';
import type { Telemetry } from '@tiphys/reconcile';
import type { Family, Labels, Metrics } from '@tiphys/telemetry';

type CronTelemetry = Pick<Telemetry, 'cronTriggered' | 'cronOverlapped' | 'cronMissed' | 'cronStatusStored'>;

/** Far more CronWorkflows than overlap at once. */
const mostRemembered = 10_000;

export function cronMetrics(metrics: Metrics, errors: Family): CronTelemetry {
  const triggered = metrics.counter('cronworkflows_triggered_total', 'Workflows that a CronWorkflow has started.');
  const overlaps = metrics.counter('cronworkflows_concurrencypolicy_triggered', 'Times that the policy applied.');
  const missed = metrics.counter(
    'cronworkflows_missed_total',
    'Slots that should have started a workflow and did not.',
  );
  const lastOverlap = new Map<string | undefined, number>();
  const named = ({ metadata: { name = '', namespace = '' } }: CronWorkflow): Labels => ({ name, namespace });

  return {
    cronTriggered: (cron) => triggered.add(named(cron)),
    cronMissed: (cron, count) => missed.add(named(cron), count),
    cronOverlapped(cron, slot) {
      if (lastOverlap.get(cron.metadata.uid) === slot) return;
      if (lastOverlap.size >= mostRemembered) lastOverlap.clear();
      lastOverlap.set(cron.metadata.uid, slot);
      overlaps.add({ ...named(cron), concurrency_policy: cron.spec.concurrencyPolicy ?? '' });
    },
    cronStatusStored(cron, status) {
      for (const type of ['SpecError', 'SubmissionError']) {
        const fault = faultOf(status, type);
        if (fault !== undefined && fault !== faultOf(cron.status, type)) errors.add({ cause: `CronWorkflow${type}` });
      }
    },
  };
}

function faultOf(status: CronStatus | undefined, type: string): string | undefined {
  const conditions = Array.isArray(status?.conditions) ? status.conditions : [];
  return conditions.find((condition) => condition?.type === type)?.message;
}
