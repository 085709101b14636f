import { indexOf, join, repeat, replace, split, trimCharacters, trimPrefix, trimSuffix, upper } from '../go/strings.ts';
import { define, int, type Library, list, optional, text } from './define.ts';

function splitAfter(whole: string, separator: string, count?: number): string[] {
  return split(whole, separator, count).map((piece, index, all) =>
    index < all.length - 1 ? piece + separator : piece,
  );
}

export const STRINGS: Library = {
  trim: define([text, optional(text)], (whole, cutset) =>
    cutset === undefined ? whole.trim() : trimCharacters(whole, cutset),
  ),
  trimPrefix: define([text, optional(text)], (whole, prefix = ' ') => trimPrefix(whole, prefix)),
  trimSuffix: define([text, optional(text)], (whole, suffix = ' ') => trimSuffix(whole, suffix)),
  upper: define([text], upper),
  lower: define([text], (whole) => whole.toLowerCase()),
  split: define([text, text, optional(int)], split),
  splitAfter: define([text, text, optional(int)], splitAfter),
  replace: define([text, text, text, optional(int)], replace),
  repeat: define([text, int], repeat),
  join: define([list, optional(text)], (pieces, separator = '') => join(pieces.map(text.convert), separator)),
  indexOf: define([text, text], (whole, part) => indexOf(whole, part)),
  lastIndexOf: define([text, text], (whole, part) => indexOf(whole, part, { last: true })),
  hasPrefix: define([text, text], (whole, prefix) => whole.startsWith(prefix)),
  hasSuffix: define([text, text], (whole, suffix) => whole.endsWith(suffix)),
};
