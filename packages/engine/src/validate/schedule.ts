import { DurationError, parseDuration } from '@tiphys/core';

interface Field {
  readonly name: string;
  readonly min: number;
  readonly max: number;
  readonly words?: readonly string[];
}

const FIELDS: readonly Field[] = [
  { name: 'minute', min: 0, max: 59 },
  { name: 'hour', min: 0, max: 23 },
  { name: 'day of the month', min: 1, max: 31 },
  { name: 'month', min: 1, max: 12, words: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { name: 'day of the week', min: 0, max: 6, words: 'sun mon tue wed thu fri sat'.split(' ') },
];

export function isTimeZone(name: string): boolean {
  try {
    return name === 'Local' || Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}

/** What is wrong with a cron schedule, if anything. */
export function scheduleFault(schedule: string): string | undefined {
  const parts = schedule.trim().split(/\s+/);
  const [, zone] = /^(?:CRON_)?TZ=(.*)/.exec(parts[0] ?? '') ?? [];
  if (zone !== undefined && !isTimeZone(zone)) return `unknown time zone ${zone}`;
  if (zone !== undefined) parts.shift();
  const [first = '', interval = ''] = parts;
  if (first === '@every' && parts.length === 2) return intervalFault(interval);
  if (first.startsWith('@')) {
    const known = parts.length === 1 && /^@(yearly|annually|monthly|weekly|daily|midnight|hourly)$/.test(first);
    return known ? undefined : 'use @yearly, @monthly, @weekly, @daily, @hourly or @every with a duration';
  }
  if (parts.length !== FIELDS.length) return `expected exactly 5 fields, found ${parts.length}`;
  for (const [index, field] of FIELDS.entries()) {
    const invalid = parts[index]?.split(',').find((range) => !isRange(range, field));
    if (invalid !== undefined)
      return `"${invalid}" is not a valid ${field.name}, which goes from ${field.min} to ${field.max}`;
  }
  return undefined;
}

function intervalFault(interval: string): string | undefined {
  try {
    return parseDuration(interval) > 0 ? undefined : 'the interval must be above zero';
  } catch (error) {
    if (error instanceof DurationError) return error.message;
    throw error;
  }
}

function isRange(range: string, { min, max, words = [] }: Field): boolean {
  const match = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/0*[1-9]\d*)?$/.exec(range.toLowerCase());
  if (!match) return false;
  const [, from = String(min), to = from] = match;
  const valueOf = (text: string): number =>
    /^\d+$/.test(text) ? Number(text) : words.includes(text) ? min + words.indexOf(text) : NaN;
  return min <= valueOf(from) && valueOf(from) <= valueOf(to) && valueOf(to) <= max;
}
