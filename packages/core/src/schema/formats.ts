// What the Go types of Argo and Kubernetes can decode. The patterns mean the same in JavaScript and in RE2.
import { isBigNumber, isRecord } from '../json.ts';

export const integerRanges = {
  int32: [-(2n ** 31n), 2n ** 31n - 1n],
  int64: [-(2n ** 63n), 2n ** 63n - 1n],
  uint64: [0n, 2n ** 64n - 1n],
} as const;

export function isInteger(format: keyof typeof integerRanges, value: unknown): boolean {
  const digits = isBigNumber(value) && /^-?\d{1,20}$/.test(value.rawJSON) ? value.rawJSON : undefined;
  if (digits === undefined && !Number.isInteger(value)) return false;
  const [least, most] = integerRanges[format];
  const whole = digits === undefined ? (value as number) : BigInt(digits);
  return whole >= least && whole <= most;
}

const amount = String.raw`(\d+(\.\d*)?|\.\d+)([numkMGTPE]|[KMGTPE]i|[eE][+-]?\d{1,3})?`;
/** Kubernetes reads a unit without a number as zero. */
const unitAlone = '[numkMGTPE]|[KMGT]i';

const monthAndDay = String.raw`(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31`;
const leapYear = String.raw`\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00`;
const hourAndMinute = String.raw`([01]\d|2[0-3]):[0-5]\d`;
const clock = String.raw`${hourAndMinute}:[0-5]\d(\.\d+)?(Z|[+-]${hourAndMinute})`;

const lineEnds = String.raw`[\r\n]*`;
const sextet = `([A-Za-z0-9+/]${lineEnds})`;

export const textPatterns = {
  quantity: `^ *[+-]?(${amount}|${unitAlone}) *$`,
  time: String.raw`^(\d{4}-(${monthAndDay})|(${leapYear})-02-29)T${clock}$`,
  bytes: `^${lineEnds}(${sextet}{4})*((${sextet}{2}=${lineEnds}|${sextet}{3})=${lineEnds})?$`,
} as const;

const quantity = new RegExp(textPatterns.quantity);
const time = new RegExp(textPatterns.time);

export function isText(format: keyof typeof textPatterns, value: unknown): value is string {
  if (typeof value !== 'string') return false;
  if (format !== 'bytes') return (format === 'time' ? time : quantity).test(value);
  // The pattern would overflow the stack on a long text.
  const joined = value.replaceAll(/[\r\n]/g, '');
  return joined.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(joined);
}

/** Completes "but is ...". */
export function describeValue(value: unknown): string {
  if (value == null) return 'empty';
  if (Array.isArray(value)) return 'a list';
  return isRecord(value) ? 'a map' : JSON.stringify(value).slice(0, 60);
}
