import * as fc from 'fast-check';
import { parseSchedule, ScheduleError } from '@tiphys/spec';
import { describe, expect, test } from 'vitest';
import { decideCron } from './decide.ts';
import { Slots } from './slots.ts';
import { progressAnnotation } from './started.ts';
import { withScheduled } from './status.ts';

const at = (text) => Date.parse(`${text}Z`);
const losAngeles = 'America/Los_Angeles';
const lordHowe = 'Australia/Lord_Howe';
const havana = 'America/Havana';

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
    // A time that is skipped runs as the clocks jump, and one that is repeated runs the first time.
    { text: '0 2 * * *', zone: losAngeles, from: '2020-03-08T00:00', want: ['2020-03-08T10:00', '2020-03-09T09:00'] },
    {
      text: '*/20 2,3 * * *',
      zone: losAngeles,
      from: '2020-03-08T00:00',
      want: ['2020-03-08T10:00', '2020-03-08T10:20'],
    },
    { text: '59 1 * * *', zone: losAngeles, from: '2020-11-01T00:00', want: ['2020-11-01T08:59', '2020-11-02T09:59'] },
    { text: '59 1 * * *', zone: losAngeles, from: '2020-11-01T09:30', want: ['2020-11-02T09:59'] },
    // Every hour is every real hour.
    { text: '30 * * * *', zone: losAngeles, from: '2020-11-01T08:00', want: ['2020-11-01T08:30', '2020-11-01T09:30'] },
    {
      text: '30 0-23 * * *',
      zone: losAngeles,
      from: '2020-03-08T09:00',
      want: ['2020-03-08T09:30', '2020-03-08T10:30'],
    },
    // Half an hour: 2:00 becomes 2:30 in October, and 1:30 in April.
    { text: '15 2 * * *', zone: lordHowe, from: '2023-09-30T00:00', want: ['2023-09-30T15:30', '2023-10-01T15:15'] },
    { text: '45 1 * * *', zone: lordHowe, from: '2023-04-01T00:00', want: ['2023-04-01T14:45', '2023-04-02T15:15'] },
    // Midnight: it is skipped in March, and comes twice in November.
    { text: '@daily', zone: havana, from: '2023-03-11T12:00', want: ['2023-03-12T05:00', '2023-03-13T04:00'] },
    { text: '@weekly', zone: havana, from: '2023-11-01T00:00', want: ['2023-11-05T04:00', '2023-11-12T05:00'] },
    { text: '0 2 * * *', zone: losAngeles, from: '2020-11-01T00:00', want: ['2020-11-01T10:00', '2020-11-02T10:00'] },
    { text: '0 0 9 3 *', zone: losAngeles, from: '2020-03-01T00:00', want: ['2020-03-09T07:00'] },
  ])('$text in $zone from $from', ({ text, zone, from, want }) => {
    const slots = new Slots([parseSchedule(text, zone)], 0);
    let time = at(from);
    expect(want.map(() => new Date((time = slots.next(time))).toISOString().slice(0, 16))).toEqual(want);
  });

  test.each([losAngeles, lordHowe, havana, 'America/Santiago', 'America/Nuuk', 'Antarctica/Troll', 'Pacific/Chatham'])(
    'has each daily time once a day for a year in %s, searched forwards or backwards',
    (zone) => {
      for (const time of ['0 0', '30 0', '45 1', '15 2', '0 3', '30 23']) {
        const slots = new Slots([parseSchedule(`${time} * * *`, zone)], 0);
        const found = [slots.next(at('2024-01-10T00:00'))];
        while (found.length <= 366) found.push(slots.next(found.at(-1)));
        expect((found.at(-1) - found[0]) / 86_400_000).toBe(366);
        const changes = found.filter((slot, index) => index > 0 && slot - found[index - 1] !== 86_400_000);
        expect(changes.length).toBeGreaterThanOrEqual(2);
        for (const slot of changes) {
          expect(slots.latest(0, slot + 3 * 3_600_000)).toBe(slot);
          expect(slots.latest(0, slot - 1)).toBe(found[found.indexOf(slot) - 1]);
        }
      }
    },
  );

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
    metadata: { name: 'job', namespace: 'ns', uid: 'uid', generation: 1, creationTimestamp: '2030-01-01T00:00:00Z' },
    spec: { schedules: ['0 * * * *'], workflowSpec, ...spec },
    status,
  });
  const child = (time, phase) => ({
    metadata: { name: `job-${clock(time) / 1000}`, namespace: 'ns', uid: time },
    spec: {},
    status: { phase, finishedAt: `2030-01-01T${time}:30Z` },
  });
  const withMetadata = (object, metadata) => ({ ...object, metadata: { ...object.metadata, ...metadata } });
  const decide = ({ spec, status, children = [], seen = '04:59', now = '05:00' }) => {
    const { progress } = decideCron({ stored: cronOf(spec), children: [], leadingSince: 0, now: clock('04:00') });
    const facts = { stored: cronOf(spec, status), children, remembered: progress };
    return decideCron({ ...facts, leadingSince: clock(seen), now: clock(now) });
  };

  test.each([
    { name: 'starts its slot', starts: '05:00' },
    { name: 'starts one workflow for two schedules', spec: { schedules: ['0 5 * * *', '@hourly'] }, starts: '05:00' },
    { name: 'starts nothing between slots', status: { lastScheduledTime: '2030-01-01T05:00:00Z' }, now: '05:30' },
    { name: 'does not start a recorded slot again', status: { lastScheduledTime: '2030-01-01T05:00:00Z' } },
    { name: 'nor one whose workflow was created just before a crash', children: [child('05:00', 'Succeeded')] },
    {
      name: 'is not held up by a workflow whose name looks like a later slot',
      children: [child('23:00', 'Succeeded')],
      starts: '05:00',
    },
    {
      name: 'is not forbidden by a workflow that is being deleted',
      spec: { concurrencyPolicy: 'Forbid' },
      children: [withMetadata(child('04:00', 'Running'), { deletionTimestamp: '2030-01-01T04:30:00Z' })],
      starts: '05:00',
    },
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
    { name: 'a resubmitted copy', label: 'resubmitted-from-workflow', at: 2, removed: ['01:00'] },
    { name: 'a run that is to be retried', label: 'retry', at: 0, removed: ['02:00'] },
  ])('keeps $name beyond its history', ({ label, at: index, removed }) => {
    const runs = ['01:00', '02:00', '03:00'].map((time) => child(time, 'Failed'));
    const labels = { [`workflows.argoproj.io/${label}`]: 'true' };
    const { remove } = decide({ children: runs.with(index, withMetadata(runs[index], { labels })) });
    expect(remove.map(({ metadata }) => metadata.uid)).toEqual(removed);
  });

  /** An hourly CronWorkflow from midnight on, with the API server's notes of who wrote what, and a controller. */
  class Timeline {
    cron;
    children = [];
    started = [];
    missed = 0;
    events = [];
    refusal;
    #controller = { leadingSince: clock('00:00'), remembered: undefined };

    constructor(spec) {
      this.cron = cronOf({}, {});
      this.edit('00:00', { schedules: ['0 * * * *'], ...spec }).pass('00:00');
    }

    get conditions() {
      return this.cron.status.conditions.map(({ type }) => type);
    }

    /** `byField` is for a CRD under which each field of the spec has its own owner. */
    edit(time, changes, byField = false) {
      const { metadata, spec } = this.cron;
      Object.assign(spec, changes);
      const owned = Object.keys(spec).flatMap((field) => (spec[field] === undefined ? [] : [[`f:${field}`, {}]]));
      metadata.managedFields = [
        { time: `2030-01-01T${time}:00Z`, fieldsV1: { 'f:spec': Object.fromEntries(byField ? owned : []) } },
      ];
      metadata.generation++;
      return this;
    }

    /** As `argo cron update` does. */
    replace(time, changes) {
      this.cron.metadata.annotations = undefined;
      return this.edit(time, changes);
    }

    restart(time) {
      this.#controller = { leadingSince: clock(time), remembered: undefined };
      return this.pass(time);
    }

    finish() {
      for (const each of this.children) each.status.phase = 'Succeeded';
      return this;
    }

    /** Two passes, since the first one's write wakes the controller again. */
    pass(time, day = 0) {
      for (let passes = 0; passes < 2; passes++) {
        const now = clock(time) + day * 86_400_000;
        const { children, refusal } = this;
        const decision = decideCron({ stored: this.cron, children, ...this.#controller, now, refusal });
        const { create, status, progress } = decision;
        if (create) {
          this.started.push(create.metadata.annotations['workflows.argoproj.io/scheduled-time'].slice(11, 16));
          children.push({ ...withMetadata(create, { uid: create.metadata.name }), status: { phase: 'Running' } });
        }
        this.cron.status = create ? withScheduled(this.cron, status, children.at(-1)) : status;
        this.cron.metadata.annotations = { [progressAnnotation]: JSON.stringify(progress) };
        this.#controller.remembered = progress;
        this.missed += decision.missed;
        this.events.push(...decision.events.map(({ reason }) => reason));
      }
      return this;
    }
  }

  const late = { startingDeadlineSeconds: 7200 };
  const halfPast = { schedules: ['30 * * * *'] };
  const forbid = { concurrencyPolicy: 'Forbid' };

  test.each<{ name: string; spec?: object; act: (line: Timeline) => unknown; started?: string[]; missed?: number }>([
    { name: 'an outage', act: (line) => line.restart('03:10'), missed: 3 },
    { name: 'an outage, once', act: (line) => line.restart('03:10').restart('03:20'), missed: 3 },
    {
      name: 'an outage with a deadline',
      spec: late,
      act: (line) => line.restart('03:10'),
      started: ['03:00'],
      missed: 2,
    },
    { name: 'a short outage with a deadline', spec: late, act: (line) => line.restart('01:10'), started: ['01:00'] },
    { name: 'a change of leader', act: (line) => line.restart('01:00:10'), started: ['01:00'] },
    { name: 'an outage of the API server', act: (line) => line.pass('02:10'), started: ['02:00'], missed: 1 },
    {
      name: 'the same, past a deadline',
      spec: { startingDeadlineSeconds: 60 },
      act: (line) => line.pass('02:10'),
      missed: 2,
    },
    {
      name: 'a deadline that is set too late',
      act: (line) => line.restart('01:10').edit('01:20', late).pass('01:20'),
      missed: 1,
    },
    { name: 'slots that `when` skipped', spec: { when: 'a == b' }, act: (line) => line.pass('01:00').restart('01:10') },
    { name: 'an outage while suspended', spec: { suspend: true }, act: (line) => line.restart('03:10') },
    { name: 'a suspension during an outage', act: (line) => line.edit('00:30', { suspend: true }).restart('03:10') },
    {
      name: 'the same, after a slot',
      act: (line) => line.edit('01:30', { suspend: true }).restart('03:10'),
      missed: 1,
    },
    {
      name: 'a crash between a late start and its record',
      spec: late,
      act: (line) => line.children.push(child('03:00', 'Running')) && line.restart('03:10'),
      missed: 2,
    },
    {
      name: 'an upgrade',
      spec: late,
      act: (line) => line.replace('00:30', {}).restart('02:10'),
      started: ['02:00'],
      missed: 1,
    },
    { name: 'a replacement', spec: late, act: (line) => line.replace('01:01', {}).pass('01:01'), started: ['01:00'] },
    {
      name: "a copy of another object's annotation",
      spec: late,
      act: (line) => Object.assign(line.cron.metadata, { uid: 'other' }) && line.edit('03:05', {}).restart('03:10'),
    },

    { name: 'a new schedule', spec: late, act: (line) => line.edit('00:40', halfPast).pass('00:40') },
    {
      name: 'a new schedule, and a restart',
      spec: late,
      act: (line) => line.edit('00:40', halfPast).pass('00:40').restart('00:41'),
    },
    {
      name: 'a new schedule during an outage',
      spec: late,
      act: (line) => line.edit('00:40', halfPast).restart('00:50'),
    },
    { name: 'the same, by replacement', spec: late, act: (line) => line.replace('00:40', halfPast).restart('00:50') },
    {
      name: 'a slot that follows such an edit',
      spec: late,
      act: (line) => line.edit('00:20', halfPast).restart('00:50'),
      started: ['00:30'],
    },
    {
      name: 'a new time zone',
      spec: late,
      act: (line) => line.edit('00:40', { timezone: 'Asia/Kolkata' }).pass('00:40'),
    },
    ...[false, true].map((byField) => ({
      name: `a time zone that is removed during an outage, with owners by field: ${byField},`,
      spec: { ...late, schedules: ['20 * * * *'], timezone: 'Asia/Kolkata' },
      act: (line) => line.edit('00:10', { timezone: undefined }, byField).restart('00:30'),
      started: byField ? [] : ['00:20'],
    })),
    {
      name: 'a slot that follows an edit with owners by field',
      spec: late,
      act: (line) => line.edit('00:20', halfPast, true).restart('00:50'),
      started: ['00:30'],
    },
    {
      name: 'resuming',
      spec: { ...late, suspend: true },
      act: (line) => line.edit('03:10', { suspend: false }).pass('03:10').pass('04:00'),
      started: ['04:00'],
    },
    {
      name: 'resuming during an outage',
      spec: { suspend: true },
      act: (line) => line.edit('02:10', { suspend: false }).restart('03:10'),
      missed: 1,
    },
    {
      name: 'the end of a stop',
      spec: { ...late, stopStrategy: { expression: 'true' } },
      act: (line) => line.edit('03:10', { stopStrategy: undefined }).pass('03:10').pass('04:00'),
      started: ['04:00'],
    },
  ])('after $name starts $started and has missed $missed', ({ spec, act, started = [], missed = 0 }) => {
    const line = new Timeline(spec);
    act(line);
    const trace = missed > 0 ? ['MissedSchedule'] : [];
    expect(line).toMatchObject({ started, missed, conditions: trace, events: trace });
  });

  test('names the missed slots, and shows them for a day', () => {
    const line = new Timeline({ schedules: ['0 1,2,4 * * *'] }).restart('03:10');
    expect(line.cron.status.conditions[0].message).toMatch(
      /^2 slots, from 2030-01-01T01:00:00Z to 2030-01-01T02:00:00Z,/,
    );
    expect(line.pass('04:00').pass('01:00', 1).pass('02:00', 1).conditions).toEqual(['MissedSchedule']);
    expect(line.pass('04:00', 1).conditions).toEqual([]);
  });

  test('counts only so many missed slots', () => {
    const line = new Timeline({ schedules: ['@every 1s'] }).pass('00:00', 3650);
    expect(line.cron.status.conditions[0].message).toMatch(/^At least 20000 slots, from .* to 2039-12-29T23:59:59Z/);
  });

  test.each([
    { spec: forbid, started: ['01:00'] },
    { spec: { ...forbid, startingDeadlineSeconds: 60 }, started: ['01:00'] },
    { spec: { ...forbid, ...late }, started: ['01:00', '02:00'] },
  ])('with $spec tells of a slot that is held back, and starts $started', ({ spec, started }) => {
    const line = new Timeline(spec).pass('01:00').pass('02:00').finish().restart('02:10');
    expect(line).toMatchObject({ started, missed: 0, events: ['OverlapForbidden'] });
  });

  test.each([
    { spec: {}, started: [], missed: 1, events: ['SubmissionError', 'MissedSchedule'] },
    { spec: { startingDeadlineSeconds: 60 }, started: [], missed: 1, events: ['SubmissionError', 'MissedSchedule'] },
    { spec: late, started: ['01:00'], missed: 0, events: ['SubmissionError'], conditions: [] },
  ])('with $spec submits a refused workflow again: $started', ({ spec, ...want }) => {
    const line = Object.assign(new Timeline(spec), { refusal: 'over quota' }).pass('01:00');
    expect(Object.assign(line, { refusal: undefined }).pass('01:10')).toMatchObject(want);
  });

  test.each([
    [{ schedules: ['61 * * * *'] }, 'SpecError', '"61" is not a valid minute'],
    [{ schedules: 'hourly' }, 'SpecError', 'spec.schedules: must be a list'],
    [
      {
        workflowSpec: { workflowTemplateRef: { name: 't' }, volumes: [{ name: 'v', emptyDir: { sizeLimit: '2GB' } }] },
      },
      'SpecError',
      'sizeLimit',
    ],
    [{ timezone: 'Mars/Olympus' }, 'SpecError', 'unknown time zone'],
    [{ workflowSpec: { ...workflowSpec, entrypoint: 'mian' } }, 'SpecError', 'Did you mean "main"'],
    [{ when: '{{cronworkflow.name}} - 1' }, 'SubmissionError', 'when: ', ['MissedSchedule']],
  ])('with %j reports a %s', (spec, type, message, others = []) => {
    const { create, status } = decide({ spec });
    expect(create).toBeUndefined();
    expect(status.conditions).toEqual([
      { type, status: 'True', message: expect.stringContaining(message) },
      ...others.map((other) => expect.objectContaining({ type: other })),
    ]);
  });
});

test.each([
  ['CRON_TZ=America/New_York 0 0 29 2 *', '2029-01-01T00:00:00Z', '2032-02-29T05:00:00Z'],
  ['CRON_TZ=Pacific/Apia 0 0 31 12 *', '2011-06-01T00:00:00Z', '2011-12-30T10:00:00Z'],
  ['CRON_TZ=Europe/Berlin 0 0 1 4 *', '2030-01-01T00:00:00Z', '2030-03-31T22:00:00Z'],
])('skipping the idle days of %s misses no slot', (schedule, after, want) => {
  expect(new Slots([parseSchedule(schedule)], 0).next(Date.parse(after))).toBe(Date.parse(want));
});
