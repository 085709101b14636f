import { type Datum, Opaque, typeName } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { Duration, HOUR, MILLISECOND, MINUTE, SECOND } from '../go/duration.ts';
import { MONTHS, WEEKDAYS } from '../go/layout.ts';
import { Ordinal } from '../go/ordinal.ts';
import { floorRemainder, Time, ZERO_TIME } from '../go/time.ts';
import { UTC, Zone } from '../go/zone.ts';
import { VERSION_METHODS } from '../sprig/semver.ts';
import type { Environment } from '../variables.ts';
import { checkArity, define, instance, int, int64, type Library, text, type } from './define.ts';

export const time = instance(Time, 'a date');
const zone = instance(Zone, 'a time zone');
const duration = instance(Duration, 'a duration');
const nanoseconds = type((value) => (value instanceof Duration ? value.nanoseconds : int64.convert(value)));

function truncateTime(self: Time, unit: bigint): Time {
  return unit > 0n ? self.add(-floorRemainder(self.nanoseconds - ZERO_TIME.nanoseconds, unit)) : self;
}

function addDate(self: Time, years: number, months: number, days: number): Time {
  const { clock } = self;
  return Time.fromWall(
    { ...clock, year: clock.year + years, month: clock.month + months, day: clock.day + days },
    self.zone,
  );
}

export function roundDuration({ nanoseconds: span }: Duration, unit: bigint): Duration {
  if (unit <= 0n) return new Duration(span);
  return new Duration(((span + (span < 0n ? -unit : unit) / 2n) / unit) * unit);
}

const TIME_METHODS: Library = {
  Year: define([time], ({ clock }) => BigInt(clock.year)),
  Month: define([time], ({ clock }) => new Ordinal('time.Month', clock.month, MONTHS[clock.month - 1])),
  Day: define([time], ({ clock }) => BigInt(clock.day)),
  Hour: define([time], ({ clock }) => BigInt(clock.hour)),
  Minute: define([time], ({ clock }) => BigInt(clock.minute)),
  Second: define([time], ({ clock }) => BigInt(clock.second)),
  Nanosecond: define([time], ({ clock }) => BigInt(clock.nanosecond)),
  Weekday: define([time], ({ clock }) => new Ordinal('time.Weekday', clock.weekday, WEEKDAYS[clock.weekday])),
  YearDay: define([time], ({ clock }) => BigInt(clock.yearDay)),
  Unix: define([time], (self) => self.since1970(SECOND)),
  UnixMilli: define([time], (self) => self.since1970(MILLISECOND)),
  UnixMicro: define([time], (self) => self.since1970(1000n)),
  UnixNano: define([time], (self) => self.nanoseconds),
  Format: define([time, text], (self, layout) => self.format(layout)),
  Add: define([time, nanoseconds], (self, span) => self.add(span)),
  AddDate: define([time, int, int, int], addDate),
  Sub: define([time, time], (self, other) => Duration.between(other.nanoseconds, self.nanoseconds)),
  Before: define([time, time], (self, other) => self.nanoseconds < other.nanoseconds),
  After: define([time, time], (self, other) => self.nanoseconds > other.nanoseconds),
  Equal: define([time, time], (self, other) => self.nanoseconds === other.nanoseconds),
  Compare: define([time, time], (self, other) => BigInt(Math.sign(Number(self.nanoseconds - other.nanoseconds)))),
  IsZero: define([time], (self) => self.nanoseconds === ZERO_TIME.nanoseconds),
  In: define([time, zone], (self, where) => self.in(where)),
  UTC: define([time], (self) => self.in(UTC)),
  Local: define([time], (self) => self.in(UTC)),
  Location: define([time], (self) => self.zone),
  Truncate: define([time, nanoseconds], truncateTime),
  Round: define([time, nanoseconds], (self, unit) => (unit > 0n ? truncateTime(self.add(unit / 2n), unit) : self)),
};

const DURATION_METHODS: Library = {
  Hours: define([nanoseconds], (span) => Number(span) / Number(HOUR)),
  Minutes: define([nanoseconds], (span) => Number(span) / Number(MINUTE)),
  Seconds: define([nanoseconds], (span) => Number(span) / Number(SECOND)),
  Milliseconds: define([nanoseconds], (span) => span / MILLISECOND),
  Microseconds: define([nanoseconds], (span) => span / 1000n),
  Nanoseconds: define([nanoseconds], (span) => span),
  Abs: define([nanoseconds], (span) => new Duration(span < 0n ? -span : span)),
  Truncate: define([nanoseconds, nanoseconds], (span, unit) => new Duration(unit > 0n ? span - (span % unit) : span)),
  Round: define([duration, nanoseconds], roundDuration),
};

const METHODS: Record<string, Library> = {
  'time.Time': TIME_METHODS,
  'time.Duration': DURATION_METHODS,
  'semver.Version': VERSION_METHODS,
};

export function callMethod(target: Datum, name: string, args: Datum[], env: Environment): Datum {
  if (target instanceof Opaque && name === 'String' && args.length === 0) return target.toString();
  const methods = METHODS[typeName(target)] ?? {};
  const method = Object.hasOwn(methods, name) ? methods[name] : undefined;
  if (!method) throw new Fault(`${typeName(target)} has no method ${name}`);
  checkArity(name, { min: method.min - 1, max: method.max - 1 }, args.length);
  return method.call([target, ...args], env);
}
