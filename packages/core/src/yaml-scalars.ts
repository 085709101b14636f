import { bigNumber, type JsonValue } from './json.ts';

const spelledAs = (value: JsonValue, spellings: string): [string, JsonValue][] =>
  spellings.split(' ').map((spelling) => [spelling, value]);

const words = new Map<string, JsonValue>([
  ...spelledAs(true, 'y Y yes Yes YES true True TRUE on On ON'),
  ...spelledAs(false, 'n N no No NO false False FALSE off Off OFF'),
  ...spelledAs(null, ' ~ null Null NULL'),
]);

const integer = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|[1-9]\d*|0)$/;
const float = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

/** The value of an unquoted scalar as kubectl reads it: YAML 1.1 without dates and base 60. */
export function resolvePlainScalar(source: string): JsonValue {
  const word = words.get(source);
  if (word !== undefined) return word;
  if (!/^[-+.\d]/.test(source) || source.length > 400) return source;

  const digits = source.replaceAll('_', '');
  const [, sign, magnitude] = integer.exec(digits) ?? [];
  if (magnitude !== undefined) {
    const value = BigInt(magnitude.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
    return Number.isSafeInteger(Number(value)) ? Number(value) : bigNumber(String(value));
  }
  return float.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : source;
}
