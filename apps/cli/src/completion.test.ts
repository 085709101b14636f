import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commands } from './commands/index.ts';
import { completionScript } from './completion.ts';

test.each([
  { typed: 'r', want: ['run', 'rbac', 'retry', 'resume'] },
  { typed: 'retry my-workflow --d', want: ['--dry-run', '--dev'] },
  { typed: 'plan file.yaml -o ', want: ['tree', 'json', 'mermaid', 'svg'] },
  { typed: 'up --provider kind', want: ['kind', 'kind-offline'] },
  { typed: 'completion z', want: ['zsh'] },
  // The shell then offers files.
  { typed: 'lint ex', want: [] },
])('bash completes "tiphys $typed"', ({ typed, want }) => {
  const press = 'COMP_WORDS=(tiphys "$@"); COMP_CWORD=$#; _tiphys; echo "${COMPREPLY[@]}"';
  const script = `${completionScript('bash', commands)}\n${press}`;
  const offered = execFileSync('bash', ['-c', script, 'bash', ...typed.split(' ')], { encoding: 'utf8' });
  expect(offered.split(/\s/).filter(Boolean)).toEqual(want);
});
