import { expect, test } from 'vitest';
import { readConfig } from './config.ts';

test("reads both of Argo's forms, and lists the keys that it does not act on", () => {
  const want = { config: { parallelism: 5, nodeEvents: { enabled: false } }, ignored: ['unheardOf'] };
  expect(readConfig({ parallelism: '5', nodeEvents: 'enabled: false\r\n', unheardOf: 'x' })).toEqual(want);
  expect(readConfig({ config: 'parallelism: 5\nnodeEvents: {enabled: no}\nunheardOf: x' })).toEqual(want);
});

test.each([
  [{ parallelism: 'many' }, 'parallelism: must be a whole number'],
  [{ artifactRepository: 's3: {buckt: b}' }, 'Did you mean "bucket"?'],
  [{ images: '{' }, 'images: line 1'],
  [{ resourceNodeType: 'Pod' }, 'must be Plugin or ResourceMonitor'],
  [{ podGCDeleteDelayDuration: 'soon' }, 'podGCDeleteDelayDuration: invalid duration'],
])('refuses %o', (data, message) => {
  expect(() => readConfig(data)).toThrow(message);
});

test("names the fields that describe Argo's executor", () => {
  const executor = 'image: quay.io/argoproj/argoexec:v4\nargs: [--loglevel, debug]\nimagePullPolicy: Always';
  expect(readConfig({ executor }).ignored).toEqual(['executor.image', 'executor.args']);
});

test.each([
  [{ parallelism: '-1' }, 'parallelism'],
  [{ retentionPolicy: 'failed: -1' }, 'retentionPolicy.failed'],
  [{ resourceRateLimit: 'limit: -0.5' }, 'resourceRateLimit.limit'],
])('refuses the negative amount in %o', (data, key) => {
  expect(() => readConfig(data)).toThrow(`${key}: must not be negative`);
});

test('names `metricsConfig.options`, which looks like `modifiers`', () => {
  expect(readConfig({ metricsConfig: 'options: {pod_missing: {}}' }).ignored).toEqual(['metricsConfig.options']);
});
