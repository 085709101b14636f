import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { StepSecrets } from './secret-parameters.ts';

const value = 'p"ä$&/ss word';
const secrets = new StepSecrets(
  new Map([
    ['M1', `${value}\n`],
    ['M2', 'first line of a key\nsecond line of a key'],
    ['M3', ''],
  ]),
);

test('values are put in as they are, in keys too', () => {
  expect(secrets.fill({ M3k: ['a M1', 1] })).toEqual({ k: [`a ${value}\n`, 1] });
});

test.for([
  value,
  JSON.stringify(value).slice(1, -1),
  encodeURIComponent(value),
  btoa(String.fromCharCode(...Buffer.from(`${value}\n`))).replace(/=+$/, ''),
  'second line of a key',
])('%s is masked', (form) => {
  expect(secrets.mask(`<${form}> <${form}>`)).toBe('<[redacted]> <[redacted]>');
});

test('a log is masked wherever its chunks end, and keeps its other bytes', async () => {
  const logOf = (text) =>
    Buffer.concat([Buffer.from([0xff, 0]), Buffer.from(`${'x'.repeat(90)}${text}${text}y`.repeat(3))]);
  const log = logOf(value);
  for (let size = 1; size <= 130; size++) {
    const chunks = Array.from({ length: Math.ceil(log.length / size) }, (_, at) =>
      log.subarray(at * size, (at + 1) * size),
    );
    expect(await buffer(secrets.maskStream(Readable.from(chunks)))).toEqual(logOf('[redacted]'));
  }
});
