import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decideCron, withScheduled } from './decide.ts';
import { parseSchedule, ScheduleError } from './schedule.ts';
import { Slots } from './slots.ts';

const at = (text) => Date.parse(`${text}Z`);
const losAngeles = 'America/Los_Angeles';

describe('a schedule', () => {
  test.each([
    {
      text: '5/20 * * * *',
      from: '2030-01-01T00:05',
      want: ['2030-01-01T00:25', '2030-01-01T00:45', '2030-01-01T01:05'],
    },
    { text: '0 9 * * MON-tue', from: '2030-01-01T09:00', want: ['2030-01-07T09:00', '2030-01-08T09:00'] },
    { text: '0 0 13 * fri', from: '2030-01-10T00:00', want: ['2030-01-11T00:00', '2030-01-13T00:00'] },
    { text: '0 0 29 feb ?', from: '2096-03-01T00:00', want: ['2104-02-29T00:00'] },
    { text: '@weekly', from: '2030-01-01T00:00', want: ['2030-01-06T00:00'] },
    { text: '@every 90m', from: '1970-01-01T00:10', want: ['1970-01-01T01:30', '1970-01-01T03:00'] },
    { text: 'CRON_TZ=Asia/Kathmandu 0 0 * * *', from: '2030-01-01T00:00', want: ['2030-01-01T18:15'] },
    // Argo's documented cases: a skipped time does not run, and a repeated one runs twice.
    { text: '0 2 * * *', zone: losAngeles, from: '2020-03-08T00:00', want: ['2020-03-09T09:00', '2020-03-10T09:00'] },
    {
      text: '59 1 * * *',
      zone: losAngeles,
      from: '2020-11-01T00:00',
      want: ['2020-11-01T08:59', '2020-11-01T09:59', '2020-11-02T09:59'],
    },
    { text: '0 2 * * *', zone: losAngeles, from: '2020-11-01T00:00', want: ['2020-11-01T10:00', '2020-11-02T10:00'] },
    { text: '0 0 9 3 *', zone: losAngeles, from: '2020-03-01T00:00', want: ['2020-03-09T07:00'] },
  ])('$text in $zone from $from', ({ text, zone, from, want }) => {
    const slots = new Slots([parseSchedule(text, zone)], 0);
    let time = at(from);
    expect(want.map(() => new Date((time = slots.next(time))).toISOString().slice(0, 16))).toEqual(want);
  });

  test('that names no real day has no slot', () => {
    expect(new Slots([parseSchedule('0 0 30 2 *')], 0).next(0)).toBeUndefined();
  });

  test('is read or refused, whatever the text', async () => {
    const piece = fc.constantFrom(
      '*',
      '?',
      '/',
      '-',
      ',',
      ' ',
      ' * ',
      '0',
      '7',
      '59',
      '99999999999',
      'jan',
      '@every',
      '1h',
      'TZ=',
      'UTC',
    );
    const outcome = (text) => {
      try {
        return typeof parseSchedule(text);
      } catch (error) {
        return error instanceof ScheduleError ? 'refused' : error;
      }
    };
    const isHandled = (pieces) => {
      expect(['object', 'refused']).toContain(outcome(pieces.join('')));
    };
    await fc.assert(fc.property(fc.array(piece, { maxLength: 12 }), isHandled), { seed: 1, numRuns: 2000 });
  });
});

describe('a CronWorkflow', () => {
  const workflowSpec = { entrypoint: 'main', templates: [{ name: 'main', suspend: {} }] };
  const clock = (time) => at(`2030-01-01T${time}`);
  const cronOf = (spec, status) => ({
    metadata: { name: 'job', namespace: 'ns', uid: 'uid', creationTimestamp: '2030-01-01T00:00:00Z' },
    spec: { schedules: ['0 * * * *'], workflowSpec, ...spec },
    status,
  });
  const child = (time, phase) => ({
    metadata: { name: `job-${clock(time) / 1000}`, namespace: 'ns', uid: time },
    spec: {},
    status: { phase, finishedAt: `2030-01-01T${time}:30Z` },
  });
  const decide = ({ spec, status, children = [], seen = '04:59', now = '05:00' }) =>
    decideCron({ stored: cronOf(spec, status), children, seenUntil: clock(seen), now: clock(now) });

  test.each([
    { name: 'starts its slot', starts: '05:00' },
    { name: 'starts one workflow for two schedules', spec: { schedules: ['0 5 * * *', '@hourly'] }, starts: '05:00' },
    { name: 'starts nothing between slots', seen: '05:00', now: '05:30' },
    { name: 'does not start a recorded slot again', status: { lastScheduledTime: '2030-01-01T05:00:00Z' } },
    { name: 'nor one whose workflow was created just before a crash', children: [child('05:00', 'Succeeded')] },
    { name: 'skips a slot that it was down for', seen: '05:10', now: '05:10' },
    {
      name: 'starts the latest missed slot within the deadline',
      spec: { startingDeadlineSeconds: 9000 },
      seen: '05:10',
      now: '05:10',
      starts: '05:00',
    },
    { name: 'starts nothing while suspended', spec: { suspend: true } },
    { name: 'overlaps by default', children: [child('04:00', 'Running')], starts: '05:00' },
    { name: 'forbids an overlap', spec: { concurrencyPolicy: 'Forbid' }, children: [child('04:00', 'Running')] },
    {
      name: 'replaces',
      spec: { concurrencyPolicy: 'Replace' },
      children: [child('04:00', 'Running')],
      starts: '05:00',
      terminates: ['04:00'],
    },
    {
      name: 'stops by its strategy',
      spec: { stopStrategy: { expression: 'cronworkflow.failed >= 1' } },
      children: [child('04:00', 'Error')],
    },
    {
      name: 'runs first under a when',
      spec: { when: '{{= cronworkflow.lastScheduledTime == nil }}' },
      starts: '05:00',
    },
    {
      name: 'is held back by a when',
      spec: {
        when: '{{= cronworkflow.lastScheduledTime == nil || (now() - cronworkflow.lastScheduledTime).Seconds() > 7200 }}',
      },
      status: { lastScheduledTime: '2030-01-01T04:00:00Z' },
    },
  ])('$name', ({ starts, terminates = [], ...facts }) => {
    const { create, terminate, status } = decide(facts);
    expect(create?.metadata.name).toBe(starts && child(starts).metadata.name);
    expect(terminate.map(({ metadata }) => metadata.uid)).toEqual(terminates);
    expect(status.conditions).toEqual([]);
  });

  test('counts each workflow once, and keeps a history', () => {
    const children = ['01:00', '02:00', '03:00'].map((time) => child(time, 'Failed'));
    const first = decide({ children, now: '04:59' });
    expect(first.status).toMatchObject({ failed: 3, succeeded: 0, active: [], phase: 'Active' });
    expect(first.remove.map(({ metadata }) => metadata.uid)).toEqual(['02:00', '01:00']);
    expect(first.wakeAt).toBe(clock('05:00'));

    const status = withScheduled(cronOf({}), first.status, child('05:00'));
    const later = decide({ status, children: [...children, child('05:00', 'Succeeded')] });
    expect(later.status).toMatchObject({
      failed: 3,
      succeeded: 1,
      active: [],
      lastScheduledTime: '2030-01-01T05:00:00Z',
    });
  });

  test.each([
    [{ schedules: ['61 * * * *'] }, 'SpecError', '"61" is not a valid minute'],
    [{ schedules: 'hourly' }, 'SpecError', 'spec.schedules: must be a list'],
    [{ timezone: 'Mars/Olympus' }, 'SpecError', 'unknown time zone'],
    [{ workflowSpec: { ...workflowSpec, entrypoint: 'mian' } }, 'SpecError', 'Did you mean "main"'],
    [{ when: '{{cronworkflow.name}} - 1' }, 'SubmissionError', 'when: '],
  ])('with %j reports a %s', (spec, type, message) => {
    const { create, status } = decide({ spec });
    expect(create).toBeUndefined();
    expect(status.conditions).toEqual([{ type, status: 'True', message: expect.stringContaining(message) }]);
  });
});

test.each([
  ['CRON_TZ=America/New_York 0 0 29 2 *', '2029-01-01T00:00:00Z', '2032-02-29T05:00:00Z'],
  ['CRON_TZ=Pacific/Apia 0 0 31 12 *', '2011-06-01T00:00:00Z', '2011-12-30T10:00:00Z'],
  ['CRON_TZ=Europe/Berlin 0 0 1 4 *', '2030-01-01T00:00:00Z', '2030-03-31T22:00:00Z'],
])('skipping the idle days of %s misses no slot', (schedule, after, want) => {
  expect(new Slots([parseSchedule(schedule)], 0).next(Date.parse(after))).toBe(Date.parse(want));
});
