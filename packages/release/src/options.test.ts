import { expect, test } from 'vitest';
import { readOptions } from './options.ts';

test.each([
  { args: [], want: { repository: 'tiphys', pushes: false } },
  { args: ['--push', '127.0.0.1:5000'], want: { repository: '127.0.0.1:5000', pushes: true } },
  { args: ['--push', 'registry.example.com/team/tiphys/'], want: { repository: 'registry.example.com/team/tiphys' } },
  { args: ['--repository', 'team'], want: { repository: 'team', pushes: false } },
])('$args', ({ args, want }) => {
  expect(readOptions(args)).toMatchObject(want);
});

test.each([
  { args: ['--push', 'https://registry.example.com'], want: 'with no scheme or tag' },
  { args: ['--push', 'registry.example.com/tiphys:v1'], want: 'with no scheme or tag' },
  { args: ['--push', 'registry.example.com/Team'], want: 'in lower case' },
  { args: ['--push', ''], want: 'is not a repository' },
  { args: ['--push', 'team/tiphys'], want: 'names no registry' },
  { args: ['--push', 'a.example.com', '--repository', 'b'], want: 'Leave --repository out' },
])('$args is refused', ({ args, want }) => {
  expect(() => readOptions(args)).toThrow(want);
});
