import { spend } from '../budget.ts';

export interface WallTime {
  year: number;
  month: number;
  day: number;
  hour: number;
  minute: number;
  second: number;
  nanosecond: number;
}

export interface Clock extends WallTime {
  weekday: number;
  yearDay: number;
  offset: number;
  abbreviation(): string;
}

export const RFC3339 = '2006-01-02T15:04:05Z07:00';
export const RFC3339_NANO = '2006-01-02T15:04:05.999999999Z07:00';

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

/** The parts of Go's reference time, `Mon Jan 2 15:04:05 MST 2006`, which a layout uses as placeholders. */
export const LAYOUT_ELEMENT =
  /(January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|2006|002|0[1-6]|15|__2|_2(?!006)|[1-5]|PM|pm|[-Z]07(?::00:00|0000|:00|00)?|[.,](?:0{1,9}|9{1,9})(?!\d))/g;

const pad = (value: number, width: number, filler = '0'): string => String(value).padStart(width, filler);
const twelveHour = (clock: Clock): number => clock.hour % 12 || 12;

const WRITERS: Record<string, (clock: Clock) => string | number | undefined> = {
  January: (clock) => MONTHS[clock.month - 1],
  Jan: (clock) => MONTHS[clock.month - 1]?.slice(0, 3),
  Monday: (clock) => WEEKDAYS[clock.weekday],
  Mon: (clock) => WEEKDAYS[clock.weekday]?.slice(0, 3),
  MST: (clock) => clock.abbreviation() || formatOffset(clock.offset, '-0700'),
  2006: (clock) => pad(clock.year, 4),
  '06': (clock) => pad(clock.year % 100, 2),
  '01': (clock) => pad(clock.month, 2),
  1: (clock) => clock.month,
  '02': (clock) => pad(clock.day, 2),
  _2: (clock) => pad(clock.day, 2, ' '),
  2: (clock) => clock.day,
  '002': (clock) => pad(clock.yearDay, 3),
  __2: (clock) => pad(clock.yearDay, 3, ' '),
  15: (clock) => pad(clock.hour, 2),
  '03': (clock) => pad(twelveHour(clock), 2),
  3: twelveHour,
  '04': (clock) => pad(clock.minute, 2),
  4: (clock) => clock.minute,
  '05': (clock) => pad(clock.second, 2),
  5: (clock) => clock.second,
  PM: (clock) => (clock.hour < 12 ? 'AM' : 'PM'),
  pm: (clock) => (clock.hour < 12 ? 'am' : 'pm'),
};

export function formatClock(clock: Clock, layout: string): string {
  spend(layout.length * 3);
  return layout.replace(LAYOUT_ELEMENT, (element) => {
    const writer = WRITERS[element];
    if (writer) return String(writer(clock));
    return /^[-Z]/.test(element) ? formatOffset(clock.offset, element) : formatFraction(clock.nanosecond, element);
  });
}

function formatOffset(offset: number, element: string): string {
  if (offset === 0 && element.startsWith('Z')) return 'Z';
  const size = Math.abs(offset);
  const fields = [Math.floor(size / 3600), Math.floor(size / 60) % 60, size % 60].values();
  return (offset < 0 ? '-' : '+') + element.slice(1).replace(/\d\d/g, () => pad(fields.next().value ?? 0, 2));
}

function formatFraction(nanosecond: number, element: string): string {
  const text = element.charAt(0) + pad(nanosecond, 9).slice(0, element.length - 1);
  return element.endsWith('9') ? text.replace(/[.,]?0*$/, '') : text;
}
