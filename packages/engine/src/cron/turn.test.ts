import { annotations, formatTime } from '@tiphys/core';
import { expect, test } from 'vitest';
import { decideCron } from './decide.ts';
import { cronMetadata } from './metadata.ts';
import { withScheduled } from './status.ts';

const hour = 3_600_000;
const origin = Date.parse('2030-01-01T00:00:00Z');
const time = (hours) => formatTime(origin + hours * hour);
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** An hourly schedule, first seen at `now`. It decides until nothing changes. Its workflows end at once unless `lasts`. */
function settle({ spec = {}, backfill, now = 5.5, lasts = false }) {
  const workflowSpec = { entrypoint: 'main', templates: [{ name: 'main', suspend: {} }] };
  const metadata = {
    name: 'job',
    uid: 'uid',
    generation: 1,
    creationTimestamp: time(0),
    annotations: backfill && { [annotations.backfill]: backfill },
  };
  let stored: any = { metadata, spec: { schedules: ['0 * * * *'], workflowSpec, ...spec } };
  const seen = { started: [], terminated: 0, missed: 0, events: [], children: [] };
  for (let last; last !== JSON.stringify(stored);) {
    last = JSON.stringify(stored);
    const at = origin + now * hour;
    const decision = decideCron({ stored, children: seen.children, leadingSince: at, now: at });
    const { create, terminate, missed, events, progress } = decision;
    const status = create ? withScheduled(stored, decision.status, create) : decision.status;
    if (create) seen.started.push((Date.parse(create.metadata.annotations[annotations.scheduledTime]) - origin) / hour);
    seen.children = [
      ...seen.children.filter((child) => !terminate.includes(child)),
      ...(create && lasts ? [create] : []),
    ];
    seen.terminated += terminate.length;
    seen.missed += missed;
    seen.events.push(...events.map(({ reason }) => reason));
    stored = {
      ...stored,
      metadata: { ...metadata, ...cronMetadata(stored, status, progress, decision.backfill) },
      status,
    };
  }
  return { ...seen, left: stored.metadata.annotations[annotations.backfill], last: stored.status.lastScheduledTime };
}

test.for([
  { name: 'starts every missed slot', want: { started: range(1, 5), missed: 0 } },
  { name: 'starts the latest of too many', now: 130.5, want: { started: range(31, 130), missed: 30 } },
  { name: 'keeps to a deadline', spec: { startingDeadlineSeconds: 7200 }, want: { started: [4, 5], missed: 3 } },
  { name: 'waits under Forbid', spec: { concurrencyPolicy: 'Forbid' }, lasts: true, want: { started: [1], missed: 0 } },
  {
    name: 'replaces under Replace',
    spec: { concurrencyPolicy: 'Replace' },
    lasts: true,
    want: { started: range(1, 5), terminated: 4 },
  },
  {
    name: 'asks `when` for each',
    spec: { when: '{{=cronworkflow.lastScheduledTime == nil}}' },
    want: { started: [1], missed: 0 },
  },
  { name: 'starts nothing while suspended', spec: { suspend: true }, want: { started: [], missed: 0 } },
])('catchup $name', ({ spec, want, ...given }) => {
  expect(settle({ ...given, spec: { catchup: true, ...spec } })).toMatchObject(want);
});

const period = (from, to) => `${time(from)}/${time(to)}`;

test.for([
  {
    name: 'starts its slots in order',
    backfill: `${period(2, 3)}, ${period(-1, 2)}`,
    want: { started: range(-1, 3), left: undefined, last: time(3) },
  },
  { name: 'starts no slot to come', backfill: period(5, 9), want: { started: [5], left: undefined } },
  {
    name: 'leaves out what has started',
    spec: { startingDeadlineSeconds: 3600 },
    backfill: period(4, 5),
    want: { started: [5, 4], last: time(5) },
  },
  {
    name: 'runs while the schedule is suspended',
    spec: { suspend: true },
    backfill: period(1, 2),
    want: { started: [1, 2] },
  },
  {
    name: 'ends no run under Replace',
    spec: { concurrencyPolicy: 'Replace' },
    lasts: true,
    backfill: period(1, 2),
    want: { started: [1], terminated: 0, left: period(1, 2) },
  },
  { name: 'has 20 runs at most', lasts: true, backfill: period(-99, 0), want: { started: range(-99, -80) } },
  {
    name: 'refuses a time with no zone',
    now: 0.5,
    backfill: '2030-01-01T00:00:00/2030-01-02',
    want: { started: [], left: undefined, events: ['BackfillRefused'] },
  },
])('a backfill $name', ({ want, ...given }) => {
  expect(settle(given)).toMatchObject(want);
});
