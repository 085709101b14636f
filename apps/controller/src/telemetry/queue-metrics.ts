import { onActivity, type WorkQueueStats } from '@tiphys/kube';
import { durationBuckets, running, type Metrics } from '@tiphys/telemetry';

/** Argo's names for the queues that it has too. */
const argoNames = new Map([
  ['workflows', 'workflow_queue'],
  ['cron', 'cron_wf_queue'],
  ['orphans', 'pod_cleanup_queue'],
  ['archive', 'workflow_archive_queue'],
]);

function nameOf(queue: string): string {
  return argoNames.get(queue) ?? `${queue.replaceAll('-', '_')}_queue`;
}

export function measureQueues(metrics: Metrics, signal: AbortSignal): void {
  const queues = running('queueStarted', signal);
  const gauge = (name: string, help: string, read: (stats: WorkQueueStats) => number, label = 'queue_name'): void =>
    metrics.gauge(name, help, (family) => {
      for (const queue of queues) family.add({ [label]: nameOf(queue.name) }, read(queue.stats()));
    });
  gauge('queue_depth_gauge', 'Keys that wait for a worker.', ({ depth }) => depth);
  gauge('queue_longest_running', 'Seconds that the oldest pass has run.', (stats) => stats.longestActiveMs / 1000);
  gauge('queue_unfinished_work', 'Seconds that unfinished passes have run.', (stats) => stats.totalActiveMs / 1000);
  gauge('workers_busy_count', 'Keys that are being worked on.', ({ active }) => active, 'worker_type');

  const adds = metrics.counter('queue_adds_count', 'Keys added to the queue.');
  const retries = metrics.counter('queue_retries', 'Passes that failed and will be tried again.');
  const latency = metrics.histogram('queue_latency', 'Seconds that a key waited.', [1, 5, 20, 60, 180]);
  const duration = metrics.histogram('queue_duration', 'Seconds that a pass took.', durationBuckets);
  // Argo's defaults. Nearly all our passes fall in the first.
  const operationBuckets = [5, 10, 15, 20, 25, 30];
  const operations = metrics.histogram('operation_duration_seconds', 'Passes over a workflow.', operationBuckets);

  onActivity('keyQueued', ({ name }) => adds.add({ queue_name: nameOf(name) }), signal);
  onActivity(
    'keyWorked',
    ({ name, waitedMs, tookMs, failed }) => {
      const labels = { queue_name: nameOf(name) };
      latency.add(labels, waitedMs / 1000);
      duration.add(labels, tookMs / 1000);
      if (failed) retries.add(labels);
      if (name === 'workflows') operations.add({}, tookMs / 1000);
    },
    signal,
  );
}
