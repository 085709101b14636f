import type { Datum } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { parseInteger } from '../functions/conversions.ts';
import { anything, type Builtin, define, environment, type Library, text } from '../functions/define.ts';
import { roundDuration, time } from '../functions/methods.ts';
import { Duration, HOUR, MINUTE, SECOND } from '../go/duration.ts';
import { parseTime } from '../go/parse-time.ts';
import { Time, ZERO_TIME } from '../go/time.ts';
import { loadZone } from '../go/zone.ts';
import type { Environment } from '../variables.ts';
import { forgiving } from './casts.ts';

const DAY = 24n * HOUR;
const ROUND_UNITS = Object.entries({ y: 365n * DAY, mo: 30n * DAY, d: DAY, h: HOUR, m: MINUTE, s: SECOND });

const now = (env: Environment): Time => Time.fromMilliseconds(env.now());

/** Sprig takes a time or seconds since the epoch. Anything else, even a timestamp in a string, means now. */
function timeOf(value: Datum, env: Environment): Time {
  if (value instanceof Time) return value;
  return typeof value === 'bigint' ? new Time(value * SECOND) : now(env);
}

function format(layout: string, value: Datum, zone: string, env: Environment): string {
  return timeOf(value, env).in(loadZone(zone)).format(layout);
}

function durationRound(value: Datum, env: Environment): string {
  let span = typeof value === 'bigint' ? value : 0n;
  if (typeof value === 'string') span = Duration.parse(value).nanoseconds;
  if (value instanceof Time) span = now(env).nanoseconds - value.nanoseconds;
  const size = span < 0n ? -span : span;
  const [name, unit] = ROUND_UNITS.find(([, length]) => size > length) ?? [];
  return unit ? `${size / unit}${name}` : '0s';
}

function duration(seconds: Datum): string {
  const count = typeof seconds === 'string' ? parseInteger(seconds) : seconds;
  return new Duration(typeof count === 'bigint' ? count * SECOND : 0n).toString();
}

const mustToDate = define([text, text], (layout, written) => {
  const parsed = parseTime(layout, written);
  if (!parsed) throw new Fault(`cannot read "${written.slice(0, 60)}" as ${layout}`);
  return parsed;
});

const mustDateModify = define([text, time], (span, start) => start.add(Duration.parse(span).nanoseconds));
const dateModify: Builtin = {
  ...mustDateModify,
  call: (args, env) => forgiving(mustDateModify, time.convert(args[1] ?? null)).call(args, env),
};
const dateInZone = define([text, anything, text, environment], format);

export const DATES: Library = {
  now: define([environment], now),
  date: define([text, anything, environment], (layout, value, env) => format(layout, value, 'UTC', env)),
  dateInZone,
  date_in_zone: dateInZone,
  htmlDate: define([anything, environment], (value, env) => format('2006-01-02', value, 'UTC', env)),
  htmlDateInZone: define([anything, text, environment], (value, zone, env) => format('2006-01-02', value, zone, env)),
  dateModify,
  date_modify: dateModify,
  mustDateModify,
  must_date_modify: mustDateModify,
  toDate: forgiving(mustToDate, ZERO_TIME),
  mustToDate,
  unixEpoch: define([time], (moment) => String(moment.since1970(SECOND))),
  ago: define([anything, environment], (value, env) => {
    const age = Duration.between(timeOf(value, env).nanoseconds, now(env).nanoseconds);
    return roundDuration(age, SECOND).toString();
  }),
  duration: define([anything], duration),
  durationRound: forgiving(define([anything, environment], durationRound), '0s'),
};
