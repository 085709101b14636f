import { spend } from '../budget.ts';
import { type Datum, isNumeric, truncateToInt, wrapInt } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { parseFloat64 } from '../functions/conversions.ts';
import { type Builtin, type } from '../functions/define.ts';
import { display } from '../go/display.ts';
import { Ordinal } from '../go/ordinal.ts';

/** Throwing is slow. */
const FAULT_COST = 300;

// Sprig's conversions never fail: what they cannot read is zero.

export const looseInt = type((value): bigint => {
  if (isNumeric(value)) return typeof value === 'bigint' ? value : truncateToInt(Number.isFinite(value) ? value : 0);
  if (value instanceof Ordinal) return value.toScalar();
  if (typeof value !== 'string') return value === true ? 1n : 0n;
  const [, sign, digits] =
    /^([-+]?)(0x[\da-f]{1,16}|0b[01]{1,64}|0o?[0-7]{1,22}|0|[1-9]\d{0,18})(?:\.\d*)?$/i.exec(value) ?? [];
  const magnitude = BigInt(digits?.replace(/^0(?=\d)/, '0o') ?? 0);
  const signed = sign === '-' ? -magnitude : magnitude;
  return signed === wrapInt(signed) ? signed : 0n;
});

export const looseFloat = type((value): number => {
  if (typeof value === 'string') return parseFloat64(value) ?? 0;
  return isNumeric(value) || value === true ? Number(value) : 0;
});

export function toStrings(value: Datum): string[] {
  const items = Array.isArray(value) ? value : [value];
  return items.filter((item) => item !== null).map((item) => display(item));
}

export function isEmpty(value: Datum): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return value instanceof Map ? value.size === 0 : !value;
}

/** The form of a `must…` function that gives `fallback` in place of an error. */
export function forgiving(strict: Builtin, fallback: Datum): Builtin {
  return {
    ...strict,
    call(args, env) {
      try {
        return strict.call(args, env);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        spend(FAULT_COST);
        return fallback;
      }
    },
  };
}
