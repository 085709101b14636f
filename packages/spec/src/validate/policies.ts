import type { Memoize, Metric, RetryStrategy, Synchronization } from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import { metricName, metricNameRule as rule } from './metric-name.ts';
import type { Place } from './place.ts';
import { checkChoice, checkDuration, checkInteger, each, fieldsSet } from './rules.ts';
import { checkExpressionField } from './tags.ts';

const RETRY_POLICIES = ['Always', 'OnFailure', 'OnError', 'OnTransientError'];
const METRIC_TYPES = ['counter', 'gauge', 'histogram'] as const;

interface Policies {
  parallelism?: number;
  retryStrategy?: RetryStrategy;
  synchronization?: Synchronization;
  memoize?: Memoize;
  metrics?: { prometheus?: Metric[] };
}

/** Checks the policies that a workflow and a template both can have. */
export function checkPolicies(
  { parallelism, retryStrategy, synchronization, memoize, metrics }: Policies,
  place: Place,
): void {
  checkInteger(parallelism, 0, place.at('parallelism'));
  if (retryStrategy) checkRetryStrategy(retryStrategy, place.at('retryStrategy').optional());
  if (synchronization) checkSynchronization(synchronization, place.at('synchronization'));
  if (memoize) checkMemoize(memoize, place.at('memoize'));
  for (const [metric, at] of each(metrics?.prometheus, place.at('metrics', 'prometheus'))) checkMetric(metric, at);
}

function checkRetryStrategy({ limit, retryPolicy, expression, backoff }: RetryStrategy, place: Place): void {
  checkInteger(limit, -Infinity, place.at('limit'));
  checkChoice(retryPolicy, RETRY_POLICIES, 'RetryPolicy', place.at('retryPolicy'));
  checkExpressionField(expression, place.at('expression'));
  checkInteger(backoff?.factor, 0, place.at('backoff', 'factor'));
  for (const field of ['duration', 'maxDuration', 'cap'] as const)
    checkDuration(backoff?.[field], place.at('backoff', field));
}

function checkSynchronization({ mutexes, semaphores }: Synchronization, place: Place): void {
  for (const [{ name }, at] of each(mutexes, place.at('mutexes'))) {
    if (!name) at.error('a mutex needs a name');
  }
  for (const [{ configMapKeyRef, database }, at] of each(semaphores, place.at('semaphores'))) {
    if (!configMapKeyRef === !database) at.error('a semaphore needs exactly one of configMapKeyRef and database');
    if (configMapKeyRef && !(configMapKeyRef.name && configMapKeyRef.key)) {
      at.at('configMapKeyRef').error("needs the ConfigMap's name and a key");
    }
  }
}

function checkMemoize({ key, maxAge, cache }: Memoize, place: Place): void {
  if (!key) place.at('key').error('may not be empty');
  if (!cache.configMap.name) place.at('cache', 'configMap', 'name').error('is required');
  checkDuration(maxAge, place.at('maxAge').optional());
}

function checkMetric(metric: Metric, place: Place): void {
  const isName = (name: string): boolean => hasTags(name) || metricName.test(name);
  if (!isName(metric.name)) place.at('name').error(`metric name '${metric.name}' is invalid: it ${rule}`);
  if (!metric.help) place.error(`metric '${metric.name}' must contain a help string under 'help: ' field`);
  for (const [{ key }, at] of each(metric.labels, place.at('labels'))) {
    if (!isName(key)) at.at('key').error(`metric label '${key}' is invalid: it ${rule}`);
  }
  const [type, second] = fieldsSet(metric, METRIC_TYPES);
  if (!type || second) place.error(`needs exactly one of ${METRIC_TYPES.join(', ')}`);
  else if (!metric[type]?.value) place.at(type).error(`missing ${type}.value`);
  if (metric.histogram && !metric.histogram.buckets?.length) place.at('histogram').error('missing histogram.buckets');
  checkChoice(metric.gauge?.operation, ['Set', 'Add', 'Sub'], 'operation', place.at('gauge', 'operation'));
  if (metric.gauge?.realtime && metric.gauge.value?.includes('resourcesDuration.')) {
    place.at('gauge', 'value').error("'resourcesDuration.*' metrics cannot be used in real-time");
  }
}
