import { spend } from '../budget.ts';
import { Cursor } from '../cursor.ts';
import { LAYOUT_ELEMENT, MONTHS, type WallTime, WEEKDAYS } from './layout.ts';
import { Time } from './time.ts';
import { FixedZone, UTC, type Zone } from './zone.ts';

interface Fields extends WallTime {
  afternoon?: boolean;
  yearDay?: number;
  offset?: number;
  abbreviation?: string;
}

type Reader = readonly [pattern: RegExp, read: (text: string) => Partial<Fields>];

const TWO_DIGITS = /\d\d/y;
const DIGITS = /\d\d?/y;

const number = (field: keyof WallTime | 'yearDay', pattern: RegExp): Reader => [
  pattern,
  (text) => ({ [field]: Number(text) }),
];
const oneOf = (names: string[], length?: number): RegExp =>
  new RegExp(names.map((name) => name.slice(0, length)).join('|'), 'iy');
const month = (text: string): Partial<Fields> => ({
  month: MONTHS.findIndex((name) => name.toLowerCase().startsWith(text.toLowerCase())) + 1,
});
const fraction = (text: string): Partial<Fields> =>
  text ? { nanosecond: Number(text.slice(1, 10).padEnd(9, '0')) } : {};
const meridiem = (text: string): Partial<Fields> => ({ afternoon: /^p/i.test(text) });

const READERS: Record<string, Reader> = {
  January: [oneOf(MONTHS), month],
  Jan: [oneOf(MONTHS, 3), month],
  Monday: [oneOf(WEEKDAYS), () => ({})],
  Mon: [oneOf(WEEKDAYS, 3), () => ({})],
  MST: [/[A-Z]{3,5}|[-+]\d\d(?:\d\d)?/y, (abbreviation) => ({ abbreviation })],
  2006: number('year', /\d{4}/y),
  '06': [TWO_DIGITS, (text) => ({ year: Number(text) + (Number(text) >= 69 ? 1900 : 2000) })],
  '01': number('month', TWO_DIGITS),
  1: number('month', DIGITS),
  '02': number('day', TWO_DIGITS),
  _2: number('day', / ?\d\d?/y),
  2: number('day', DIGITS),
  '002': number('yearDay', /\d{3}/y),
  __2: number('yearDay', / {0,2}\d{1,3}/y),
  15: number('hour', DIGITS),
  '03': number('hour', /0\d|1[0-2]/y),
  3: number('hour', /1[0-2]|0?\d/y),
  '04': number('minute', TWO_DIGITS),
  4: number('minute', DIGITS),
  '05': number('second', TWO_DIGITS),
  5: number('second', DIGITS),
  PM: [/[AP]M/y, meridiem],
  pm: [/[ap]m/y, meridiem],
};

function readerFor(element: string): Reader {
  const known = READERS[element];
  if (known) return known;
  if (element.endsWith('9')) return [/(?:[.,]\d+)?/y, fraction];
  if (/^[.,]/.test(element)) return [new RegExp(`[.,]\\d{${element.length - 1}}`, 'y'), fraction];
  const digits = element.slice(1).replaceAll(/\d/g, '\\d');
  return [new RegExp(`${element.startsWith('Z') ? 'Z|' : ''}[-+]${digits}`, 'y'), readOffset];
}

function readOffset(text: string): Partial<Fields> {
  const [hours = 0, minutes = 0, seconds = 0] = (text.match(/\d\d/g) ?? []).map(Number);
  return { offset: (text.startsWith('-') ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds) };
}

/** Reads a time by one of Go's layouts. `zone` applies if the text gives no offset. */
export function parseTime(layout: string, text: string, zone: Zone = UTC): Time | undefined {
  spend(50 + layout.length * 8);
  const cursor = new Cursor(text);
  const fields: Fields = { year: 0, month: 1, day: 1, hour: 0, minute: 0, second: 0, nanosecond: 0 };
  // Literal text and elements alternate.
  const pieces = layout.split(LAYOUT_ELEMENT);
  for (const [index, piece] of pieces.entries()) {
    if (index % 2 === 0) {
      if (!cursor.take(piece)) return undefined;
      continue;
    }
    const [pattern, read] = readerFor(piece);
    const found = cursor.match(pattern);
    if (found === undefined) return undefined;
    Object.assign(fields, read(found));
    // Seconds may have a fraction though the layout shows none.
    if (/^0?5$/.test(piece) && !/^[.,]/.test(`${pieces[index + 1]}${pieces[index + 2]}`)) {
      Object.assign(fields, fraction(cursor.match(/[.,]\d+/y) ?? ''));
    }
  }
  return cursor.atEnd ? timeOf(fields, zone) : undefined;
}

function timeOf(fields: Fields, zone: Zone): Time | undefined {
  const { afternoon, yearDay, offset, abbreviation } = fields;
  const wall = { ...fields, hour: afternoon === undefined ? fields.hour : (fields.hour % 12) + (afternoon ? 12 : 0) };
  const normal = Time.fromWall(wall, UTC).clock;
  if ((['month', 'day', 'hour', 'minute', 'second'] as const).some((field) => normal[field] !== wall[field])) {
    return undefined;
  }
  if (yearDay !== undefined) Object.assign(wall, { month: 1, day: yearDay });
  const local = Time.fromWall(wall, zone);
  const { clock } = local;
  const fitsZone =
    offset === undefined ? !abbreviation || abbreviation === clock.abbreviation() : offset === clock.offset;
  return fitsZone ? local : Time.fromWall(wall, new FixedZone(abbreviation ?? '', offset ?? 0));
}
