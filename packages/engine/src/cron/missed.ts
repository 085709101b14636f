import { formatTime } from '@tiphys/core';
import type { Slots } from './slots.ts';

/** Slots that should have started a workflow, and never will. */
export interface Missed {
  count: number;
  first: number;
  last: number;
  /** Whether there may be more than were counted. */
  isPartial: boolean;
}

/** Counting stops after this many slots, divided among the schedules. */
const mostCounted = 20_000;

/** The slots later than `after` and no later than `until`, less those that have started. */
export function missedBetween(
  slots: Slots,
  after: number,
  until: number,
  started: ReadonlySet<number | undefined>,
): Missed | undefined {
  const found: number[] = [];
  let slot = slots.next(after, until);
  for (; slot !== undefined && found.length * slots.scheduleCount < mostCounted; slot = slots.next(slot, until)) {
    if (!started.has(slot)) found.push(slot);
  }
  const [first] = found;
  if (first === undefined) return undefined;
  const last = slot === undefined ? found.at(-1) : slots.latest(after, until);
  return { count: found.length, first, last: last ?? first, isPartial: slot !== undefined };
}

export function together(earlier: Missed | undefined, later: Missed | undefined): Missed | undefined {
  if (!earlier || !later) return earlier ?? later;
  const isPartial = earlier.isPartial || later.isPartial;
  return { count: earlier.count + later.count, first: earlier.first, last: later.last, isPartial };
}

export function describeMissed({ count, first, last, isPartial }: Missed): string {
  const which =
    count === 1
      ? `1 slot, at ${formatTime(first)},`
      : `${count} slots, from ${formatTime(first)} to ${formatTime(last)},`;
  return (
    `${isPartial ? 'At least ' : ''}${which} started no workflow: the controller was down or late, or the workflow ` +
    'could not be submitted. Start them from the calendar, or with `argo cron backfill`. To let slots start ' +
    'late, set catchup or startingDeadlineSeconds.'
  );
}
