import { isFinished } from '@tiphys/core';
import { fromFile, sequence, sh } from '../steps/templates.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { repeat, seconds, type Benchmark } from './harness/benchmark.ts';

const length = 10;
const plain = { container: sh('echo value >/tmp/out') };
const wrapped = { ...plain, outputs: { parameters: [fromFile('out', '/tmp/out')] } };

async function chain(sandbox: Sandbox, template: Record<string, unknown>): Promise<void> {
  const steps = Object.fromEntries(Array.from({ length }, (_, index) => [`step-${index}`, template]));
  const submitted = await sandbox.submit(sequence(steps));
  const { status } = await sandbox.waitFor(submitted, (workflow) => isFinished(workflow.status?.phase));
  if (status?.phase !== 'Succeeded') throw new Error(`The chain ended as ${status?.phase}: ${status?.message}`);
}

export default {
  description: `${length} steps with one output parameter, one after another, against as many plain steps`,
  async run(bench) {
    const sandbox = await bench.sandbox({ rights: [] });
    // In turns, so that both meet the same noise.
    const rounds = await repeat(5, async () => ({
      plain: await seconds(() => chain(sandbox, plain)),
      wrapped: await seconds(() => chain(sandbox, wrapped)),
    }));
    const ratios = rounds.map((round) => round.wrapped / round.plain);
    return [
      { name: 'plain steps', unit: 's', samples: rounds.map((round) => round.plain) },
      { name: 'steps with an output', unit: 's', samples: rounds.map((round) => round.wrapped) },
      { name: 'with an output over plain', unit: 'x', samples: ratios, target: { atMost: 1.3 } },
    ];
  },
} satisfies Benchmark;
