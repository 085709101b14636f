import { isDeepStrictEqual } from 'node:util';
import { limits, messageOf, type WorkflowIdentity } from '@tiphys/core';
import type { MetricFault, MetricSample } from '@tiphys/engine';
import type { Clock } from '@tiphys/kube';
import type { WorkflowTelemetry } from '@tiphys/reconcile';
import { addTo, type Family, type Metrics, type Series } from '@tiphys/telemetry';

type Recorder = Pick<WorkflowTelemetry, 'startGauges' | 'recordMetrics'>;

/** The room that series take up, by who made them. */
interface Allowance {
  name: string;
  limit: number;
  used: number;
}

interface Entry {
  family: Family;
  allowances: readonly Allowance[];
  size: number;
  changedAt: number;
}

/** A real-time gauge whose step or workflow still runs. */
interface RisingGauge {
  sample: MetricSample;
  since: number;
  series: Series;
  allowances: readonly Allowance[];
}

const sweepEveryMs = 1000;

/** The metrics that workflows define. It keeps them in bounds, and refuses a sample that would spoil a scrape. */
export class UserMetrics {
  readonly #metrics: Metrics;
  readonly #clock: Clock;
  readonly #ttlMs: () => number;
  readonly #families = new Map<string, Family>();
  readonly #entries = new Map<Series, Entry>();
  readonly #rising = new Set<RisingGauge>();
  readonly #total: Allowance = { name: 'all workflows together have', limit: limits.metricSeries, used: 0 };
  readonly #namespaces = new Map<string, Allowance>();
  #sweptAt = -Infinity;

  constructor(metrics: Metrics, clock: Clock, ttlMs: () => number) {
    this.#metrics = metrics;
    this.#clock = clock;
    this.#ttlMs = ttlMs;
    metrics.beforeCollecting(() => this.#sweep());
  }

  forWorkflow({ namespace }: WorkflowIdentity, signal: AbortSignal): Recorder {
    const own: Allowance = { name: 'the workflow has', limit: limits.metricSeriesPerWorkflow, used: 0 };
    const allowances = (): Allowance[] => [own, this.#allowanceOf(namespace), this.#total];
    const rising = new Map<string, RisingGauge[]>();
    const stop = (source: string): void => {
      for (const gauge of rising.get(source) ?? []) this.#stop(gauge);
      rising.delete(source);
    };
    const stopAll = (): void => rising.keys().forEach(stop);

    return {
      startGauges: ({ source, samples }) => {
        signal.addEventListener('abort', stopAll, { once: true });
        const started: RisingGauge[] = [];
        rising.set(source, started);
        return faultsOf(samples, (sample) => started.push(this.#start(sample, allowances())));
      },
      recordMetrics: ({ ended }) =>
        ended.flatMap(({ source, samples }) => {
          stop(source);
          return faultsOf(samples, (sample) => this.#record(sample, allowances()));
        }),
    };
  }

  #start(sample: MetricSample, allowances: readonly Allowance[]): RisingGauge {
    const gauge = { sample, allowances, since: this.#clock.now(), series: this.#record(sample, allowances) };
    this.#rising.add(gauge);
    return gauge;
  }

  /** Its final value may have other labels, such as the status, so this series goes. */
  #stop(gauge: RisingGauge): void {
    this.#rising.delete(gauge);
    this.#remove(gauge.series);
  }

  #record(sample: MetricSample, allowances: readonly Allowance[]): Series {
    const { type, value, isChange, help } = sample;
    const series = this.#existing(sample) ?? this.#create(sample, allowances);
    if (type === 'gauge' && !isChange) series.value = value;
    else addTo(series, value);
    const entry = this.#entries.get(series);
    if (entry) {
      entry.changedAt = this.#clock.now();
      entry.family.definition.help = help;
    }
    return series;
  }

  #existing({ name, type, labels, buckets }: MetricSample): Series | undefined {
    const family = this.#families.get(name);
    if (family && family.definition.type !== type) {
      throw new Error(`it is a ${type}, but a ${family.definition.type} has that name already. Choose another.`);
    }
    const series = family?.find(labels);
    if (series && !isDeepStrictEqual(series.buckets, family?.bucketsFor(buckets))) {
      throw new Error(`its series has the buckets ${series.buckets.join(', ')} already. Use those, or another name.`);
    }
    return series;
  }

  #create({ name, type, help, labels, buckets }: MetricSample, allowances: readonly Allowance[]): Series {
    const size = buckets ? buckets.length + 3 : 1;
    const full = allowances.find(({ used, limit }) => used + size > limit);
    if (full) {
      const remedy = 'Give labels fewer different values, or set metricsConfig.metricsTTL.';
      throw new Error(`${full.name} reached the limit of ${full.limit} series. ${remedy}`);
    }
    const family = this.#families.get(name) ?? this.#metrics.define(name, { type, help, mostSeries: Infinity });
    this.#families.set(name, family);
    const series = family.at(labels, buckets);
    this.#entries.set(series, { family, allowances, size, changedAt: 0 });
    for (const allowance of allowances) allowance.used += size;
    return series;
  }

  #remove(series: Series): void {
    const entry = this.#entries.get(series);
    if (!entry) return;
    const { family, allowances, size } = entry;
    this.#entries.delete(series);
    for (const allowance of allowances) allowance.used -= size;
    family.delete(series);
    if (!family.isEmpty || this.#families.get(family.name) !== family) return;
    this.#families.delete(family.name);
    this.#metrics.remove(family);
  }

  #allowanceOf(namespace: string): Allowance {
    // Nobody may be scraping, and what has expired must still make room.
    if (this.#clock.now() - this.#sweptAt >= sweepEveryMs) this.#sweep();
    const limit = limits.metricSeriesPerNamespace;
    const allowance = this.#namespaces.get(namespace) ?? { name: 'the namespace has', limit, used: 0 };
    this.#namespaces.set(namespace, allowance);
    return allowance;
  }

  /** Drops what has expired or was cleared by a new modifier, and brings the real-time gauges up to date. */
  #sweep(): void {
    const now = (this.#sweptAt = this.#clock.now());
    const oldest = now - this.#ttlMs();
    for (const [series, { family, changedAt }] of this.#entries) {
      if (changedAt < oldest || !family.has(series)) this.#remove(series);
    }
    for (const gauge of this.#rising) {
      const sample = { ...gauge.sample, value: gauge.sample.value + (now - gauge.since) / 1000 };
      faultsOf([sample], () => (gauge.series = this.#record(sample, gauge.allowances)));
    }
    for (const [namespace, { used }] of this.#namespaces) if (used === 0) this.#namespaces.delete(namespace);
  }
}

function faultsOf(samples: readonly MetricSample[], record: (sample: MetricSample) => unknown): MetricFault[] {
  return samples.flatMap((sample) => {
    try {
      record(sample);
      return [];
    } catch (error) {
      return [{ name: sample.name, cause: messageOf(error) }];
    }
  });
}
