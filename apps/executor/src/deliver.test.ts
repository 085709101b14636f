import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { deliver } from './deliver.ts';

async function delivered(result, { messageSharers, forbidden = false }) {
  const seen = { message: undefined, taskResult: undefined };
  const error = await deliver(
    { outputs: { result } },
    {
      messageSharers,
      writeMessage: async (text) => void (seen.message = text),
      async writeTaskResult(report) {
        if (forbidden) throw new Error('it is forbidden');
        seen.taskResult = report;
      },
    },
  );
  return { ...seen, error };
}

const noise = (bytes) => randomBytes(bytes / 2).toString('hex');

test.each([
  { name: 'a small report is readable', result: 'hi', messageSharers: 2, message: /^tiphys\/1 json 27 .*"hi".* end$/ },
  {
    name: 'a repetitive one is compressed',
    result: 'x'.repeat(50_000),
    messageSharers: 2,
    message: /^tiphys\/1 deflate/,
  },
  { name: 'a large one goes in a task result', result: noise(9000), messageSharers: 2, message: /inTaskResult/ },
  { name: 'many containers leave less room', result: noise(2000), messageSharers: 10, message: /inTaskResult/ },
])('$name', async ({ result, messageSharers, message }) => {
  const seen = await delivered(result, { messageSharers });
  expect(seen.message).toMatch(message);
  expect(seen.taskResult?.outputs.result).toBe(seen.message.includes('inTaskResult') ? result : undefined);
  expect(seen.error).toBeUndefined();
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

test('a node without termination messages gets only a task result', async () => {
  const { message, taskResult } = await delivered('hi', {});
  expect([message, taskResult.outputs]).toEqual([undefined, { result: 'hi' }]);
});
