import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { calls, callTarget } from './calls.ts';
import { longInputs, shortInputs, textOf } from './inputs.ts';
import { attempt } from './target.ts';
import { targets } from './targets.ts';

const seed = 20_261_225;

async function expectValueOrRefusal(target, inputs, numRuns: number) {
  const property = fc.property(inputs, (input: any) => void attempt(target, textOf(input)));
  await fc.assert(property, { seed, numRuns });
}

describe.each(targets)('$name', (target) => {
  test('reads its samples', () => {
    expect(target.samples.filter((sample) => attempt(target, sample) !== 'value')).toEqual([]);
  });

  test('gives a value or a located error for any short text', () =>
    expectValueOrRefusal(target, shortInputs(target), target.name === 'spec' ? 200 : 1000));

  test('and for any long one', () => expectValueOrRefusal(target, longInputs(target, 10_000), 8));
});

test('any arguments give any function a value or a located error', () =>
  expectValueOrRefusal(callTarget, calls('small'), 10_000));
