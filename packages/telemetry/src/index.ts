// Logs, the registry of metrics, health checks and OTLP export. The exporters are loaded only where one is configured.
export * from './health.ts';
export * from './logger.ts';
export * from './metrics/family.ts';
export * from './metrics/metrics.ts';
export * from './metrics/prometheus.ts';
export { durationBuckets, measureRequests } from './metrics/requests.ts';
export * from './otlp/index.ts';
export * from './running.ts';
