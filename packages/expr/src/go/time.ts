import { spend } from '../budget.ts';
import { Opaque } from '../data/datum.ts';
import { MILLISECOND, SECOND } from './duration.ts';
import { type Clock, formatClock, RFC3339_NANO, type WallTime } from './layout.ts';
import { UTC, type Zone } from './zone.ts';

const DAY_MILLISECONDS = 86_400_000;

/** An instant, to the nanosecond, and the zone in which it is shown. */
export class Time extends Opaque {
  readonly typeName = 'time.Time';
  readonly nanoseconds: bigint;
  readonly zone: Zone;

  constructor(nanoseconds: bigint, zone: Zone = UTC) {
    super();
    this.nanoseconds = nanoseconds;
    this.zone = zone;
  }

  static fromMilliseconds(milliseconds: number): Time {
    return new Time(BigInt(Math.floor(milliseconds)) * MILLISECOND);
  }

  /** Fields beyond their range carry over, so that 32 January is 1 February. */
  static fromWall(wall: WallTime, zone: Zone): Time {
    const date = new Date(0);
    date.setUTCFullYear(wall.year, wall.month - 1, wall.day);
    const local = date.setUTCHours(wall.hour, wall.minute, wall.second);
    const offset = zone.offsetAt(local - zone.offsetAt(local) * 1000);
    return new Time(BigInt(local - offset * 1000) * MILLISECOND + BigInt(wall.nanosecond), zone);
  }

  /** Whole units since the epoch, rounded down. */
  since1970(unit: bigint): bigint {
    return (this.nanoseconds - floorRemainder(this.nanoseconds, unit)) / unit;
  }

  get clock(): Clock {
    spend(15);
    const instant = Number(this.since1970(MILLISECOND));
    const offset = this.zone.offsetAt(instant);
    const date = new Date(instant + offset * 1000);
    const newYear = new Date(date).setUTCMonth(0, 1);
    if (Number.isNaN(newYear)) throw new RangeError('Invalid time value');
    return {
      year: date.getUTCFullYear(),
      month: date.getUTCMonth() + 1,
      day: date.getUTCDate(),
      hour: date.getUTCHours(),
      minute: date.getUTCMinutes(),
      second: date.getUTCSeconds(),
      nanosecond: Number(floorRemainder(this.nanoseconds, SECOND)),
      weekday: date.getUTCDay(),
      yearDay: (date.getTime() - newYear) / DAY_MILLISECONDS + 1,
      offset,
      abbreviation: () => this.zone.abbreviationAt(instant),
    };
  }

  add(nanoseconds: bigint): Time {
    return new Time(this.nanoseconds + nanoseconds, this.zone);
  }

  in(zone: Zone): Time {
    return new Time(this.nanoseconds, zone);
  }

  format(layout: string): string {
    return formatClock(this.clock, layout);
  }

  override get rank(): bigint {
    return this.nanoseconds;
  }

  toScalar(): string {
    return this.format(RFC3339_NANO);
  }

  toString(): string {
    return this.format('2006-01-02 15:04:05.999999999 -0700 MST');
  }
}

/** Go's zero time, the start of year 1. */
export const ZERO_TIME = new Time(-62_135_596_800n * SECOND);

export function floorRemainder(value: bigint, unit: bigint): bigint {
  return ((value % unit) + unit) % unit;
}
