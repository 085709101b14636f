import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as expr from './index.ts';
import { environmentOf } from './testing/environment.ts';

const data = { a: [{ b: 1 }, { b: 'x' }], b: null };
const env = environmentOf({ 'a.b': '1', 'steps.x': null, item: data, json: JSON.stringify(data) });
const settings = { seed: 20_261_225, numRuns: 2000 };

function soupOf(words: string): fc.Arbitrary<string> {
  const word = fc.constantFrom(' ', '\n', '\\', '\ud800', ...words.split(' '));
  return fc
    .array(fc.oneof({ arbitrary: word, weight: 20 }, fc.string({ maxLength: 2 })), { maxLength: 10 })
    .map((all) => all.join(''));
}

function expectValueOrLocatedError(work: () => unknown): void {
  let outcome: unknown;
  try {
    outcome = work() !== undefined;
  } catch (error) {
    outcome = error instanceof expr.ExpressionError ? error.offset >= 0 && error.offset <= error.source.length : error;
  }
  expect(outcome).toBe(true);
}

const PATH = '$ @ . .. a b * [ ] ( ) ?( 0 -1 : , " \' == > =~ && ! / + length';

test.each([
  {
    name: 'expr-lang',
    words:
      '1 0x 2.5 "s" \' ` a .b item nil true ( ) [ ] { } , : ? ?. ?? .. + - ** % < == in not | # let = ; if else map( sprig. /*',
    run: (text: string) => expr.evaluate(text, env),
  },
  {
    name: 'tags',
    words: '{{ }} {{= { } = a.b steps.x item item. " \' ` 1 +',
    run: (text: string) => [expr.referencesIn(text), expr.substitute(text, env)],
  },
  {
    name: 'when',
    words: "a 1 . 'x' '2024-13-01' \" [ ] ( ) , == < =~ in && ! ~ - + / << ** ? : true",
    run: expr.evaluateWhen,
  },
  { name: 'depends', words: 'a b-c . Failed && || & ! ( )', run: expr.parseDepends },
  {
    name: 'kubectl JSONPath',
    words: `${PATH} { } range end`,
    run: (text: string) => expr.kubectlJsonPath(`{${text}}`, data),
  },
  {
    name: 'jsonpath()',
    words: PATH,
    run: (text: string) => expr.evaluate(`jsonpath(json, ${JSON.stringify(`$${text}`)})`, env),
  },
  {
    name: 'printf',
    words: '% d s f x c q 0 5 . - + # [1] [9]',
    run: (text: string) => expr.sprintf(text, -5, 'a', 1.5),
  },
])('any text gives $name a value or a located error', async ({ words, run }) => {
  await fc.assert(
    fc.property(soupOf(words), (text) => expectValueOrLocatedError(() => run(text))),
    settings,
  );
});

test('any arguments give any function a value or a located error', async () => {
  const argument = fc.constantFrom(
    ...`nil true 0 1 -1 7 2.5 0/0 1e300 9223372036854775807 '' 'a' '(' '%' '1.2.3' '2006' '\\ud800' [] [1,'a'] [[nil]] {} item now() duration('1h')`.split(
      ' ',
    ),
  );
  const call = fc.tuple(fc.constantFrom(...expr.FUNCTION_NAMES), fc.array(argument, { maxLength: 3 }));
  await fc.assert(
    fc.property(call, ([name, args]) => expectValueOrLocatedError(() => expr.evaluate(`${name}(${args.join()})`, env))),
    { ...settings, numRuns: 10_000 },
  );
});
