import { spend, spendOnce } from '../budget.ts';
import { cached } from '../cache.ts';
import { Opaque } from '../data/datum.ts';
import { Fault } from '../errors.ts';

/** A look-up in the time zone database costs about as much as this many ordinary operations. */
const LOOKUP_COST = 100;
const LOAD_COST = 10_000;
const CACHE_OVERHEAD = 10_000;

export abstract class Zone extends Opaque {
  readonly typeName = 'time.Location';
  readonly name: string;

  constructor(name: string) {
    super();
    this.name = name;
  }

  /** Seconds east of UTC at an instant, given in milliseconds. */
  abstract offsetAt(instant: number): number;
  /** Such as `CET`, or empty where there is none. */
  abstract abbreviationAt(instant: number): string;

  toString(): string {
    return this.name;
  }

  toScalar(): string {
    return this.name;
  }
}

export class FixedZone extends Zone {
  readonly #offset: number;

  constructor(name: string, offset: number) {
    super(name);
    this.#offset = offset;
  }

  offsetAt(): number {
    return this.#offset;
  }

  abbreviationAt(): string {
    return this.name;
  }
}

export const UTC = new FixedZone('UTC', 0);

class NamedZone extends Zone {
  readonly #offsets = this.#format('en-US', 'longOffset');
  #abbreviations: Intl.DateTimeFormat[] | undefined;

  offsetAt(instant: number): number {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /([-+])(\d+):(\d+)(?::(\d+))?/.exec(zoneName(this.#offsets, instant)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  }

  abbreviationAt(instant: number): string {
    // Each locale has abbreviations only for the zones that its speakers know.
    this.#abbreviations ??= ['en-US', 'en-GB', 'en-AU', 'en-IN', 'ja-JP'].map((tag) => this.#format(tag, 'short'));
    return this.#abbreviations.map((format) => zoneName(format, instant)).find((name) => /^[A-Z]+$/.test(name)) ?? '';
  }

  #format(locale: string, timeZoneName: 'short' | 'longOffset'): Intl.DateTimeFormat {
    return new Intl.DateTimeFormat(locale, { timeZone: this.name, timeZoneName });
  }
}

function zoneName(format: Intl.DateTimeFormat, instant: number): string {
  spend(LOOKUP_COST);
  return format.formatToParts(instant).find((part) => part.type === 'timeZoneName')?.value ?? '';
}

/** `Local` is UTC, so that a result does not depend on where the controller runs. */
export function loadZone(name: string): Zone {
  if (name === '' || name === 'UTC' || name === 'Local') return UTC;
  spend(LOOKUP_COST);
  spendOnce(`zone ${name}`, () => LOAD_COST);
  return namedZone(name);
}

const namedZone = cached(findZone, () => CACHE_OVERHEAD);

function findZone(name: string): Zone {
  try {
    return new NamedZone(name);
  } catch (error) {
    throw error instanceof RangeError ? new Fault(`unknown time zone ${name}`) : error;
  }
}
