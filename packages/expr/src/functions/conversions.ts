import { type Datum, isNumeric, Opaque, truncateToInt, typeName, wrapInt } from '../data/datum.ts';
import { readJson, writeJson } from '../data/json.ts';
import { Fault } from '../errors.ts';
import { display } from '../go/display.ts';
import { quote } from '../go/quote.ts';
import { anything, define, type Library, text } from './define.ts';

export function parseInteger(digits: string): bigint | undefined {
  if (!/^[-+]?\d{1,100}$/.test(digits)) return undefined;
  const value = BigInt(digits);
  return value === wrapInt(value) ? value : undefined;
}

export function parseFloat64(digits: string): number | undefined {
  if (/^[-+]?inf(inity)?$/i.test(digits)) return digits.startsWith('-') ? -Infinity : Infinity;
  if (/^nan$/i.test(digits)) return NaN;
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(digits) ? Number(digits) : undefined;
}

function cannotConvert(value: Datum, wanted: string): never {
  const subject = typeof value === 'string' ? quote(value.slice(0, 60)) : typeName(value);
  throw new Fault(`cannot convert ${subject} to ${wanted}`);
}

export function toInt(value: Datum): bigint {
  const plain = value instanceof Opaque ? value.toScalar() : value;
  if (isNumeric(plain)) return typeof plain === 'bigint' ? plain : truncateToInt(plain);
  return (typeof plain === 'string' ? parseInteger(plain) : undefined) ?? cannotConvert(value, 'an integer');
}

export function toFloat(value: Datum): number {
  if (isNumeric(value)) return Number(value);
  return (typeof value === 'string' ? parseFloat64(value) : undefined) ?? cannotConvert(value, 'a number');
}

export function encodeBase64(plain: string): string {
  return Buffer.from(plain).toString('base64');
}

export function decodeBase64(encoded: string): string {
  const compact = encoded.replaceAll(/[\r\n]/g, '');
  if (compact.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(compact)) throw new Fault('illegal base64 data');
  return Buffer.from(compact, 'base64').toString();
}

export const CONVERSIONS: Library = {
  type: define([anything], typeName),
  int: define([anything], toInt),
  float: define([anything], toFloat),
  string: define([anything], display),
  toJSON: define([anything], (value) => writeJson(value, { indent: '  ' })),
  fromJSON: define([text], readJson),
  toBase64: define([text], encodeBase64),
  fromBase64: define([text], decodeBase64),
};
