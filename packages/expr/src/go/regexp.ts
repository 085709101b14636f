import { RE2JS, RE2JSException } from 're2js';
import { spend } from '../budget.ts';
import { cached } from '../cache.ts';
import { Fault } from '../errors.ts';

const MAX_PATTERN_LENGTH = 10_000;
const MAX_PROGRAM_SIZE = 20_000;
/** A compiled pattern also keeps the states of its automaton, so few are cached. */
const CACHE_OVERHEAD = 10_000;
const STEPS_PER_UNIT = 16;

function compileAnew(pattern: string): RE2JS {
  if (pattern.length > MAX_PATTERN_LENGTH) {
    throw new Fault(`a regular expression may have at most ${MAX_PATTERN_LENGTH} characters`);
  }
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    throw error instanceof RE2JSException ? new Fault(error.message) : error;
  }
}

const compile = cached(compileAnew, (compiled) => CACHE_OVERHEAD + compiled.programSize());

/** Compiles a pattern in Go's syntax. It costs the same when cached, so that a result never depends on the cache. */
export function regexpOf(pattern: string): RE2JS {
  spend(pattern.length);
  const compiled = compile(pattern);
  spend(compiled.programSize());
  if (compiled.programSize() > MAX_PROGRAM_SIZE) throw new Fault('the regular expression repeats too much');
  return compiled;
}

/** One search takes time in proportion to the pattern's size times the text's. */
export function spendOnSearch(compiled: RE2JS, length: number): void {
  spend((compiled.programSize() * length) / STEPS_PER_UNIT);
}

export function matches(pattern: string, text: string): boolean {
  const compiled = regexpOf(pattern);
  spendOnSearch(compiled, text.length);
  return compiled.test(text);
}
