import { limits, type Metric } from '@tiphys/core';
import { evaluateWhen, soleTag, substitute, type Environment } from '@tiphys/expr';
import { metricName, metricNameRule } from '@tiphys/spec';
import { StepError } from '../step-error.ts';

/** One value of a user's metric, with every tag substituted. */
export interface MetricSample {
  name: string;
  help: string;
  labels: Record<string, string>;
  type: 'counter' | 'gauge' | 'histogram';
  value: number;
  /** A gauge adds the value to what it has, instead of replacing it. */
  isChange?: boolean;
  buckets?: number[];
}

const decimal = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const realtimeVariables = ['duration', 'workflow.duration'];

/** Nothing if the metric's `when` does not hold. Throws if the metric cannot be emitted. */
export function sampleOf(metric: Metric, env: Environment): MetricSample | undefined {
  // Text that differs only in lone surrogates would be one series twice once it is UTF-8.
  const fill = (text = ''): string => substitute(text, env).toWellFormed();
  if (!evaluateWhen(fill(metric.when), env.budget)) return undefined;

  const { counter, gauge, histogram } = metric;
  const series = { name: checkedName(fill(metric.name)), help: fill(metric.help), labels: labelsOf(metric, fill) };
  if (JSON.stringify(series).length > limits.metricText) {
    throw new StepError(`its name, help and labels are longer than the limit of ${limits.metricText} characters`);
  }
  if (gauge?.realtime && !realtimeVariables.includes(soleTag(gauge.value ?? '') ?? '')) {
    throw new StepError('the value of a real-time gauge must be {{duration}} or {{workflow.duration}}');
  }

  const value = numberOf(fill((counter ?? gauge ?? histogram)?.value));
  if (histogram) return { ...series, type: 'histogram', value, buckets: bucketsOf(histogram.buckets) };
  if (counter) {
    if (value < 0) throw new StepError(`a counter cannot go down, but its value is ${value}. Use a gauge.`);
    return { ...series, type: 'counter', value };
  }
  const operation = gauge?.realtime ? 'Set' : fill(gauge?.operation) || 'Set';
  if (operation === 'Set') return { ...series, type: 'gauge', value };
  if (operation !== 'Add' && operation !== 'Sub') throw new StepError('its operation must be Set, Add or Sub');
  return { ...series, type: 'gauge', value: operation === 'Add' ? value : -value, isChange: true };
}

function checkedName(name: string): string {
  if (!metricName.test(name)) throw new StepError(`the name ${quoted(name)} ${metricNameRule}`);
  return name;
}

/** One label that Prometheus refuses would cost it the whole scrape. */
function labelsOf({ labels = [], histogram }: Metric, fill: (text?: string) => string): Record<string, string> {
  const filled = new Map<string, string>();
  for (const label of labels) {
    const key = checkedName(fill(label.key));
    if (key.startsWith('__') || (histogram && key === 'le')) {
      throw new StepError(`Prometheus keeps the label ${quoted(key)} for itself. Choose another.`);
    }
    if (filled.has(key)) throw new StepError(`the label ${quoted(key)} is given twice`);
    filled.set(key, fill(label.value));
  }
  return Object.fromEntries(filled);
}

function numberOf(text: string): number {
  const value = decimal.test(text.trim()) ? Number(text) : Number.NaN;
  if (!Number.isFinite(value)) throw new StepError(`its value must be a number, but is ${quoted(text)}`);
  return value;
}

function bucketsOf(written: readonly number[] = []): number[] {
  const buckets = [...new Set(written)].sort((a, b) => a - b);
  if (buckets.length === 0 || buckets.length > limits.metricBuckets) {
    throw new StepError(`a histogram needs 1 to ${limits.metricBuckets} buckets, but has ${buckets.length}`);
  }
  return buckets;
}

function quoted(text: string): string {
  return JSON.stringify(text.slice(0, 80));
}
