import { type Datum, typeName } from '../data/datum.ts';
import { importValue, type Value } from '../data/value.ts';
import { display, displayFloat, padExponent } from './display.ts';
import { quote } from './quote.ts';

interface Directive {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly verb: string;
}

const DIRECTIVE = /%([-+# 0]{0,10})(\d{0,3})(?:\.(\d{0,2}))?(?:\[(\d{1,3})\])?([^]?)/gu;
const BASES: Record<string, [radix: number, prefix: string]> = {
  d: [10, ''],
  v: [10, ''],
  b: [2, '0b'],
  o: [8, '0'],
  x: [16, '0x'],
  X: [16, '0x'],
};

/** Go's `Sprintf`. As there, a mistake in the format shows in the result, as in `%!s(int=1)`. */
export function sprintf(format: string, ...values: Value[]): string {
  const args = values.map((value) => importValue(value));
  let next = 0;
  let reordered = false;
  const text = format.replace(DIRECTIVE, (...groups: (string | undefined)[]) => {
    const [, flags = '', width, precision, position, verb] = groups;
    if (verb === '%') return '%';
    if (!verb) return '%!(NOVERB)';
    reordered ||= position !== undefined;
    if (position) next = Number(position) - 1;
    const arg = args[next++];
    if (arg === undefined) return `%!${verb}(${position ? 'BADINDEX' : 'MISSING'})`;
    const directive = {
      flags,
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
      verb,
    };
    return formatOne(arg, directive) ?? `%!${verb}(${described(arg, (shown) => pad(shown, directive))})`;
  });
  const extra = reordered ? [] : args.slice(next);
  return extra.length > 0 ? `${text}%!(EXTRA ${extra.map((arg) => described(arg)).join(', ')})` : text;
}

function described(arg: Datum, padded = (shown: string): string => shown): string {
  return `${typeof arg === 'number' ? 'float64' : typeName(arg)}=${padded(display(arg))}`;
}

function formatOne(arg: Datum, directive: Directive): string | undefined {
  const { verb, precision } = directive;
  if (typeof arg === 'bigint') return formatInt(arg, directive);
  if (typeof arg === 'number') return formatFloat(arg, directive);
  if (verb === 'v' || verb === (typeof arg === 'boolean' ? 't' : 's'))
    return pad(display(arg).slice(0, precision), directive);
  return verb === 'q' && typeof arg === 'string' ? pad(quote(arg), directive) : undefined;
}

function formatInt(value: bigint, directive: Directive): string | undefined {
  const { flags, precision, verb } = directive;
  if (verb === 'c')
    return pad(String.fromCodePoint(value >= 0n && value <= 0x10ffffn ? Number(value) : 0xfffd), directive);
  const base = BASES[verb];
  if (!base) return undefined;
  const [radix, prefix] = base;
  const sign = signOf(value < 0n, flags);
  const zeroFilled = flags.includes('0') && !flags.includes('-') ? directive.width - sign.length : 0;
  const digits = (value < 0n ? -value : value).toString(radix).padStart(precision ?? zeroFilled, '0');
  const text = sign + (flags.includes('#') ? prefix : '') + digits;
  return pad(verb === 'X' ? text.toUpperCase() : text, { ...directive, flags: flags.replaceAll('0', '') });
}

function formatFloat(value: number, directive: Directive): string | undefined {
  const { flags, precision, verb, width } = directive;
  const size = Math.abs(value);
  let digits: string;
  if (/[fF]/.test(verb)) digits = size.toFixed(precision ?? 6);
  else if (/[eE]/.test(verb)) digits = padExponent(size.toExponential(precision ?? 6));
  else if (/[gGv]/.test(verb)) digits = displayFloat(precision ? Number(size.toPrecision(precision)) : size);
  else return undefined;
  const sign = signOf(value < 0, flags);
  if (flags.includes('0') && !flags.includes('-')) digits = digits.padStart(width - sign.length, '0');
  return pad(sign + (/[EG]/.test(verb) ? digits.toUpperCase() : digits), directive);
}

function signOf(negative: boolean, flags: string): string {
  if (negative) return '-';
  return ['+', ' '].find((flag) => flags.includes(flag)) ?? '';
}

function pad(text: string, { flags, width }: Directive): string {
  return flags.includes('-') ? text.padEnd(width) : text.padStart(width, flags.includes('0') ? '0' : ' ');
}
