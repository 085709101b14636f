import type { NodeStatus, WorkflowSpec } from '@tiphys/core';
import type { Figures } from '../harness/results.ts';
import { countWrites } from './api-server.ts';
import { bareChain } from './floor.ts';
import { timed, timingUnits } from './timing.ts';
import type { Track } from './track.ts';

export const chainUnits = { ...timingUnits, 'writes per step': '' };

/** Times a chain of real pods, and counts its writes up to the last pod's clean-up. */
export async function runChain(
  track: Track,
  length: number,
  specOf: (length: number) => WorkflowSpec,
): Promise<{ figures: Figures; steps: NodeStatus[] }> {
  await track.warmUp(specOf(1));
  await track.tidied();
  const writes = await countWrites(track.namespace);
  const timing = await timed(() => track.run('chain', specOf(length)), track.controller);
  const steps = await track.check('chain', length);
  await track.tidied();
  return { figures: { ...timing, 'writes per step': (await writes()) / length }, steps };
}

export async function runBareChain({ namespace }: Track, length: number): Promise<Figures> {
  await bareChain(namespace, 1);
  return timed(() => bareChain(namespace, length));
}
