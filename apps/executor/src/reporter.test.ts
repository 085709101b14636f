import { randomBytes } from 'node:crypto';
import { inflateRawSync } from 'node:zlib';
import { digestOf } from '@tiphys/step-protocol';
import { expect, test, vi } from 'vitest';
import { Reporter } from './reporter.ts';

function read(message) {
  const [, encoding, body] = /^tiphys\/1 (\w+) \d+ (.*) end$/s.exec(message);
  return JSON.parse(encoding === 'json' ? body : inflateRawSync(Buffer.from(body, 'base64')).toString());
}

function bench({ forbidden = false, ...job }) {
  const seen = { message: undefined, taskResult: undefined, messagesAtWrites: [] };
  const stop = new AbortController();
  const reporter = new Reporter(job, stop.signal, {
    writeMessage: (text) => void (seen.message = text),
    async writeTaskResult(message) {
      if (forbidden) throw new Error('it is forbidden');
      seen.taskResult = message;
      seen.messagesAtWrites.push([message, seen.message]);
    },
  });
  return { seen, stop, reporter };
}

async function delivered(outputs, job) {
  const { seen, reporter } = bench(job);
  const error = await reporter.deliver({ outputs: typeof outputs === 'string' ? { result: outputs } : outputs });
  return { ...seen, error };
}

const noise = (bytes) => randomBytes(bytes / 2).toString('hex');
const mebibyte = 2 ** 20;
const anyAscii = (bytes) => Buffer.from(randomBytes(bytes).map((byte) => byte & 127)).toString();
const artifacts = [{ name: 'small', s3: { key: 'k' } }];

test.each([
  { name: 'a small report is readable', result: 'hi', message: /^tiphys\/1 json 27 .*"hi".* end$/ },
  { name: 'a repetitive one is compressed', result: 'x'.repeat(50_000), message: /^tiphys\/1 deflate/ },
])('$name', async ({ result, message }) => {
  const seen = await delivered(result, { messageSharers: 2 });
  expect(seen).toMatchObject({ message: expect.stringMatching(message), taskResult: undefined, error: undefined });
});

test.each([
  { name: 'a large report', result: noise(9000), messageSharers: 2 },
  { name: 'a smaller one among many containers', result: noise(2000), messageSharers: 10 },
  { name: '1 MiB that the API server would escape', result: '<'.repeat(mebibyte), messageSharers: 2 },
  { name: '1 MiB of random characters, control characters too', result: anyAscii(mebibyte), messageSharers: 2 },
])('$name goes in a task result, whose digest is in the message', async ({ result, messageSharers }) => {
  const { message, taskResult, error } = await delivered(result, { messageSharers });
  expect(error).toBeUndefined();
  expect(read(taskResult).outputs.result === result).toBe(true);
  expect(taskResult.length).toBeLessThan(1.5 * mebibyte - 10_000);
  expect(taskResult).not.toMatch(/[<>&"\\]/);
  expect(read(message)).toEqual({ outputs: {}, unsaved: ['the result'], digests: [digestOf(taskResult)] });
});

test('values that are too large together are refused with the remedy, and the rest is kept', async () => {
  const parameters = ['a', 'b'].map((name) => ({ name, value: anyAscii(mebibyte) }));
  const { message, error } = await delivered({ parameters, artifacts }, { messageSharers: 2 });
  expect(error).toMatch(/too large for one. Pass large data as artifacts/);
  expect(read(message)).toMatchObject({ error, outputs: { artifacts } });
  expect(read(message).unsaved.toSorted()).toEqual(['output parameter a', 'output parameter b']);
});

test('without the right, the room that was kept for injected containers is used', async () => {
  const seen = await delivered(noise(4600), { messageSharers: 2, forbidden: true });
  expect(seen.error).toBeUndefined();
  expect(seen.message.length).toBeGreaterThan(3072);
  expect(seen.message.length).toBeLessThanOrEqual(4096);
});

test('without the right or the room, the message says so', async () => {
  const { message, error } = await delivered(noise(9000), { messageSharers: 2, forbidden: true });
  expect(error).toMatch(/outputs of \d+ bytes need a WorkflowTaskResult, and it is forbidden/);
  expect(message).toContain(error);
});

test('a result that perhaps nothing reads is then left out instead', async () => {
  const job = { messageSharers: 2, forbidden: true, resultIsOptional: true };
  const { message, error } = await delivered({ result: noise(9000), artifacts }, job);
  expect(error).toBeUndefined();
  expect(read(message)).toEqual({ outputs: { artifacts }, resultLeftOut: expect.stringMatching(/forbidden/) });
});

test('a node without termination messages gets only a task result', async () => {
  const { message, taskResult } = await delivered('hi', {});
  expect([message, read(taskResult).outputs]).toEqual([undefined, { result: 'hi' }]);
});

test('a record that is too large keeps its small outputs, and after a stop the task result has all', async () => {
  const { seen, stop, reporter } = bench({ messageSharers: 2 });
  const record = { outputs: { result: noise(9000), artifacts }, unsaved: ['output artifact big'] };
  reporter.record(record);
  const unsaved = ['the result', 'output artifact big'];
  expect([read(seen.message), seen.taskResult]).toEqual([
    { isInterim: true, outputs: { artifacts }, unsaved },
    undefined,
  ]);

  stop.abort();
  await vi.waitUntil(() => seen.taskResult, { timeout: 30_000 });
  expect(read(seen.taskResult)).toEqual({ ...record, isInterim: true });
  await reporter.deliver({ outputs: record.outputs });
  // A kill just before or after the last write leaves a message that vouches for what the task result then holds.
  const [[interim], [final, message]] = seen.messagesAtWrites;
  expect(read(message).digests).toEqual([digestOf(interim), digestOf(final)]);
});

test('a message is whole however many outputs it cannot even name', () => {
  const { seen, reporter } = bench({ messageSharers: 20 });
  reporter.record({ unsaved: Array.from({ length: 500 }, () => noise(20)) });
  expect(read(seen.message)).toEqual({ isInterim: true, unsaved: ['500 outputs'] });
});
