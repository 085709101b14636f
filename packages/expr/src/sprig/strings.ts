import { spend } from '../budget.ts';
import { type Datum, type Dict, sortedTexts } from '../data/datum.ts';
import { anything, define, int, type Library, rest, text, type } from '../functions/define.ts';
import { display } from '../go/display.ts';
import { quote } from '../go/quote.ts';
import {
  contains,
  join,
  repeat,
  replace,
  split,
  trimCharacters,
  trimPrefix,
  trimSuffix,
  upper,
} from '../go/strings.ts';
import { toStrings } from './casts.ts';

const ELLIPSIS = '...';

/** A string that is worked on letter by letter, which costs more. */
const letters = type((value) => {
  const whole = text.convert(value);
  spend(whole.length * 10);
  return whole;
});

function substring(start: number, end: number, whole: string): string {
  return whole.slice(Math.max(0, start), end < 0 ? undefined : end);
}

function abbreviate(width: number, whole: string): string {
  return width < 4 || whole.length <= width ? whole : whole.slice(0, width - ELLIPSIS.length) + ELLIPSIS;
}

function abbreviateBoth(left: number, width: number, whole: string): string {
  if (width < 4 || (left > 0 && width < 7) || whole.length <= width) return whole;
  const start = Math.min(left, whole.length - (width - ELLIPSIS.length));
  return start <= 4 ? abbreviate(width, whole) : ELLIPSIS + abbreviate(width - ELLIPSIS.length, whole.slice(start));
}

function wrap(width: number, newline: string, whole: string, breakWords: boolean): string {
  const limit = Math.max(1, width);
  spend(whole.length);
  const lines: string[] = [];
  let start = 0;
  while (whole.length - start > limit) {
    if (whole[start] === ' ') {
      start++;
      continue;
    }
    const lastSpace = whole.slice(start, start + limit + 1).lastIndexOf(' ');
    const hardBreak = lastSpace < 0 && breakWords;
    const end = lastSpace >= 0 ? start + lastSpace : hardBreak ? start + limit : whole.indexOf(' ', start + limit);
    if (end < 0) break;
    lines.push(whole.slice(start, end));
    start = hardBreak ? end : end + 1;
  }
  return join([...lines, whole.slice(start)], newline || '\n');
}

function indent(width: number, whole: string): string {
  const margin = repeat(' ', width);
  return margin + replace(whole, '\n', `\n${margin}`);
}

/** `HTTPServer` gives `http_server`, and `Bld4Floor` gives `bld4_floor`. */
function separateWords(whole: string, separator: string): string {
  return whole
    .replaceAll(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|[-_\s]/gu, separator)
    .replaceAll(/(?<=(?<![\p{L}\p{N}])\p{L}{1,64})(?=\p{N}+\p{Ll})/gu, separator)
    .toLowerCase();
}

function camelCase(whole: string): string {
  return whole.replaceAll(/[^-_\s]+|[-_\s]+/g, (run, offset: number) => {
    if (/^[-_\s]/.test(run)) return offset === 0 || offset + run.length === whole.length ? run : run.slice(0, -1);
    return (run === upper(run) ? run.toLowerCase() : run).replace(/^./u, upper);
  });
}

function indexed(pieces: string[]): Dict {
  spend(pieces.length * 6);
  return new Map(pieces.map((piece, index) => [`_${index}`, piece]));
}

function spaced(values: Datum[], decorate: (piece: string) => string): string {
  return toStrings(values).map(decorate).join(' ');
}

const trimAll = define([text, text], (cutset, whole) => trimCharacters(whole, cutset));

export const STRINGS: Library = {
  hello: define([], () => 'Hello!'),
  trim: define([text], (whole) => whole.trim()),
  trimAll,
  trimall: trimAll,
  trimPrefix: define([text, text], (prefix, whole) => trimPrefix(whole, prefix)),
  trimSuffix: define([text, text], (suffix, whole) => trimSuffix(whole, suffix)),
  upper: define([text], upper),
  lower: define([text], (whole) => whole.toLowerCase()),
  title: define([letters], (whole) => whole.replaceAll(/(?<![\p{L}\p{N}_])\p{Ll}/gu, upper)),
  untitle: define([letters], (whole) => whole.replaceAll(/(?<!\S)\S/gu, (letter) => letter.toLowerCase())),
  swapcase: define([letters], (whole) =>
    whole.replaceAll(/(\p{Lu})|\p{Ll}/gu, (letter, isUpper) => (isUpper ? letter.toLowerCase() : upper(letter))),
  ),
  snakecase: define([letters], (whole) => separateWords(whole, '_')),
  kebabcase: define([letters], (whole) => separateWords(whole, '-')),
  camelcase: define([letters], camelCase),
  repeat: define([int, text], (count, whole) => repeat(whole, count)),
  substr: define([int, int, text], substring),
  trunc: define([int, text], (count, whole) => (count < 0 ? whole.slice(count) : whole.slice(0, count))),
  abbrev: define([int, text], abbreviate),
  abbrevboth: define([int, int, text], abbreviateBoth),
  nospace: define([letters], (whole) => whole.replaceAll(/\s/g, '')),
  initials: define([letters], (whole) => (whole.match(/(?<!\S)\S/gu) ?? []).join('')),
  wrap: define([int, text], (width, whole) => wrap(width, '\n', whole, false)),
  wrapWith: define([int, text, text], (width, newline, whole) => wrap(width, newline, whole, true)),
  contains: define([text, text], (part, whole) => contains(whole, part)),
  hasPrefix: define([text, text], (prefix, whole) => whole.startsWith(prefix)),
  hasSuffix: define([text, text], (suffix, whole) => whole.endsWith(suffix)),
  quote: define([rest(anything)], (values) => spaced(values, quote)),
  squote: define([rest(anything)], (values) => spaced(values, (piece) => `'${piece}'`)),
  cat: define([rest(anything)], (values) => toStrings(values).join(' ')),
  indent: define([int, text], indent),
  nindent: define([int, text], (width, whole) => `\n${indent(width, whole)}`),
  replace: define([text, text, text], (old, replacement, whole) => replace(whole, old, replacement)),
  plural: define([text, text, int], (one, many, count) => (count === 1 ? one : many)),
  toString: define([anything], (value) => display(value)),
  toStrings: define([anything], toStrings),
  join: define([text, anything], (separator, items) => join(toStrings(items), separator)),
  split: define([text, text], (separator, whole) => indexed(split(whole, separator))),
  splitn: define([text, int, text], (separator, count, whole) => indexed(split(whole, separator, count))),
  splitList: define([text, text], (separator, whole) => split(whole, separator)),
  sortAlpha: define([anything], (items) => sortedTexts(toStrings(items))),
};
