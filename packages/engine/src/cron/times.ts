import { parseTime, type CronWorkflow } from '@tiphys/core';
import { parseSchedule } from './schedule.ts';
import { Slots } from './slots.ts';

/** The times that a CronWorkflow's schedules name. Throws `ScheduleError`. */
export function slotsOf({ metadata, spec: { schedules = [], timezone } }: CronWorkflow): Slots {
  return new Slots(
    schedules.map((text) => parseSchedule(text, timezone)),
    parseTime(metadata.creationTimestamp) ?? 0,
  );
}
