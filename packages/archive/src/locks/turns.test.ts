import { expect, test } from 'vitest';
import { whoseTurn } from './turns.ts';

/** `holder:locks`, with `!` in front if they are held. Holders in capitals belong to another controller. */
function rowsOf(line) {
  return line.split(' ').flatMap((entry) => {
    const [workflowkey, names] = entry.replace('!', '').split(':');
    const controller = workflowkey === workflowkey.toUpperCase() ? 'other' : 'own';
    return names.split(',').map((name) => ({ name, workflowkey, controller, held: entry.startsWith('!') }));
  });
}

test.each([
  { name: 'the first in line gets a mutex', line: 'a:m b:m', want: ['a'] },
  { name: 'holders count, wherever they stand', line: 'a:s b:s !C:s', want: ['a'] },
  { name: "room is left for another controller's turn", line: 'A:s b:s c:s', want: ['b'] },
  { name: 'several locks come at once', line: 'a:m,s b:s', want: ['a', 'b'] },
  { name: 'one who waits for several holds up each line', line: '!A:m b:m,s c:s', want: [] },
  { name: 'a lock without a limit is not granted', line: 'a:unknown b:m', want: ['b'] },
])('$name', ({ line, want }) => {
  expect(whoseTurn(rowsOf(line), new Map(Object.entries({ m: 1, s: 2 })), 'own')).toEqual(want);
});
