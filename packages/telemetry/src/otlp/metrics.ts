import { ValueType } from '@opentelemetry/api';
import { getNumberFromEnv, millisToHrTime } from '@opentelemetry/core';
import {
  AggregationTemporality,
  DataPointType,
  MeterProvider,
  PeriodicExportingMetricReader,
  type CollectionResult,
  type DataPoint,
  type MetricData,
} from '@opentelemetry/sdk-metrics';
import type { Family, Series } from '../metrics/family.ts';
import type { Metrics } from '../metrics/metrics.ts';
import { resourceOf, type Service } from './resource.ts';
import type { Protocol } from './settings.ts';

/** A series at one moment. */
type Reading = Pick<Series, 'value' | 'counts'> & { at: number };

/** Pushes the metrics at intervals, and gives a function that pushes once more and stops. */
export async function pushMetrics(
  protocol: Protocol,
  service: Service,
  metrics: Metrics,
  isDelta: () => boolean,
): Promise<() => Promise<void>> {
  const { OTLPMetricExporter } = await (protocol === 'grpc'
    ? import('@opentelemetry/exporter-metrics-otlp-grpc')
    : import('@opentelemetry/exporter-metrics-otlp-proto'));
  const resource = resourceOf(service);
  const scope = { name: 'tiphys', version: service.version };
  const converter = new Converter();
  const collect = async (): Promise<CollectionResult> => {
    const data = metrics.collect().map((family) => converter.convert(family, isDelta()));
    return { resourceMetrics: { resource, scopeMetrics: [{ scope, metrics: data }] }, errors: [] };
  };
  const exportIntervalMillis = getNumberFromEnv('OTEL_METRIC_EXPORT_INTERVAL') ?? 60_000;
  const reader = new PeriodicExportingMetricReader({
    exporter: new OTLPMetricExporter(),
    metricProducers: [{ collect }],
    exportIntervalMillis,
    exportTimeoutMillis: Math.min(getNumberFromEnv('OTEL_METRIC_EXPORT_TIMEOUT') ?? 30_000, exportIntervalMillis),
  });
  const provider = new MeterProvider({ resource, readers: [reader] });
  return () => provider.shutdown();
}

/** Puts metrics into the SDK's form. It remembers what it has given, for deltas. */
export class Converter {
  readonly #last = new WeakMap<Series, Reading>();

  convert({ name, definition: { type, help }, series }: Family, isDelta: boolean): MetricData {
    const sendsChange = isDelta && type !== 'gauge';
    const common = {
      descriptor: { name, description: help, unit: '', valueType: ValueType.DOUBLE },
      aggregationTemporality: sendsChange ? AggregationTemporality.DELTA : AggregationTemporality.CUMULATIVE,
    };
    const points = series.map((each) => this.#read(each, sendsChange));
    if (type === 'histogram') {
      const dataPoints = points.map(({ value: { value: sum, buckets, counts }, ...point }) => {
        const count = counts.reduce((total, each) => total + each, 0);
        return { ...point, value: { sum, count, buckets: { boundaries: [...buckets], counts } } };
      });
      return { ...common, dataPointType: DataPointType.HISTOGRAM, dataPoints };
    }
    const dataPoints = points.map((point) => ({ ...point, value: point.value.value }));
    return type === 'gauge'
      ? { ...common, dataPointType: DataPointType.GAUGE, dataPoints }
      : { ...common, dataPointType: DataPointType.SUM, isMonotonic: true, dataPoints };
  }

  #read(series: Series, sendsChange: boolean): DataPoint<Series> {
    const now: Reading = { at: Date.now(), value: series.value, counts: [...series.counts] };
    const base = (sendsChange && this.#last.get(series)) || { at: series.createdAt, value: 0, counts: [] };
    this.#last.set(series, now);
    const counts = now.counts.map((count, index) => count - (base.counts[index] ?? 0));
    return {
      startTime: millisToHrTime(base.at),
      endTime: millisToHrTime(now.at),
      attributes: series.labels,
      value: { ...series, value: now.value - base.value, counts },
    };
  }
}
