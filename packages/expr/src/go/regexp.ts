import { RE2JS, RE2JSException } from 're2js';
import { spend, spendOnce } from '../budget.ts';
import { cached } from '../cache.ts';
import { Fault } from '../errors.ts';
import { compileCost, expandedSize } from './regexp-cost.ts';

const MAX_PATTERN_LENGTH = 10_000;
const MAX_PROGRAM_SIZE = 20_000;
/** A compiled pattern also keeps the memory of its searches, so few are cached. */
const CACHE_OVERHEAD = 10_000;
const STEPS_PER_UNIT = 4;
const SEARCH_COST = 20;

function compileAnew(pattern: string): RE2JS {
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    throw error instanceof RE2JSException ? new Fault(error.message) : error;
  }
}

const compile = cached(compileAnew, (compiled) => CACHE_OVERHEAD + compiled.programSize());

/** Compiles a pattern in Go's syntax. */
export function regexpOf(pattern: string): RE2JS {
  if (pattern.length > MAX_PATTERN_LENGTH) {
    throw new Fault(`a regular expression may have at most ${MAX_PATTERN_LENGTH} characters`);
  }
  spend(SEARCH_COST + pattern.length / 4);
  spendOnce(`regexp ${pattern}`, () => {
    spend(pattern.length * 4);
    if (expandedSize(pattern) > MAX_PROGRAM_SIZE) throw new Fault('the regular expression repeats too much');
    return compileCost(pattern);
  });
  try {
    return compile(pattern);
  } catch (error) {
    // A failure is not cached, and some of Sprig's functions go on after one.
    spend(compileCost(pattern));
    throw error;
  }
}

/** One search takes time in proportion to the pattern's size times the text's. */
export function spendOnSearch(compiled: RE2JS, length: number): void {
  spend((compiled.programSize() * length) / STEPS_PER_UNIT);
}

export function matches(pattern: string, text: string): boolean {
  const compiled = regexpOf(pattern);
  spendOnSearch(compiled, text.length);
  // `test` builds an automaton as it goes, which is several times slower at worst and stays in the cache.
  return compiled.matcher(text).find();
}
