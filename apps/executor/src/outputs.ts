import { messageOf, type Outputs } from '@tiphys/core';
import type { ContainerExit, ExecutorStep } from '@tiphys/engine/step-protocol';
import { readParameter, readResult } from './output-values.ts';

/** Gathers all the outputs that it can: one that is missing, as is usual after a failure, costs none of the others. */
export async function gatherOutputs(
  step: ExecutorStep,
  exits: ContainerExit[],
): Promise<{ outputs: Outputs; error?: string }> {
  const errors: string[] = [];
  async function gather<Item, Output>(
    items: Item[],
    describe: (item: Item) => string,
    get: (item: Item) => Promise<Output | undefined>,
  ): Promise<Output[]> {
    const gathered: Output[] = [];
    for (const item of items) {
      try {
        const output = await get(item);
        if (output !== undefined) gathered.push(output);
      } catch (error) {
        errors.push(`${describe(item)}: ${messageOf(error)}`);
      }
    }
    return gathered;
  }

  const isWhole = exits.some(({ container, ending }) => container === 'main' && ending !== 'lost');
  const saving = (): Promise<typeof import('./output-artifacts.ts')> => import('./output-artifacts.ts');
  const parameters = await gather(
    step.parameters,
    ({ parameter }) => `output parameter ${parameter.name}`,
    (file) => readParameter(file, isWhole),
  );
  // Logs go first: if the grace period runs out, they are what is wanted most.
  const logs = await gather(
    step.archiveLocation?.archiveLogs ? step.mains : [],
    (container) => `the log of ${container}`,
    async (container) => (await saving()).saveLog(step, container),
  );
  const saved = await gather(
    step.artifacts,
    ({ artifact }) => `output artifact ${artifact.name}`,
    async (file) => (await saving()).saveOutput(step, file, isWhole),
  );
  const artifacts = [...saved, ...logs];
  const outputs = {
    result: step.captureResult ? await readResult() : undefined,
    ...(parameters.length > 0 && { parameters }),
    ...(artifacts.length > 0 && { artifacts }),
  };
  return { outputs, error: errors.length > 1 ? `${errors[0]} (and ${errors.length - 1} more)` : errors[0] };
}
