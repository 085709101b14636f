import { RE2JS, RE2JSException } from 're2js';
import { spend } from '../budget.ts';
import { cached } from '../cache.ts';
import { Fault } from '../errors.ts';

const MAX_PATTERN_LENGTH = 10_000;
const MAX_PROGRAM_SIZE = 20_000;

const compile = cached((pattern): RE2JS => {
  if (pattern.length > MAX_PATTERN_LENGTH) {
    throw new Fault(`a regular expression may have at most ${MAX_PATTERN_LENGTH} characters`);
  }
  try {
    const compiled = RE2JS.compile(pattern);
    if (compiled.programSize() > MAX_PROGRAM_SIZE) throw new Fault('the regular expression repeats too much');
    return compiled;
  } catch (error) {
    throw error instanceof RE2JSException ? new Fault(error.message) : error;
  }
});

/** Compiles a pattern in Go's syntax and pays for running it over `text`, which takes linear time. */
export function regexpFor(pattern: string, text: string): RE2JS {
  const compiled = compile(pattern);
  spend(compiled.programSize() * (1 + text.length / 64));
  return compiled;
}

export function matches(pattern: string, text: string): boolean {
  return regexpFor(pattern, text).matcher(text).find();
}
