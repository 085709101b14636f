import { collectDefaultMetrics, Registry, type Metric } from '@prometheus-io/client';
import type { Family, Labels, Series } from './family.ts';
import type { Metrics } from './metrics.ts';

export const prometheusContentType = Registry.PROMETHEUS_CONTENT_TYPE;

interface Line {
  metricName?: string;
  labels: Labels;
  value: number;
}

let ofProcess: Registry | undefined;

/** Prometheus's text format: the metrics under the prefix, then the usual `process_*` and `nodejs_*`. */
export async function prometheusText(metrics: Metrics, prefix: string): Promise<string> {
  if (!ofProcess) {
    ofProcess = new Registry();
    // These sample on timers, which by default would wake an idle process a hundred times a second.
    const sampling = { eventLoopMonitoringPrecision: 100, eventLoopUtilizationTimeout: 1000 };
    collectDefaultMetrics({ register: ofProcess, ...sampling });
  }
  const registry = Registry.merge([ofProcess]);
  for (const family of metrics.collect()) registry.registerMetric(asMetric(family, prefix + family.name));
  return registry.metrics();
}

/** A registry needs no more of a metric than its name and `get`. */
function asMetric({ definition: { type, help }, series }: Family, name: string): Metric {
  const values = type === 'histogram' ? series.flatMap((each) => histogramLines(name, each)) : series;
  return { name, get: () => ({ name, help, type, values }) } as unknown as Metric;
}

function histogramLines(name: string, { labels, buckets, counts, value }: Series): Line[] {
  let seen = 0;
  const cumulative = counts.map((count, index) => ({
    metricName: `${name}_bucket`,
    labels: { ...labels, le: String(buckets[index] ?? '+Inf') },
    value: (seen += count),
  }));
  return [
    ...cumulative,
    { metricName: `${name}_sum`, labels, value },
    { metricName: `${name}_count`, labels, value: seen },
  ];
}
