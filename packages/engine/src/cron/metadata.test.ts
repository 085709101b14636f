import { expect, test } from 'vitest';
import { cronMetadata } from './metadata.ts';

const completed = 'cronworkflows.argoproj.io/completed';

test.each([
  { spec: { schedules: ['* * * * *'] }, want: '* * * * *' },
  {
    spec: { schedules: ['0 1 * * *', '@daily'], timezone: 'Asia/Tokyo' },
    want: 'CRON_TZ=Asia/Tokyo 0 1 * * *,CRON_TZ=Asia/Tokyo @daily',
  },
])('the last used schedule is $want', ({ spec, want }) => {
  const { annotations } = cronMetadata({ metadata: { annotations: { own: 'kept' } }, spec }, {}, {});
  expect(annotations).toMatchObject({ own: 'kept', 'cronworkflows.argoproj.io/last-used-schedule': want });
});

test.each([
  { phase: 'Stopped', labels: { own: 'kept' }, want: { own: 'kept', [completed]: 'true' } },
  { phase: 'Active', labels: { own: 'kept', [completed]: 'true' }, want: { own: 'kept' } },
  { phase: 'Active', want: undefined },
])('a schedule that is $phase has the labels $want', ({ phase, labels, want }) => {
  expect(cronMetadata({ metadata: { labels }, spec: {} }, { phase }, {}).labels).toEqual(want);
});
