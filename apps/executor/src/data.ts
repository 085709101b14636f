import { openStore } from '@tiphys/artifacts';
import { messageOf, type DataTemplate, type Outputs } from '@tiphys/core';
import type { ExecutorStep } from '@tiphys/step-protocol';
import { evaluate, variablesOf, type Value } from '@tiphys/expr';
import { completed, storeOptions } from './stores.ts';

/** Lists the source's keys, and passes them through each transformation in turn. */
export async function runData(
  step: ExecutorStep,
  { source, transformation = [] }: DataTemplate,
  stopping: AbortSignal,
): Promise<Outputs> {
  if (!source.artifactPaths) throw new Error('data.source needs artifactPaths.');
  const store = await openStore(completed(source.artifactPaths, step), storeOptions(stopping));
  let data: Value = await store.list();
  for (const [index, { expression }] of transformation.entries()) {
    try {
      data = evaluate(expression, {
        variables: variablesOf({ data }),
        now: Date.now,
        random: Math.random,
        budget: undefined,
      });
    } catch (error) {
      throw new Error(`data.transformation[${index}]: ${messageOf(error)}`, { cause: error });
    }
  }
  return { result: JSON.stringify(data) };
}
