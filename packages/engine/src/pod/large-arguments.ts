import type { Container } from '@tiphys/core';
import { paths, type ExecutorStep } from '@tiphys/step-protocol';
import type { StepPodRequest } from './contract.ts';
import { addMounts, addVariables, type Draft } from './draft.ts';
import { addFiles } from './files.ts';

const largestArguments = 128 * 1024;

export function hasLargeArguments({ args = [] }: Container): boolean {
  return args.reduce((bytes, argument) => bytes + Buffer.byteLength(argument) + 1, 0) > largestArguments;
}

/** Moves arguments that are too large for a pod into a ConfigMap, from which the executor hands them to the launcher. */
export function offloadArguments(
  draft: Draft,
  request: StepPodRequest,
  executors: Container[],
): ExecutorStep['argumentFiles'] {
  const containers = [...draft.mains, ...draft.sidecars].filter(hasLargeArguments);
  if (containers.length === 0) return [];
  const keyOf = ({ name }: Container): string => `ARGO_CONTAINER_ARGS_FILE${name === 'main' ? '' : `.${name}`}`;
  const files = Object.fromEntries(containers.map((container) => [keyOf(container), JSON.stringify(container.args)]));
  const mount = addFiles(draft, request, { volume: 'argo-config', folder: paths.config, what: 'the arguments' }, files);
  // Where the executor must put the files together, it gets a mount that it can write to.
  const isJoined = draft.joins?.some(({ mounts }) => mounts.some(({ name }) => name === mount.name));
  for (const executor of isJoined ? [] : executors) addMounts(executor, mount);
  return containers.map((container) => {
    const file = `${paths.config}/${keyOf(container)}`;
    delete container.args;
    addMounts(container, mount);
    addVariables(container, { ARGO_CONTAINER_ARGS_FILE: file });
    return { container: container.name, file };
  });
}
