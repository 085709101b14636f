import { silentLogger } from '@tiphys/kube';
import { afterEach, expect, test, vi } from 'vitest';
import { Metrics } from '../metrics/metrics.ts';
import { otlpReceiver } from '../testing/otlp-receiver.ts';
import { startOtlp } from './index.ts';
import { Converter } from './metrics.ts';
import { otlpProtocol } from './settings.ts';

vi.setConfig({ testTimeout: 60_000 });
afterEach(() => vi.unstubAllEnvs());

const at = 'http://127.0.0.1:1';

test.each([
  [{}, undefined],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: ' ', OTEL_TRACES_EXPORTER: 'otlp' }, undefined],
  [{ OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: at }, undefined],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: at, OTEL_SDK_DISABLED: 'TRUE' }, undefined],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: at, OTEL_TRACES_EXPORTER: 'none' }, undefined],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: at }, 'grpc'],
  [{ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: at, OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/protobuf' }, 'http/protobuf'],
])('with %j, traces go by %s', (env, protocol) => {
  expect(otlpProtocol('TRACES', env)).toBe(protocol);
});

test.each([
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: at, OTEL_EXPORTER_OTLP_PROTOCOL: 'udp' }, 'must be grpc or http/protobuf'],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: '127.0.0.1:4317' }, 'begins with http:// or https://'],
])('%j is refused', (env, message) => {
  expect(() => otlpProtocol('TRACES', env)).toThrow(message);
});

function start(env, metrics = new Metrics()) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return startOtlp({ service: { name: 'ours', version: '1' }, logger: silentLogger, metrics, isDelta: () => false });
}

test.each(['grpc', 'http/protobuf'])('spans and metrics arrive over %s', async (protocol) => {
  using receiver = await otlpReceiver(protocol);
  const metrics = new Metrics();
  metrics.counter('runs', 'help').add({ phase: 'Failed' }, 2);
  const otlp = await start({ ...receiver.env, OTEL_RESOURCE_ATTRIBUTES: 'team=a' }, metrics);
  const ids = { traceId: 'a'.repeat(32), spanId: 'b'.repeat(16), parentId: 'c'.repeat(16) };
  const span = { name: 'node', ...ids, start: 1.8e12, end: 1.8e12 + 5, attributes: { node_id: 'n' }, error: 'no' };
  otlp.spans.send(span);
  await otlp.stop();

  await vi.waitFor(() => expect([receiver.spans.length, receiver.points.length]).toEqual([1, 1]), 50_000);
  expect(receiver.spans).toMatchObject([{ ...span, resource: { 'service.name': 'ours', team: 'a' } }]);
  expect(receiver.points).toEqual([{ name: 'runs', labels: { phase: 'Failed' }, value: 2 }]);
});

test.each([
  ['parentbased_always_on', [true, true]],
  ['always_off', [false, false]],
  ['parentbased_traceidratio', [true, false]],
])('the sampler %s decides by the ID alone', async (sampler, wanted) => {
  using receiver = await otlpReceiver('http/protobuf');
  const otlp = await start({ ...receiver.env, OTEL_TRACES_SAMPLER: sampler, OTEL_TRACES_SAMPLER_ARG: '0.5' });
  const ids = ['00000001', 'f0000000'].map((end) => end.padStart(32, '0'));
  expect(ids.map(otlp.spans.isSampled)).toEqual(wanted);
  await otlp.stop();
});

test('deltas are what has come since the last push, and gauges stay whole', () => {
  const metrics = new Metrics();
  const families = [
    metrics.counter('c', ''),
    metrics.define('g', { type: 'gauge', help: '' }),
    metrics.histogram('h', '', [2]),
  ];
  const converter = new Converter();
  const push = (value) => {
    for (const family of families) family.add({}, value);
    return families.map((family) => converter.convert(family, true).dataPoints[0].value);
  };
  push(1);
  expect(push(3)).toEqual([3, 4, { sum: 3, count: 1, buckets: { boundaries: [2], counts: [0, 1] } }]);
});
