export type { MetricSample } from './metric-sample.ts';
export { workflowSpan, type Span } from './trace.ts';
export type { MetricFault } from './user-metrics.ts';
