import { isDeepStrictEqual } from 'node:util';
import type { MetricModifier } from '@tiphys/core';

export type Labels = Readonly<Record<string, string>>;

export interface MetricDefinition {
  type: 'counter' | 'gauge' | 'histogram';
  help: string;
  /** Upper bounds, in rising order. */
  buckets?: readonly number[];
  /** Further labels are gathered in one series. Labels such as `namespace` have no bound of their own. */
  mostSeries?: number;
}

export interface Series {
  readonly key: string;
  readonly labels: Labels;
  readonly createdAt: number;
  /** For a histogram, the sum of what it has seen. */
  value: number;
  /** A histogram has a count for each bucket, and a last one for what is above them all. */
  readonly buckets: readonly number[];
  readonly counts: number[];
}

const overflow: Labels = { otel_metric_overflow: 'true' };

/**
 * One metric and its series. The libraries' own instruments do not serve here: users' series come and go, one name
 * has several sets of labels, and `modifiers` change while the process runs.
 */
export class Family {
  readonly name: string;
  readonly definition: MetricDefinition;
  #modifier: MetricModifier = {};
  readonly #series = new Map<string, Series>();

  constructor(name: string, definition: MetricDefinition) {
    this.name = name;
    this.definition = definition;
  }

  get series(): Series[] {
    return this.isDisabled ? [] : [...this.#series.values()];
  }

  get isEmpty(): boolean {
    return this.#series.size === 0;
  }

  get isDisabled(): boolean {
    return this.#modifier.disabled === true;
  }

  /** A new modifier starts the metric afresh, since its series no longer have the same shape. */
  modify(modifier: MetricModifier = {}): void {
    if (!isDeepStrictEqual(modifier, this.#modifier)) this.clear();
    this.#modifier = modifier;
  }

  /** Adds to a counter or a gauge, or has a histogram see the value. */
  add(labels: Labels = {}, value = 1): void {
    addTo(this.at(labels), value);
  }

  set(labels: Labels, value: number): void {
    this.at(labels).value = value;
  }

  find(labels: Labels): Series | undefined {
    return this.#series.get(JSON.stringify(this.#kept(labels)));
  }

  /** The series of these labels, which is made if need be. */
  at(labels: Labels, buckets = this.definition.buckets): Series {
    const kept = this.#kept(labels);
    const key = JSON.stringify(kept);
    const known = this.#series.get(key);
    if (known) return known;
    const { mostSeries = 10_000 } = this.definition;
    if (this.#series.size >= mostSeries && labels !== overflow) return this.at(overflow, buckets);

    const bounds = this.bucketsFor(buckets);
    const counts = this.definition.type === 'histogram' ? Array.from({ length: bounds.length + 1 }, () => 0) : [];
    const series = { key, labels: Object.fromEntries(kept), createdAt: Date.now(), value: 0, buckets: bounds, counts };
    this.#series.set(key, series);
    return series;
  }

  bucketsFor(wanted: readonly number[] = []): readonly number[] {
    const configured = this.#modifier.histogramBuckets;
    return configured?.length && wanted.length > 0 ? [...new Set(configured)].sort((a, b) => a - b) : wanted;
  }

  has(series: Series): boolean {
    return this.#series.get(series.key) === series;
  }

  delete(series: Series): void {
    if (this.has(series)) this.#series.delete(series.key);
  }

  clear(): void {
    this.#series.clear();
  }

  /** To Prometheus an empty label is no label, and their order means nothing. */
  #kept(labels: Labels): [string, string][] {
    const { disabledAttributes } = this.#modifier;
    return Object.entries(labels)
      .filter(([key, value]) => value !== '' && !disabledAttributes?.includes(key))
      .sort(([a], [b]) => (a < b ? -1 : 1));
  }
}

export function addTo(series: Series, value: number): void {
  series.value += value;
  if (series.counts.length === 0) return;
  const bucket = series.buckets.findIndex((bound) => value <= bound);
  const index = bucket < 0 ? series.buckets.length : bucket;
  series.counts[index] = (series.counts[index] ?? 0) + 1;
}
