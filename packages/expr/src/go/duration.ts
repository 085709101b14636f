import { spend } from '../budget.ts';
import { Opaque, wrapInt } from '../data/datum.ts';
import { Fault } from '../errors.ts';

export const MILLISECOND = 1_000_000n;
export const SECOND = 1000n * MILLISECOND;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;

const UNITS = new Map(
  Object.entries({ ns: 1n, us: 1000n, µs: 1000n, μs: 1000n, ms: MILLISECOND, s: SECOND, m: MINUTE, h: HOUR }),
);

export class Duration extends Opaque {
  readonly typeName = 'time.Duration';
  readonly nanoseconds: bigint;

  constructor(nanoseconds: bigint) {
    super();
    this.nanoseconds = wrapInt(nanoseconds);
  }

  /** Stops at about 292 years either way, as in Go. */
  static between(start: bigint, end: bigint): Duration {
    const span = end - start;
    if (span === wrapInt(span)) return new Duration(span);
    return new Duration(span > 0n ? 2n ** 63n - 1n : -(2n ** 63n));
  }

  /** Reads Go's form, such as `1h30m` or `-1.5s`. */
  static parse(text: string): Duration {
    const invalid = (): Fault => new Fault(`invalid duration "${text.slice(0, 60)}"; write it like 90s, 1.5h or 2h45m`);
    spend(10 + text.length * 6);
    const body = text.replace(/^[-+]/, '');
    if (body === '0') return new Duration(0n);
    let total = 0n;
    let length = 0;
    for (const [term, whole = '', fraction = '', name = ''] of body.matchAll(
      /(\d{0,20})(?:\.(\d{0,30}))?([^\d.]+)/gy,
    )) {
      const unit = UNITS.get(name);
      if (unit === undefined || whole + fraction === '') throw invalid();
      total += (BigInt(whole + fraction) * unit) / 10n ** BigInt(fraction.length);
      length += term.length;
    }
    if (length === 0 || length < body.length || total !== wrapInt(total)) throw invalid();
    return new Duration(text.startsWith('-') ? -total : total);
  }

  override get rank(): bigint {
    return this.nanoseconds;
  }

  toScalar(): bigint {
    return this.nanoseconds;
  }

  toString(): string {
    const size = this.nanoseconds < 0n ? -this.nanoseconds : this.nanoseconds;
    const sign = this.nanoseconds < 0n ? '-' : '';
    if (size === 0n) return '0s';
    if (size < 1000n) return `${sign}${size}ns`;
    if (size < MILLISECOND) return `${sign}${decimal(size, 1000n)}µs`;
    if (size < SECOND) return `${sign}${decimal(size, MILLISECOND)}ms`;
    const hours = size >= HOUR ? `${size / HOUR}h` : '';
    const minutes = size >= MINUTE ? `${(size % HOUR) / MINUTE}m` : '';
    return `${sign}${hours}${minutes}${decimal(size % MINUTE, SECOND)}s`;
  }
}

function decimal(amount: bigint, unit: bigint): string {
  const digits = String((amount % unit) + unit).slice(1);
  const fraction = digits.replace(/0+$/, '');
  return fraction ? `${amount / unit}.${fraction}` : String(amount / unit);
}
