import { execFileSync } from 'node:child_process';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { repositoryRoot } from '@tiphys/scripts';
import { repeat, seconds, type Benchmark } from './harness/benchmark.ts';

const count = 200;

export default {
  description: `\`tiphys test\` with ${count} cases of a workflow with retries and an exit handler, from its start to its end`,
  async run() {
    await using folder = await mkdtempDisposable(join(tmpdir(), 'tiphys-bench-'));
    const tests = Array.from({ length: count }, (_, index) => ({
      name: `case ${index}`,
      steps: { check: { exitCode: index % 2 } },
      expect: { phase: index % 2 ? 'Failed' : 'Succeeded', steps: { check: { attempts: 1 + (index % 2) } } },
    }));
    const suite = { workflow: [join(repositoryRoot, 'examples/retry.yaml')], tests };
    await writeFile(join(folder.path, 'a.test.yaml'), JSON.stringify(suite));
    const main = join(repositoryRoot, 'apps/cli/src/main.ts');
    const samples = await repeat(5, () => seconds(() => execFileSync(process.execPath, [main, 'test', folder.path])));
    return [{ name: `${count} cases`, unit: 's', samples, target: { atMost: 2 } }];
  },
} satisfies Benchmark;
