import { decimal, flag, intOrText, list, marker, struct, text, type Infer } from './builder.ts';
import { keySelector, localReference } from './kubernetes.ts';

export const retryStrategy = struct({
  limit: intOrText,
  retryPolicy: text,
  expression: text,
  backoff: struct({ duration: text, factor: intOrText, maxDuration: text, cap: text }),
  affinity: struct({ nodeAntiAffinity: marker }),
});

export const synchronization = struct({
  mutexes: list(struct({ name: text, namespace: text, database: flag })),
  semaphores: list(struct({ configMapKeyRef: keySelector, namespace: text, database: struct({}, { key: text }) })),
});

export const memoize = struct({ maxAge: text }, { key: text, cache: struct({}, { configMap: localReference }) });

const metric = struct(
  {
    help: text,
    when: text,
    labels: list(struct({ value: text }, { key: text })),
    counter: struct({ value: text }),
    gauge: struct({ value: text, realtime: flag, operation: text }),
    histogram: struct({ value: text, buckets: list(decimal) }),
  },
  { name: text },
);
export const metrics = struct({ prometheus: list(metric) });

export interface RetryStrategy extends Infer<typeof retryStrategy> {}
export interface Synchronization extends Infer<typeof synchronization> {}
export interface Memoize extends Infer<typeof memoize> {}
export interface Metric extends Infer<typeof metric> {}
