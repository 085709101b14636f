import { createHash } from 'node:crypto';
import { spend } from '../budget.ts';
import { Fault } from '../errors.ts';
import { decodeBase64, encodeBase64 } from '../functions/conversions.ts';
import { type Builtin, define, type Library, text } from '../functions/define.ts';

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';

/** Regroups a run of bits from values `from` bits wide into values `to` bits wide, padding the last with zeros. */
function regroup(values: ArrayLike<number>, from: number, to: number): number[] {
  spend(values.length * 8);
  const bits = Array.from(values, (value) => value.toString(2).padStart(from, '0')).join('');
  const groupAt = (index: number): number => parseInt(bits.slice(index * to, (index + 1) * to).padEnd(to, '0'), 2);
  return Array.from({ length: Math.ceil(bits.length / to) }, (_, index) => groupAt(index));
}

function encodeBase32(plain: string): string {
  const letters = regroup(Buffer.from(plain), 8, 5).map((value) => BASE32.charAt(value));
  return letters.join('').padEnd(Math.ceil(letters.length / 8) * 8, '=');
}

function decodeBase32(encoded: string): string {
  if (encoded.length % 8 !== 0 || !/^[A-Z2-7]*={0,6}$/.test(encoded)) throw new Fault('illegal base32 data');
  const values = Array.from(encoded.replaceAll('=', ''), (letter) => BASE32.indexOf(letter));
  return Buffer.from(regroup(values, 5, 8).slice(0, Math.floor((values.length * 5) / 8))).toString();
}

function adler32(plain: string): string {
  spend(plain.length / 2);
  const modulus = 65_521;
  let [low, high] = [1, 0];
  for (const byte of Buffer.from(plain)) {
    low = (low + byte) % modulus;
    high = (high + low) % modulus;
  }
  return String(high * 0x10000 + low);
}

function digest(algorithm: string): Builtin {
  return define([text], (plain) => {
    spend(20 + plain.length / 8);
    return createHash(algorithm).update(plain).digest('hex');
  });
}

export const ENCODINGS: Library = {
  b64enc: define([text], encodeBase64),
  b64dec: define([text], decodeBase64),
  b32enc: define([text], encodeBase32),
  b32dec: define([text], decodeBase32),
  sha1sum: digest('sha1'),
  sha256sum: digest('sha256'),
  sha512sum: digest('sha512'),
  adler32sum: define([text], adler32),
};
