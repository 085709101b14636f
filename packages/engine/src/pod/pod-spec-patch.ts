import {
  decode,
  formatProblems,
  isRecord,
  limits,
  messageOf,
  podSpecSchema,
  readYaml,
  type PodSpec,
} from '@tiphys/core';
import { StepError } from '../step-error.ts';
import { strategicMerge } from './strategic-merge.ts';

/** Applies a `podSpecPatch`, which is YAML or JSON text. Throws StepError unless the result is a pod spec. */
export function applyPodSpecPatch(spec: PodSpec, text: string | undefined): PodSpec {
  if (!text?.trim()) return spec;
  try {
    if (text.length > limits.podSpecPatch) throw new Error(`it is longer than ${limits.podSpecPatch} characters.`);
    const patch = readYaml(text) ?? {};
    if (!isRecord(patch)) throw new Error('it must be a map of pod spec fields.');
    const { value, problems } = decode(podSpecSchema, strategicMerge(spec, patch));
    if (problems.length > 0) throw new Error(formatProblems(problems));
    return { containers: [], ...value };
  } catch (error) {
    throw new StepError(`invalid podSpecPatch: ${messageOf(error)}`, { cause: error });
  }
}
