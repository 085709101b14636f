import * as fc from 'fast-check';

export interface Language {
  /** Its tokens and some halves of them, with spaces between. */
  words: string;
  /** Valid texts, to be damaged. */
  samples: readonly string[];
}

/** A text as pieces and how often each repeats, so that a huge one can be printed and shrunk. */
export type Input = readonly (readonly [piece: string, times: number])[];

export function textOf(input: Input): string {
  return input.map(([piece, times]) => piece.repeat(times)).join('');
}

const awkward = [' ', '\n', '\r\n', '\t', '\\', '\0', '\ud800', '😀', '__proto__', 'constructor', '9'.repeat(20)];

function soupOf({ words }: Language, maxLength: number): fc.Arbitrary<string> {
  const word = fc.oneof(
    { arbitrary: fc.constantFrom(' ', ...words.split(' ')), weight: 16 },
    { arbitrary: fc.constantFrom(...awkward), weight: 2 },
    fc.string({ maxLength: 2 }),
  );
  return fc.array(word, { maxLength }).map((all) => all.join(''));
}

/** A sample with a part of it replaced. */
function damaged(language: Language, times: fc.Arbitrary<number>): fc.Arbitrary<Input> {
  return fc
    .tuple(fc.constantFrom(...language.samples), fc.nat(999), fc.nat(4), soupOf(language, 3), times)
    .map(([sample, place, cut, added, count]): Input => {
      const at = place % (sample.length + 1);
      return [
        [sample.slice(0, at), 1],
        [added || sample.slice(at, at + cut), count],
        [sample.slice(at + cut), 1],
      ];
    });
}

export function shortInputs(language: Language): fc.Arbitrary<Input> {
  const soup = soupOf(language, 10).map((text): Input => [[text, 1]]);
  return fc.oneof(soup, damaged(language, fc.constant(1)));
}

/** Long chains and deep nests, which show recursion without a limit and work that grows faster than the text. */
export function longInputs(language: Language, times: number): fc.Arbitrary<Input> {
  const soup = soupOf(language, 3);
  const nest = fc
    .tuple(soup, soup, soup, soup)
    .map((pieces): Input => pieces.map((piece, index) => [piece, index % 2 === 1 ? times : 1]));
  return fc.oneof(nest, damaged(language, fc.constant(times)));
}
