import { Secret } from '@tiphys/core';
import { expect, test } from 'vitest';
import { createLogger } from './logger.ts';

function logged(format, act) {
  const [lines, levels] = [[], []];
  act(
    createLogger(
      { level: 'info', format, onLine: (level) => levels.push(level) },
      { write: (line) => lines.push(line) },
    ),
  );
  return { lines, levels };
}

test('a line of JSON has its level by name, the time and the message', () => {
  const { lines, levels } = logged('json', (logger) => {
    logger.debug({}, 'hidden');
    logger.warn({ workflow: 'ns/wf', err: new Error('no') }, 'It failed');
  });
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { level: 'warn', time: expect.stringMatching(/^\d{4}-.*Z$/), msg: 'It failed', err: { message: 'no' } },
  ]);
  expect(levels).toEqual(['warn']);
});

test("in text, a user's value can neither end the line nor forge a field", () => {
  const fields = { workflow: 'ns/wf', cause: 'a\nlevel=error "b"', keys: [1], empty: '' };
  const { lines } = logged('text', (logger) => logger.info(fields, 'It went on'));
  expect(lines[0].replace(/^time=\S+Z /, '')).toBe(
    `${String.raw`level=info msg="It went on" workflow=ns/wf cause="a\nlevel=error \"b\"" keys="[1]" empty=""`}\n`,
  );
});

test.each(['json', 'text'])('a secret is not printed as %s', (format) => {
  const token = new Secret('marker');
  const { lines } = logged(format, (logger) =>
    logger.error({ token, err: Object.assign(new Error('x'), { token }) }, 'x'),
  );
  expect(lines).toEqual([expect.not.stringContaining('marker')]);
});
