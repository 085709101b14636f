import { evaluate, FUNCTION_NAMES } from '@tiphys/expr';
import * as fc from 'fast-check';
import { environment, isLocated } from './expression-targets.ts';
import type { Input } from './inputs.ts';
import type { Target } from './target.ts';

export const callTarget: Target = {
  name: 'functions',
  words: '',
  samples: [],
  read: (text) => evaluate(text, environment),
  isRefusal: isLocated,
};

const small =
  `nil true 0 1 -1 7 2.5 0/0 1e300 9223372036854775807 '' 'a' '(' '%' '1.2.3' '2006' '\\ud800' [] [1,'a'] [[nil]] {} item now() duration('1h')`.split(
    ' ',
  );
const large = [
  "repeat('a',4000000)",
  "repeat('aß /.<1',500000)",
  "repeat('[',1000000)",
  '1..500000',
  '3000000',
  "sprig.split(',',repeat(',',100000))",
  'reduce(1..450,[#acc],1)',
];

/** Calls of any function with any arguments. */
export function calls(size: 'small' | 'large'): fc.Arbitrary<Input> {
  const argument = fc.constantFrom(...(size === 'small' ? small : [...large, ...large, "''", "'a'", '1', '-1']));
  return fc
    .tuple(fc.constantFrom(...FUNCTION_NAMES), fc.array(argument, { maxLength: 3 }))
    .map(([name, args]): Input => [[`${name}(${args.join()})`, 1]]);
}
