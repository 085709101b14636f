import { own, type MetricsConfig } from '@tiphys/core';
import { Family, type MetricDefinition } from './family.ts';

const histogramSuffixes = ['_bucket', '_sum', '_count'];

/** The metrics of one process, whichever way they leave it. */
export class Metrics {
  readonly #families = new Map<string, Family>();
  readonly #collectors = new Set<() => void>();
  #modifiers: MetricsConfig['modifiers'];

  counter(name: string, help: string): Family {
    return this.define(name, { type: 'counter', help });
  }

  histogram(name: string, help: string, buckets: readonly number[]): Family {
    return this.define(name, { type: 'histogram', help, buckets });
  }

  /** A gauge that `read` fills afresh for each collection. */
  gauge(name: string, help: string, read: (gauge: Family) => void): void {
    const gauge = this.define(name, { type: 'gauge', help });
    this.beforeCollecting(() => {
      gauge.clear();
      read(gauge);
    });
  }

  /** Throws if a line of the new metric could be taken for a line of another. */
  define(name: string, definition: MetricDefinition): Family {
    const rival = this.#rivalOf(name, definition);
    if (rival) throw new Error(`its name collides with the ${rival.definition.type} '${rival.name}'. Choose another.`);
    const family = new Family(name, definition);
    family.modify(own(this.#modifiers, name));
    this.#families.set(name, family);
    return family;
  }

  remove({ name }: Family): void {
    this.#families.delete(name);
  }

  modify(modifiers: MetricsConfig['modifiers']): void {
    this.#modifiers = modifiers;
    for (const family of this.#families.values()) family.modify(own(modifiers, family.name));
  }

  beforeCollecting(prepare: () => void): void {
    this.#collectors.add(prepare);
  }

  /** The metrics that have something to show. */
  collect(): Family[] {
    for (const prepare of this.#collectors) prepare();
    return [...this.#families.values()].filter((family) => !family.isEmpty && !family.isDisabled);
  }

  #rivalOf(name: string, { type }: MetricDefinition): Family | undefined {
    const find = (other: string): Family[] => [this.#families.get(other) ?? []].flat();
    const parts = type === 'histogram' ? histogramSuffixes.flatMap((suffix) => find(name + suffix)) : [];
    const wholes = histogramSuffixes
      .filter((suffix) => name.endsWith(suffix))
      .flatMap((suffix) => find(name.slice(0, -suffix.length)))
      .filter(({ definition }) => definition.type === 'histogram');
    return [...find(name), ...parts, ...wholes][0];
  }
}
