import { execFileSync } from 'node:child_process';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { repositoryRoot } from '@tiphys/scripts';
import { findBubblewrap, sandboxOf } from '../../packages/local/src/runtimes/host.ts';
import { layoutOf, visibleFolders } from '../../packages/local/src/runtimes/sandbox.ts';
import { seconds, type Benchmark } from './harness/benchmark.ts';

const count = 100;

export default {
  description: `\`tiphys run --local --runtime host\` with a chain of ${count} \`true\` steps, against a shell loop that starts them`,
  async run() {
    await using folder = await mkdtempDisposable(join(tmpdir(), 'tiphys-bench-'));
    const bubblewrap = await findBubblewrap();
    if (!('path' in bubblewrap)) throw new Error(bubblewrap.whyNot);
    const sandbox = sandboxOf(bubblewrap.path, '$ROOT', layoutOf(visibleFolders(process.env.PATH), []));
    const loop = (command: string): Promise<number> =>
      seconds(() => execFileSync('sh', ['-ec', `for i in $(seq ${count}); do ${command}; done`], { cwd: folder.path }));

    async function chain(length: number): Promise<number> {
      const steps = Array.from({ length }, (_, index) => [{ name: `step-${index}`, template: 'pass' }]);
      const templates = [
        { name: 'main', steps },
        { name: 'pass', container: { image: 'busybox', command: ['true'] } },
      ];
      const workflow = {
        apiVersion: 'argoproj.io/v1alpha1',
        kind: 'Workflow',
        metadata: { generateName: 'chain-' },
        spec: { entrypoint: 'main', templates },
      };
      await writeFile(join(folder.path, 'chain.json'), JSON.stringify(workflow));
      const args = [join(repositoryRoot, 'apps/cli/src/main.ts'), 'run', '--local', '--runtime=host', 'chain.json'];
      return seconds(() => execFileSync(process.execPath, args, { cwd: folder.path, stdio: 'pipe' }));
    }

    const rounds: Record<'startUp' | 'steps' | 'confined' | 'bare', number>[] = [];
    for (let round = 0; round < 5; round++) {
      const startUp = await chain(1);
      rounds.push({
        startUp,
        steps: (await chain(count + 1)) - startUp,
        confined: await loop(
          `ROOT=$(pwd)/root-${round}-$i; mkdir $ROOT; ${sandbox.map((word) => `"${word}"`).join(' ')} true`,
        ),
        bare: await loop('/bin/true'),
      });
    }
    return [
      { name: 'start-up and one step', unit: 's', samples: rounds.map(({ startUp }) => startUp) },
      { name: `${count} more steps`, unit: 's', samples: rounds.map(({ steps }) => steps) },
      {
        name: 'over a loop that confines them alike',
        unit: '×',
        samples: rounds.map(({ steps, confined }) => steps / confined),
        target: { atMost: 2 },
      },
      { name: 'over a loop of bare processes', unit: '×', samples: rounds.map(({ steps, bare }) => steps / bare) },
    ];
  },
} satisfies Benchmark;
