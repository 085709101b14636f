import { expect, test } from 'vitest';
import { readConfig } from './config.ts';
import { metricsTtlMs } from './metrics-config.ts';

test.each([
  ['{}', Infinity],
  ['metricsTTL: 0', Infinity],
  ['metricsTTL: 10m', 600_000],
  ['metricsTTL: 2d', 172_800_000],
])('%s keeps a series for %d ms', (metricsConfig, ms) => {
  expect(metricsTtlMs(readConfig({ metricsConfig }).config.metricsConfig)).toBe(ms);
});

test.each([
  ['port: 70000', 'metricsConfig.port: must be a port number'],
  ['path: metrics', 'metricsConfig.path: must begin with "/"'],
  ['temporality: delta', 'must be Cumulative or Delta'],
  ['metricsTTL: soon', 'metricsConfig.metricsTTL: invalid duration'],
])('%s is refused', (metricsConfig, message) => {
  expect(() => readConfig({ metricsConfig })).toThrow(message);
});
