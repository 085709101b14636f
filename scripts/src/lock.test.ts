import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { withLock } from './lock.js';

test('work on one subject takes turns, also after a failure', async () => {
  const subject = randomUUID();
  const events = [];
  const work = (name) => async () => {
    events.push(`${name} starts`);
    await sleep(10);
    events.push(`${name} ends`);
    throw new Error(name);
  };
  await Promise.allSettled([withLock(subject, work('a')), withLock(subject, work('b'))]);
  expect(events).toEqual(['a starts', 'a ends', 'b starts', 'b ends']);
});

test('another process holds the lock until it is killed', async () => {
  const subject = randomUUID();
  const hold = `import { withLock } from '${new URL('lock.js', import.meta.url).href}';
    await withLock('${subject}', () => new Promise(() => console.log('held')));`;
  const holder = spawn(process.execPath, ['--input-type=module', '--eval', hold]);
  await once(holder.stdout, 'data');

  const holderWasKilled = withLock(subject, async () => holder.killed);
  await sleep(300);
  holder.kill('SIGKILL');
  expect(await holderWasKilled).toBe(true);
});
