import { messageOf } from './problems.ts';
import { anyJson, decimal, flag, integer, list, map, struct, text, type Infer } from './schema/builder.ts';
import { parseDuration } from './time.ts';

const modifier = struct({ disabled: flag, disabledAttributes: list(text), histogramBuckets: list(decimal) });

/** The configuration key `metricsConfig`. docs/observability.md describes it. */
export const metricsConfigSchema = struct({
  enabled: flag,
  port: integer,
  path: text,
  secure: flag,
  metricsTTL: text,
  ignoreErrors: flag,
  modifiers: map(modifier),
  temporality: text,
  // Argo's sample ConfigMap has these two, and Argo acts on neither.
  disableLegacy: flag,
  options: map(anyJson),
});

export interface MetricsConfig extends Infer<typeof metricsConfigSchema> {}
export interface MetricModifier extends Infer<typeof modifier> {}

/** How long a series of a user's metric is kept after its last change. Throws for a bad duration. */
export function metricsTtlMs({ metricsTTL }: MetricsConfig = {}): number {
  const [, days] = /^(\d{1,5})d$/.exec(metricsTTL ?? '') ?? [];
  const ttlMs = days ? Number(days) * 86_400_000 : parseDuration(metricsTTL || 0);
  return ttlMs > 0 ? ttlMs : Infinity;
}

export function metricsConfigFaults(config: MetricsConfig = {}): string[] {
  const { port = 0, path, temporality } = config;
  const faults: string[] = [];
  if (port < 0 || port > 65_535) faults.push(`port: must be a port number, but is ${port}`);
  if (path && !path.startsWith('/')) faults.push(`path: must begin with "/", but is "${path}"`);
  if (temporality && temporality !== 'Cumulative' && temporality !== 'Delta') {
    faults.push(`temporality: must be Cumulative or Delta, but is "${temporality}"`);
  }
  try {
    metricsTtlMs(config);
  } catch (error) {
    faults.push(`metricsTTL: ${messageOf(error)}`);
  }
  return faults.map((fault) => `metricsConfig.${fault}`);
}
