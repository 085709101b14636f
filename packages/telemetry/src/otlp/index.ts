import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@tiphys/core';
import type { Logger } from '@tiphys/kube';
import type { Metrics } from '../metrics/metrics.ts';
import type { Service } from './resource.ts';
import { otlpProtocol } from './settings.ts';
import type { SpanSender } from './traces.ts';

export interface OtlpOptions {
  service: Service;
  logger: Logger;
  metrics: Metrics;
  isDelta: () => boolean;
}

export interface Otlp {
  /** Absent unless traces are asked for. */
  spans?: SpanSender;
  /** Sends what is left, but does not wait long for a collector that is down. */
  stop(): Promise<void>;
}

const lastSendMs = 3000;

/** Starts what the `OTEL_*` variables ask for. The SDK is loaded only then. Throws for a setting that makes no sense. */
export async function startOtlp({ service, logger, metrics, isDelta }: OtlpOptions): Promise<Otlp> {
  const forTraces = otlpProtocol('TRACES', process.env);
  const forMetrics = otlpProtocol('METRICS', process.env);
  if (!forTraces && !forMetrics) return { stop: async () => {} };

  const warn = (error: unknown): void => logger.warn({ cause: messageOf(error) }, 'Could not send telemetry');
  (await import('@opentelemetry/core')).setGlobalErrorHandler(warn);
  const spans = forTraces && (await (await import('./traces.ts')).sendSpans(forTraces, service));
  const stopMetrics =
    forMetrics && (await (await import('./metrics.ts')).pushMetrics(forMetrics, service, metrics, isDelta));
  logger.info({ traces: forTraces, metrics: forMetrics }, 'Sending telemetry over OTLP');
  return {
    spans,
    async stop() {
      const sent = Promise.all([spans?.stop().catch(warn), stopMetrics?.().catch(warn)]);
      await Promise.race([sent, sleep(lastSendMs, undefined, { ref: false })]);
    },
  };
}
