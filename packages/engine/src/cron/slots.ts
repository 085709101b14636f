import type { Calendar, Schedule } from '@tiphys/spec';

const minuteMs = 60_000;
const dayMs = 24 * 60 * minuteMs;
/** The 29th of February can be eight years away. A schedule with no slot by then has none at all. */
const horizonMs = 8 * 366 * dayMs;

/** The times that some schedules name. An `@every` interval counts from `origin`. */
export class Slots {
  readonly #schedules: readonly Schedule[];
  readonly #origin: number;

  constructor(schedules: readonly Schedule[], origin: number) {
    this.#schedules = schedules;
    this.#origin = origin;
  }

  get scheduleCount(): number {
    return this.#schedules.length;
  }

  /** The first slot later than `time` and no later than `limit`. */
  next(time: number, limit = time + horizonMs): number | undefined {
    let first: number | undefined;
    for (const schedule of this.#schedules) {
      const slot =
        'everyMs' in schedule
          ? this.#origin + (Math.floor((time - this.#origin) / schedule.everyMs) + 1) * schedule.everyMs
          : nextOf(schedule, time, first ?? limit);
      if (slot <= (first ?? limit)) first = slot;
    }
    return first;
  }

  latest(since: number, now: number): number | undefined {
    return this.last(1, since, now)[0];
  }

  /** The last so many slots later than `since` and no later than `now`. It searches backwards, since `since` may be long ago. */
  last(count: number, since: number, now: number): number[] {
    for (let span = 1000; ; span *= 2) {
      const start = Math.max(since, now - span);
      const found: number[] = [];
      for (let slot = this.next(start, now); slot !== undefined; slot = this.next(slot, now)) found.push(slot);
      if (found.length >= count || start === since) return found.slice(-count);
    }
  }
}

/** No zone is further ahead of UTC. */
const largestOffsetMs = 15 * 60 * minuteMs;

/**
 * A schedule for every hour follows real time. Any other names times of the day, each of which comes once: when the
 * wall clock first reaches it, or jumps past it.
 */
function nextOf(calendar: Calendar, after: number, limit: number): number {
  const { timeZone, hours } = calendar;
  if (!timeZone || hours.size === 24) return nextOnCalendar(calendar, after, limit);
  const local = { ...calendar, timeZone: undefined };
  for (let wall = +wallClock(after, timeZone); ;) {
    wall = nextOnCalendar(local, wall, limit + largestOffsetMs);
    const time = wall === Infinity ? wall : firstReaching(wall, timeZone);
    if (time > after) return time;
  }
}

/** The first time at which the zone's wall clock shows the given minute or a later one. */
function firstReaching(wall: number, timeZone: string): number {
  const shownAt = (time: number): number => +wallClock(time, timeZone);
  const byOffsetAt = (time: number): number => wall - (shownAt(time) - time);
  let [early, late] = [byOffsetAt(wall + dayMs), byOffsetAt(wall - dayMs)];
  if (shownAt(late) === wall) return late;
  // The clocks have changed before it, or skip it somewhere between the two.
  while (shownAt(early) < wall && early < late) {
    const middle = early + Math.floor((late - early) / minuteMs / 2) * minuteMs;
    if (shownAt(middle) < wall) early = middle + minuteMs;
    else late = middle;
  }
  return early;
}

/** Walks real time and reads the wall clock at each point. */
function nextOnCalendar(calendar: Calendar, after: number, limit: number): number {
  for (let time = (Math.floor(after / minuteMs) + 1) * minuteMs; time <= limit;) {
    const wall = wallClock(time, calendar.timeZone);
    const minute = wall.getUTCMinutes();
    const toNextHour = 60 - minute;
    if (!isDue(calendar, wall)) {
      // Stop short of midnight, which a change of the clocks may have brought nearer.
      time += (toNextHour + Math.max(0, 21 - wall.getUTCHours()) * 60) * minuteMs;
      time += Math.max(0, idleDaysAfter(calendar, wall) - 1) * dayMs;
    } else if (!calendar.hours.has(wall.getUTCHours())) time += toNextHour * minuteMs;
    else if (calendar.minutes.has(minute)) return time;
    else time += minuteMs;
  }
  return Infinity;
}

/** Counted on the calendar alone, up to a year: reading a zone's wall clock costs far more. */
function idleDaysAfter(calendar: Calendar, wall: Date): number {
  let days = 0;
  while (days < 366 && !isDue(calendar, new Date(+wall + (days + 1) * dayMs))) days++;
  return days;
}

function isDue({ days, weekdays, months, eitherDay }: Calendar, wall: Date): boolean {
  const matches = [days.has(wall.getUTCDate()), weekdays.has(wall.getUTCDay())];
  return months.has(wall.getUTCMonth() + 1) && (eitherDay ? matches.includes(true) : !matches.includes(false));
}

const offsetFormats = new Map<string, Intl.DateTimeFormat>();

/** A date whose UTC fields show the local time. Without a zone, that is UTC. */
function wallClock(time: number, timeZone: string | undefined): Date {
  if (!timeZone) return new Date(time);
  const key = timeZone.toLowerCase();
  const format = offsetFormats.get(key) ?? new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  offsetFormats.set(key, format);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(time)) ?? [];
  return new Date(time + (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * minuteMs);
}
