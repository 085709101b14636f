export type { MetricSample } from './metric-sample.ts';

/** A span that has ended. Times are epoch milliseconds. */
export interface Span {
  name: string;
  traceId: string;
  /** Random if absent. */
  spanId?: string;
  parentId?: string;
  start: number;
  end: number;
  attributes?: Record<string, string | boolean | undefined>;
  /** Why it failed, if it did. */
  error?: string;
}

export interface MetricFault {
  name: string;
  cause: string;
}
