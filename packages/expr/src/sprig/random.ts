import { spend, spendOnSort } from '../budget.ts';
import { Fault } from '../errors.ts';
import { type Builtin, define, environment, int, type Library, text } from '../functions/define.ts';
import { characters } from '../lang/access.ts';
import type { Environment } from '../variables.ts';

const ASCII = Array.from({ length: 95 }, (_, index) => String.fromCodePoint(32 + index));

const below = (bound: number, env: Environment): number => Math.floor(env.random() * bound);

function draw(count: number, bound: number, env: Environment): number[] {
  spend(count * 3);
  return Array.from({ length: Math.max(0, count) }, () => below(bound, env));
}

function randomText(allowed: RegExp): Builtin {
  const alphabet = ASCII.filter((char) => allowed.test(char)).join('');
  return define([int, environment], (length, env) =>
    draw(length, alphabet.length, env)
      .map((index) => alphabet.charAt(index))
      .join(''),
  );
}

function uuid(env: Environment): string {
  spend(100);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replaceAll(/[xy]/g, (slot) =>
    (slot === 'x' ? below(16, env) : 8 + below(4, env)).toString(16),
  );
}

function randomInt(min: number, max: number, env: Environment): bigint {
  if (max <= min) throw new Fault('the upper bound must be above the lower');
  return BigInt(min + below(max - min, env));
}

function shuffle(whole: string, env: Environment): string {
  spendOnSort(whole.length);
  const drawn = characters(whole).map((char) => ({ char, place: env.random() }));
  return drawn
    .sort((a, b) => a.place - b.place)
    .map(({ char }) => char)
    .join('');
}

export const RANDOM: Library = {
  randAlphaNum: randomText(/[a-z\d]/i),
  randAlpha: randomText(/[a-z]/i),
  randNumeric: randomText(/\d/),
  randAscii: randomText(/./),
  randBytes: define([int, environment], (count, env) => Buffer.from(draw(count, 256, env)).toString('base64')),
  randInt: define([int, int, environment], randomInt),
  shuffle: define([text, environment], shuffle),
  uuidv4: define([environment], uuid),
};
