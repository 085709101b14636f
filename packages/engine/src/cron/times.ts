import { parseTime, type CronWorkflow } from '@tiphys/core';
import { parseSchedule } from '@tiphys/spec';
import { Slots } from './slots.ts';

export {
  backfillOf,
  formatBackfill,
  parseZonedTime,
  periodAt,
  startedOf,
  unstartedIn,
  type Period,
} from './started.ts';

/** The next slot, with the time zone of the schedule that names it. Throws `ScheduleError`. */
export function nextSlotOf(cron: CronWorkflow, now: number): { time: number; timeZone: string } | undefined {
  const { schedules = [], timezone } = cron.spec;
  const slots = schedules.flatMap((text) => {
    const time = slotsOf({ ...cron, spec: { ...cron.spec, schedules: [text] } }).next(now);
    const schedule = parseSchedule(text, timezone);
    return time === undefined ? [] : { time, timeZone: ('timeZone' in schedule && schedule.timeZone) || 'UTC' };
  });
  return slots.sort((a, b) => a.time - b.time)[0];
}

/** The times that a CronWorkflow's schedules name. Throws `ScheduleError`. */
export function slotsOf({ metadata, spec: { schedules = [], timezone } }: CronWorkflow): Slots {
  return new Slots(
    schedules.map((text) => parseSchedule(text, timezone)),
    parseTime(metadata.creationTimestamp) ?? 0,
  );
}
