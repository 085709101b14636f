import { ROOT_CONTEXT, SpanStatusCode, trace, TraceFlags, type Attributes } from '@opentelemetry/api';
import { getNumberFromEnv, getStringFromEnv } from '@opentelemetry/core';
import {
  AlwaysOnSampler,
  BatchSpanProcessor,
  RandomIdGenerator,
  SamplingDecision,
  TraceIdRatioBasedSampler,
  TracerProvider,
} from '@opentelemetry/sdk-trace';
import { resourceOf, type Service } from './resource.ts';
import type { Protocol } from './settings.ts';

/** Times are epoch milliseconds. An ID that is absent is drawn at random. */
export interface EndedSpan {
  name: string;
  traceId?: string;
  spanId?: string;
  parentId?: string;
  start: number;
  end: number;
  attributes?: Attributes;
  error?: string;
}

export interface SpanSender {
  /** Depends on the ID alone, so every controller answers alike. */
  isSampled: (traceId: string) => boolean;
  send(span: EndedSpan): void;
  /** Sends what is left. */
  stop(): Promise<void>;
}

/** One write of a large workflow ends thousands of spans at once. The SDK's default is 2,048. */
const defaultQueueSize = 16_384;

export async function sendSpans(protocol: Protocol, service: Service): Promise<SpanSender> {
  const { OTLPTraceExporter } = await (protocol === 'grpc'
    ? import('@opentelemetry/exporter-trace-otlp-grpc')
    : import('@opentelemetry/exporter-trace-otlp-proto'));
  const batches = new BatchSpanProcessor({
    exporter: new OTLPTraceExporter(),
    maxQueueSize: getNumberFromEnv('OTEL_BSP_MAX_QUEUE_SIZE') ?? defaultQueueSize,
    maxExportBatchSize: getNumberFromEnv('OTEL_BSP_MAX_EXPORT_BATCH_SIZE'),
    scheduledDelayMillis: getNumberFromEnv('OTEL_BSP_SCHEDULE_DELAY'),
    exportTimeoutMillis: getNumberFromEnv('OTEL_BSP_EXPORT_TIMEOUT'),
  });
  const random = new RandomIdGenerator();
  let current: EndedSpan | undefined;
  const provider = new TracerProvider({
    resource: resourceOf(service),
    spanProcessors: [batches],
    sampler: new AlwaysOnSampler(),
    spanLimits: { attributeValueLengthLimit: getNumberFromEnv('OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT') ?? 1024 },
    // The SDK has no other way to be told a span's IDs.
    idGenerator: {
      generateTraceId: () => current?.traceId ?? random.generateTraceId(),
      generateSpanId: () => current?.spanId ?? random.generateSpanId(),
    },
  });
  const tracer = provider.getTracer('tiphys', service.version);
  const sampler = new TraceIdRatioBasedSampler(sampledShare());

  return {
    isSampled: (traceId) =>
      sampler.shouldSample(ROOT_CONTEXT, traceId).decision === SamplingDecision.RECORD_AND_SAMPLED,
    send(ended) {
      const { name, traceId, parentId, start, end, attributes, error } = (current = ended);
      const parent = traceId && parentId && { traceId, spanId: parentId, traceFlags: TraceFlags.SAMPLED };
      const context = parent ? trace.setSpanContext(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
      const span = tracer.startSpan(name, { startTime: new Date(start), attributes }, context);
      if (error !== undefined) span.setStatus({ code: SpanStatusCode.ERROR, message: error.slice(0, 1024) });
      span.end(new Date(Math.max(start, end)));
    },
    stop: () => provider.shutdown(),
  };
}

/** Each of our traces begins here, so a parent-based sampler is the same as its root sampler. */
function sampledShare(): number {
  const sampler = getStringFromEnv('OTEL_TRACES_SAMPLER') ?? 'always_on';
  switch (sampler.replace(/^parentbased_/, '')) {
    case 'always_on':
      return 1;
    case 'always_off':
      return 0;
    case 'traceidratio':
      return getNumberFromEnv('OTEL_TRACES_SAMPLER_ARG') ?? 1;
    default:
      throw new Error(`OTEL_TRACES_SAMPLER must be always_on, always_off or traceidratio, but is "${sampler}".`);
  }
}
