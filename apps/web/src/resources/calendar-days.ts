import type { CronWorkflow } from '@tiphys/core';
import { backfillOf, periodAt, slotsOf, startedOf, unstartedIn, type Period } from '@tiphys/engine/cron-times';

export type SlotState = 'started' | 'asked for' | 'not started' | 'to come';

export interface Day {
  /** From its first moment to its last. */
  period: Period;
  /** Each count stops at `mostCounted`. */
  slots: number;
  unstarted: number;
}

export const mostCounted = 100;
const dayMs = 24 * 60 * 60_000;

/** The days of a month, counted from January 1970, as the clocks of the time zone have them. */
export function daysOf(cron: CronWorkflow, month: number, timeZone: string, now: number): Day[] {
  const midnights = (days: string): ReturnType<typeof slotsOf> =>
    slotsOf({ metadata: {}, spec: { workflowSpec: {}, schedules: [`0 0 ${days} * *`], timezone: timeZone } });
  const [firsts, daily, slots, started] = [midnights('1'), midnights('*'), slotsOf(cron), startedOf(cron)];
  const [start = 0, end = 0] = [month, month + 1].map((each) => firsts.next(Date.UTC(1970, each) - dayMs));
  const count = (period: Period, known: readonly Period[]): number =>
    unstartedIn(period, known, slots).take(mostCounted).toArray().length;
  const days: Day[] = [];
  for (let from = start, next; from < end; from = next) {
    next = daily.next(from) ?? end;
    days.push({
      period: [from, next - 1],
      slots: count([from, next - 1], []),
      unstarted: count([from, Math.min(next - 1, now)], started),
    });
  }
  return days;
}

/** The first so many slots of a period. */
export function slotsIn(
  cron: CronWorkflow,
  period: Period,
  most: number,
  now: number,
): { time: number; state: SlotState }[] {
  const [started, asked] = [startedOf(cron), backfillOf(cron).periods];
  const stateOf = (time: number): SlotState => {
    if (periodAt(started, time)) return 'started';
    if (time > now) return 'to come';
    return periodAt(asked, time) ? 'asked for' : 'not started';
  };
  return unstartedIn(period, [], slotsOf(cron))
    .take(most)
    .map((time) => ({ time, state: stateOf(time) }))
    .toArray();
}

export function monthOf(time: number, timeZone: string): number {
  const part = (options: Intl.DateTimeFormatOptions): number =>
    Number(new Date(time).toLocaleString('en-US', { ...options, timeZone }));
  return (part({ year: 'numeric' }) - 1970) * 12 + part({ month: 'numeric' }) - 1;
}
