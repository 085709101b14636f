import { Fault } from '../errors.ts';
import { Duration } from '../go/duration.ts';
import { RFC3339 } from '../go/layout.ts';
import { parseTime } from '../go/parse-time.ts';
import { Time } from '../go/time.ts';
import { loadZone } from '../go/zone.ts';
import { define, environment, type Library, optional, text } from './define.ts';

const LAYOUTS = [
  '2006-01-02',
  '15:04:05',
  '2006-01-02 15:04:05',
  RFC3339,
  '02 Jan 06 15:04 MST',
  'Monday, 02-Jan-06 15:04:05 MST',
  'Mon, 02 Jan 2006 15:04:05 MST',
];

function date(written: string, layout?: string, zone = 'UTC'): Time {
  for (const candidate of layout === undefined ? LAYOUTS : [layout]) {
    const time = parseTime(candidate, written, loadZone(zone));
    if (time) return time;
  }
  throw new Fault(`invalid date "${written.slice(0, 60)}"; expected the form ${layout ?? RFC3339}`);
}

export const DATES: Library = {
  now: define([environment], (env) => Time.fromMilliseconds(env.now())),
  date: define([text, optional(text), optional(text)], date),
  duration: define([text], (written) => Duration.parse(written)),
  timezone: define([text], loadZone),
};
