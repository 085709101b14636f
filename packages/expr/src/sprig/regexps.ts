import { spend, spendOnText } from '../budget.ts';
import { define, int, type Library, text } from '../functions/define.ts';
import { matches, regexpOf, spendOnSearch } from '../go/regexp.ts';
import { forgiving } from './casts.ts';

interface Match {
  readonly start: number;
  readonly end: number;
  /** A group by number or name; empty if there is none. */
  group(key: string): string;
}

/** As in Go, an empty match right after another match does not count. */
function* matchesIn(pattern: string, whole: string, limit = -1): Generator<Match> {
  const compiled = regexpOf(pattern);
  spendOnSearch(compiled, whole.length);
  // Where a match can go round a repetition, as in `a*b|a` or `(a*b)?a`, each search may read all the rest again.
  const mayReadAhead = /[*+}][^]/.test(pattern) && /\||\)(?:\\[QE])*[?*+{]/.test(pattern);
  const matcher = compiled.matcher(whole);
  const names: Record<string, number> = compiled.namedGroups();
  const group = (key: string): string => {
    const index = Object.hasOwn(names, key) ? Number(names[key]) : Number(key);
    return Number.isInteger(index) && index <= compiled.groupCount() ? (matcher.group(index) ?? '') : '';
  };
  let previousEnd = -1;
  for (let count = 0; count !== limit && matcher.find();) {
    const [start, end] = [matcher.start(), matcher.end()];
    spend(30);
    if (mayReadAhead) spendOnSearch(compiled, whole.length - end);
    if (end === previousEnd) continue;
    previousEnd = end;
    count++;
    yield { start, end, group };
  }
}

function replaceAll(pattern: string, whole: string, replacement: (match: Match) => string): string {
  let result = '';
  let done = 0;
  for (const match of matchesIn(pattern, whole)) {
    const piece = replacement(match);
    spendOnText(piece.length);
    result += whole.slice(done, match.start) + piece;
    done = match.end;
  }
  return result + whole.slice(done);
}

function expand(template: string, match: Match): string {
  spendOnText(template.length);
  return template.replaceAll(/\$(?:\$|\{(\w+)\}|(\w+))/g, (_, braced?: string, bare?: string) => {
    const key = braced ?? bare;
    const value = key === undefined ? '$' : match.group(key);
    spendOnText(value.length);
    return value;
  });
}

function splitAt(pattern: string, whole: string, count: number): string[] {
  if (count === 0) return [];
  const pieces: string[] = [];
  let done = 0;
  let lastStart = -1;
  for (const { start, end } of matchesIn(pattern, whole)) {
    if (pieces.length === count - 1) break;
    if (end > 0) pieces.push(whole.slice(done, start));
    [lastStart, done] = [start, end];
  }
  return lastStart === whole.length && whole !== '' ? pieces : [...pieces, whole.slice(done)];
}

function findAll(pattern: string, whole: string, limit: number): string[] {
  return Array.from(matchesIn(pattern, whole, limit), ({ start, end }) => whole.slice(start, end));
}

const mustRegexMatch = define([text, text], matches);

export const REGEXPS: Library = {
  mustRegexMatch,
  regexMatch: forgiving(mustRegexMatch, false),
  regexFind: define([text, text], (pattern, whole) => findAll(pattern, whole, 1)[0] ?? ''),
  regexFindAll: define([text, text, int], (pattern, whole, limit) => findAll(pattern, whole, limit)),
  regexReplaceAll: define([text, text, text], (pattern, whole, template) =>
    replaceAll(pattern, whole, (match) => expand(template, match)),
  ),
  regexReplaceAllLiteral: define([text, text, text], (pattern, whole, literal) =>
    replaceAll(pattern, whole, () => literal),
  ),
  regexSplit: define([text, text, int], (pattern, whole, count) => splitAt(pattern, whole, count)),
  regexQuoteMeta: define([text], (whole) => {
    spend(whole.length / 2);
    return whole.replaceAll(/[\\.+*?()|[\]{}^$]/g, '\\$&');
  }),
};
