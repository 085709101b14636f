import { DurationError, parseDuration } from '@tiphys/core';

export interface Calendar {
  timeZone: string | undefined;
  minutes: ReadonlySet<number>;
  hours: ReadonlySet<number>;
  days: ReadonlySet<number>;
  months: ReadonlySet<number>;
  weekdays: ReadonlySet<number>;
  /** When both kinds of day are restricted, cron takes a day that matches either. */
  eitherDay: boolean;
}

export type Schedule = Calendar | { everyMs: number };

export class ScheduleError extends Error {
  override readonly name = 'ScheduleError';
}

interface Field {
  name: string;
  min: number;
  max: number;
  words?: readonly string[];
}

const minute: Field = { name: 'minute', min: 0, max: 59 };
const hour: Field = { name: 'hour', min: 0, max: 23 };
const day: Field = { name: 'day of the month', min: 1, max: 31 };
const month: Field = {
  name: 'month',
  min: 1,
  max: 12,
  words: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' '),
};
const weekday: Field = { name: 'day of the week', min: 0, max: 6, words: 'sun mon tue wed thu fri sat'.split(' ') };

const shorthands = new Map([
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
  ['@monthly', '0 0 1 * *'],
  ['@weekly', '0 0 * * 0'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@hourly', '0 * * * *'],
]);

export function isTimeZone(name: string): boolean {
  try {
    return name === 'Local' || Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}

/** Reads a schedule in the syntax of Kubernetes CronJobs. Throws `ScheduleError`. */
export function parseSchedule(text: string, defaultZone?: string): Schedule {
  const parts = text.trim().split(/\s+/);
  const [, ownZone] = /^(?:CRON_)?TZ=(.*)/.exec(parts[0] ?? '') ?? [];
  if (ownZone !== undefined && !isTimeZone(ownZone)) throw new ScheduleError(`unknown time zone ${ownZone}`);
  if (ownZone !== undefined) parts.shift();
  const zone = ownZone ?? defaultZone;

  const [first = '', interval = ''] = parts;
  if (first === '@every' && parts.length === 2) return { everyMs: parseInterval(interval) };
  const fields = first.startsWith('@') ? shorthands.get(parts.join(' '))?.split(' ') : parts;
  if (!fields) throw new ScheduleError('use @yearly, @monthly, @weekly, @daily, @hourly or @every with a duration');
  if (fields.length !== 5) throw new ScheduleError(`expected exactly 5 fields, found ${fields.length}`);

  const [minutes = '', hours = '', days = '', months = '', weekdays = ''] = fields;
  return {
    timeZone: zone && zone !== 'Local' ? zone : undefined,
    minutes: parseField(minutes, minute),
    hours: parseField(hours, hour),
    days: parseField(days, day),
    months: parseField(months, month),
    weekdays: parseField(weekdays, weekday),
    eitherDay: !isAny(days) && !isAny(weekdays),
  };
}

function parseInterval(text: string): number {
  try {
    const ms = parseDuration(text);
    if (ms <= 0) throw new ScheduleError('the interval must be above zero');
    return Math.max(1, Math.floor(ms / 1000)) * 1000;
  } catch (error) {
    throw error instanceof DurationError ? new ScheduleError(error.message) : error;
  }
}

function isAny(text: string): boolean {
  return text.split(',').some((range) => /^[*?](\/1)?$/.test(range));
}

function parseField(text: string, field: Field): Set<number> {
  return new Set(text.split(',').flatMap((range) => parseRange(range, field)));
}

function parseRange(range: string, { name, min, max, words = [] }: Field): number[] {
  const [whole, from, to, step] = /^(?:[*?]|(\w{1,9})(?:-(\w{1,9}))?)(?:\/(\d{1,9}))?$/.exec(range.toLowerCase()) ?? [];
  const valueOf = (word: string): number =>
    words.includes(word) ? min + words.indexOf(word) : /^\d+$/.test(word) ? Number(word) : Number.NaN;
  const first = from === undefined ? min : valueOf(from);
  // `5/15` means from 5 to the end, in steps of 15.
  const last = to === undefined ? (from === undefined || step ? max : first) : valueOf(to);
  const stride = Number(step ?? 1);
  if (whole === undefined || stride < 1 || !(min <= first && first <= last && last <= max)) {
    throw new ScheduleError(`"${range}" is not a valid ${name}, which goes from ${min} to ${max}`);
  }
  return Array.from({ length: Math.floor((last - first) / stride) + 1 }, (_, index) => first + index * stride);
}
