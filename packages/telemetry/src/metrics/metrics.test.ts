import { expect, test } from 'vitest';
import { Metrics } from './metrics.ts';
import { prometheusText } from './prometheus.ts';
import { describeRequest } from './requests.ts';

const linesOf = async (metrics) =>
  (await prometheusText(metrics, 'p_')).split('\n').filter((line) => /(^| )p_/.test(line));

test('names are kept as they are, and text is escaped', async () => {
  const metrics = new Metrics();
  const counter = metrics.counter('total_count', 'two\nlines');
  counter.add({ b: 'x"\n\\', constructor: 'y' });
  counter.add({ constructor: 'y', empty: '', b: 'x"\n\\' });
  const histogram = metrics.histogram('h', 'help', [1, 2.5]);
  for (const value of [1, 2, 9]) histogram.add({}, value);
  expect(await linesOf(metrics)).toEqual([
    String.raw`# HELP p_total_count two\nlines`,
    '# TYPE p_total_count counter',
    String.raw`p_total_count{b="x\"\n\\",constructor="y"} 2`,
    '# HELP p_h help',
    '# TYPE p_h histogram',
    'p_h_bucket{le="1"} 1',
    'p_h_bucket{le="2.5"} 2',
    'p_h_bucket{le="+Inf"} 3',
    'p_h_sum 12',
    'p_h_count 3',
  ]);
  expect(await prometheusText(metrics, 'p_')).toMatch(/^process_resident_memory_bytes \d+$/m);
});

test('modifiers disable a metric, merge its series and replace its buckets', async () => {
  const metrics = new Metrics();
  const [off, histogram] = [metrics.counter('off', ''), metrics.histogram('h', '', [1])];
  histogram.add({}, 1);
  metrics.modify({ off: { disabled: true }, g: { disabledAttributes: ['name'] }, h: { histogramBuckets: [5] } });
  metrics.gauge('g', '', (gauge) => ['a', 'b'].forEach((name) => gauge.add({ name, kept: 'k' })));
  off.add();
  histogram.add({}, 3);
  expect((await linesOf(metrics)).filter((line) => line.startsWith('p_'))).toEqual([
    'p_h_bucket{le="5"} 1',
    'p_h_bucket{le="+Inf"} 1',
    'p_h_sum 3',
    'p_h_count 1',
    'p_g{kept="k"} 2',
  ]);
});

test('series beyond the bound are gathered in one', () => {
  const counter = new Metrics().define('c', { type: 'counter', help: '', mostSeries: 2 });
  for (const namespace of 'abcda') counter.add({ namespace });
  expect(counter.series.map(({ labels, value }) => [labels, value])).toEqual([
    [{ namespace: 'a' }, 2],
    [{ namespace: 'b' }, 1],
    [{ otel_metric_overflow: 'true' }, 2],
  ]);
});

test.each([
  ['total_count', 'gauge'],
  ['total', 'histogram'],
  ['latency_sum', 'counter'],
])('%s as a %s would spoil the scrape', (name, type) => {
  const metrics = new Metrics();
  metrics.counter('total_count', '');
  metrics.histogram('latency', '', [1]);
  expect(() => metrics.define(name, { type, help: '' })).toThrow('its name collides');
});

test.each([
  ['GET', '/api/v1/namespaces/ns/pods/p/log', 'pods Get'],
  ['GET', '/api/v1/namespaces', 'namespaces List'],
  ['GET', '/api/v1/namespaces/ns', 'namespaces Get'],
  ['GET', '/apis/argoproj.io/v1alpha1/workflows', 'workflows List'],
  ['PUT', '/apis/argoproj.io/v1alpha1/namespaces/ns/workflows/w', 'workflows Update'],
  ['DELETE', '/api/v1/namespaces/ns/pods', 'pods DeleteCollection'],
  ['GET', '/version', 'Unknown List'],
])('%s %s is %s', (method, path, wanted) => {
  expect(Object.values(describeRequest({ method, path, isWatch: false })).join(' ')).toBe(wanted);
});
