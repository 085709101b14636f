import { limits } from '@tiphys/core';
import { manualClock } from '@tiphys/kube/testing';
import { Metrics } from '@tiphys/telemetry';
import { expect, test } from 'vitest';
import { UserMetrics } from './user-metrics.ts';

const sample = (fields) => ({ name: 'm', help: 'h', labels: {}, type: 'gauge', value: 1, ...fields });

function setUp(ttlMs = Infinity) {
  const [metrics, clock] = [new Metrics(), manualClock()];
  metrics.counter('total_count', '');
  const users = new UserMetrics(metrics, clock, () => ttlMs);
  return {
    metrics,
    clock,
    shown: () => metrics.collect().flatMap(({ series }) => series.map(({ labels, value }) => ({ ...labels, value }))),
    workflow: (namespace = 'ns') => {
      const dropped = new AbortController();
      const recorder = users.forWorkflow({ namespace }, dropped.signal);
      return {
        start: (...each) => recorder.startGauges({ source: 'node', samples: each.map(sample) }),
        end: (...each) => recorder.recordMetrics({ ended: [{ source: 'node', samples: each.map(sample) }] }),
        drop: () => dropped.abort(),
      };
    },
  };
}

test.each([
  ['a counter adds', [{ type: 'counter' }, { type: 'counter', value: 2 }], [{ value: 3 }]],
  ['a gauge is set', [{ value: 5 }, { value: 2 }], [{ value: 2 }]],
  ['a gauge is changed', [{ value: 5 }, { value: -2, isChange: true }], [{ value: 3 }]],
  ['the help may be edited', [{ value: 5 }, { help: 'other' }], [{ value: 1 }]],
  [
    'labels may differ',
    [{ labels: { a: 'x' } }, { labels: { b: 'y' } }],
    [
      { a: 'x', value: 1 },
      { b: 'y', value: 1 },
    ],
  ],
])('across workflows, %s', (_, samples, wanted) => {
  const { workflow, shown } = setUp();
  expect(samples.flatMap((each) => workflow().end(each))).toEqual([]);
  expect(shown()).toEqual(wanted);
});

test.each([
  [{ type: 'counter' }, 'it is a counter, but a histogram has that name already'],
  [{ type: 'histogram', buckets: [2] }, 'its series has the buckets 1 already'],
  [{ name: 'm_sum' }, "collides with the histogram 'm'"],
  [{ name: 'total_count', type: 'counter' }, "collides with the counter 'total_count'"],
])('%j is refused, and what was there stays', (bad, cause) => {
  const { workflow, shown } = setUp();
  workflow().end({ type: 'histogram', buckets: [1] });
  expect(workflow().end(bad, { name: 'good', value: 7 })).toMatchObject([{ cause: expect.stringContaining(cause) }]);
  expect(shown()).toEqual([{ value: 1 }, { value: 7 }]);
});

test('a workflow, a namespace and the controller each have so much room, which expiry frees', async () => {
  const { workflow, clock } = setUp(60_000);
  let made = 0;
  const fill = (namespace, count = limits.metricSeriesPerWorkflow) =>
    workflow(namespace).end(...Array.from({ length: count }, () => ({ labels: { n: String(made++) } })))[0]?.cause;

  expect(fill('a', 2001)).toContain('the workflow has reached the limit of 2000 series');
  expect([fill('a'), fill('a'), fill('a'), fill('a')].join('')).toBe('');
  expect(fill('a', 1)).toContain('the namespace has reached the limit of 10000 series');
  expect(workflow('a').end({ labels: { n: '0' } })).toEqual([]);
  expect(Array.from({ length: 20 }, (_, index) => fill(`ns-${index}`)).join('')).toBe('');
  expect(fill('b', 1)).toContain('all workflows together have reached the limit of 50000 series');
  await clock.advance(60_001);
  expect(fill('a')).toBeUndefined();
}, 60_000);

test('a series expires after its last change, and its name is then free', async () => {
  const { workflow, clock, shown } = setUp(1000);
  workflow().end({});
  await clock.advance(900);
  workflow().end({ value: 2 });
  await clock.advance(900);
  expect(shown()).toEqual([{ value: 2 }]);
  await clock.advance(200);
  expect([shown(), workflow().end({ type: 'counter' })]).toEqual([[], []]);
});

test('a real-time gauge rises, outlives the TTL, and gives way to its final value', async () => {
  const { workflow, clock, shown } = setUp(1000);
  const running = workflow();
  running.start({ value: 2, labels: { status: 'Running' } });
  await clock.advance(3000);
  expect(shown()).toEqual([{ status: 'Running', value: 5 }]);
  running.end({ value: 6, labels: { status: 'Failed' } });
  await clock.advance(500);
  expect(shown()).toEqual([{ status: 'Failed', value: 6 }]);
});

test('a real-time gauge goes with its workflow, unless another shows the same series', () => {
  const { workflow, shown } = setUp();
  const [first, second] = [workflow(), workflow()];
  first.start({ value: 9 });
  second.start({ value: 0 });
  second.drop();
  expect(shown()).toEqual([{ value: 9 }]);
  first.drop();
  expect(shown()).toEqual([]);
});

test('a new modifier applies to what comes after it', () => {
  const { metrics, workflow, shown } = setUp();
  workflow().end({ labels: { a: 'x' } });
  metrics.modify({ m: { disabledAttributes: ['a'] } });
  workflow().end({ labels: { a: 'y' }, value: 2 });
  expect(shown()).toEqual([{ value: 2 }]);
});
