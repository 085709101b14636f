import { annotations, labels, type NodeStatus, type WorkflowSpec } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import type { Figures } from '../harness/results.ts';
import { countWrites } from './api-server.ts';
import type { Contender } from './table.ts';
import { timed, timingUnits } from './timing.ts';
import type { Track } from './track.ts';
import { untilCounted } from './waiting.ts';

export const warmUnits = { 'time a step': 'ms', ...timingUnits, 'writes per step': '' };

/**
 * Times a workflow from its creation to its completion, so with the start of its workers. Pods take so much longer that
 * they run a tenth of the steps.
 */
export async function runWarm(
  track: Track,
  size: number,
  contender: Contender,
  specOf: (size: number) => WorkflowSpec,
): Promise<{ figures: Figures; steps: NodeStatus[] }> {
  const isWarm = contender === 'tiphys';
  const count = isWarm ? size : Math.ceil(size / 10);
  const own = isWarm && { workflowMetadata: { annotations: { [annotations.warm]: 'true' } } };
  const tidied = async (): Promise<void> => {
    if (isWarm)
      await untilCounted(resources.pods, { namespace: track.namespace, labelSelector: `${labels.completed}=false` }, 0);
    else if (contender === 'tiphys-pods') await track.tidied();
  };
  await track.warmUp({ ...specOf(1), ...own });
  await tidied();
  const writes = await countWrites(track.namespace);
  const timing = await timed(() => track.run('race', { ...specOf(count), ...own }), track.controller);
  const steps = await track.check('race', count);
  await tidied();
  const perStep = { 'time a step': ((timing.time ?? NaN) * 1000) / count, 'writes per step': (await writes()) / count };
  return { figures: { ...perStep, ...timing }, steps };
}
