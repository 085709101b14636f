import { messageOf, parseDuration, type Container, type ContainerSetTemplate } from '@tiphys/core';
import { StepError } from '../step-error.ts';
import type { StepPodRequest } from './contract.ts';
import type { Draft } from './draft.ts';
import { paths, type ExecutorStep, type SharedFile } from './protocol.ts';
import { mountOf } from './step-files.ts';

export const defaultGraceSeconds = 30;

/** The options of the launcher in one of the user's containers. apps/executor/launcher/options.h explains them. */
export function launcherOptions(
  container: Container,
  draft: Draft,
  request: StepPodRequest,
  step: ExecutorStep,
): string[] {
  const { name } = container;
  const isGated = step.inputs.length > 0 || step.argumentFiles.length > 0;
  const hasArgumentFile = step.argumentFiles.some((entry) => entry.container === name);
  const graceMs = (draft.spec.terminationGracePeriodSeconds ?? defaultGraceSeconds) * 1000;
  return [
    ...(isGated ? ['--after', paths.gate] : []),
    ...(hasArgumentFile ? ['--arguments', `${paths.stateOf(name)}.arguments`] : []),
    ...inputOptions(container, draft, step),
    ...(name === 'main' ? outputOptions(step) : []),
    ...(draft.mains.includes(container) && step.archiveLocation?.archiveLogs ? ['--keep-log'] : []),
    ...(draft.sidecars.includes(container) ? ['--until', paths.mainsEnded, String(graceMs)] : []),
    ...memberOptions(name, request.template.containerSet),
  ];
}

function inputOptions(container: Container, { inits }: Draft, { inputs, placers }: ExecutorStep): string[] {
  const mayFillVolumes = container.name === 'main' || inits.includes(container);
  return inputs.flatMap(({ artifact: { path = '' }, staged, onVolume }) => {
    if (!onVolume) return placers.includes(container.name) ? ['--place', staged, path] : [];
    return mayFillVolumes && mountOf(container, path) ? ['--place-once', staged, path] : [];
  });
}

function outputOptions({ parameters, artifacts, captureResult }: ExecutorStep): string[] {
  const handOver = (path: string | undefined, { staged, onVolume }: Partial<SharedFile>): string[] =>
    path && staged ? [onVolume ? '--collect-if-private' : '--collect', path, staged] : [];
  return [
    ...(captureResult ? ['--keep-stdout'] : []),
    ...parameters.flatMap((file) => handOver(file.parameter.valueFrom?.path, file)),
    ...artifacts.flatMap((file) => handOver(file.artifact.path, file)),
  ];
}

function memberOptions(name: string, set: ContainerSetTemplate | undefined): string[] {
  const member = set?.containers.find((candidate) => candidate.name === name);
  if (!member) return [];
  return [
    ...(member.dependencies ?? []).flatMap((dependency) => ['--after', `${paths.stateOf(dependency)}.exit`]),
    ...(set?.retryStrategy ? retryOptions(set.retryStrategy) : []),
  ];
}

function retryOptions({ retries, duration }: NonNullable<ContainerSetTemplate['retryStrategy']>): string[] {
  if (!/^\d{1,9}$/.test(String(retries))) {
    throw new StepError(`containerSet.retryStrategy.retries must be a whole number, but is "${retries}".`);
  }
  try {
    return ['--retry', String(retries), String(Math.max(0, Math.round(parseDuration(duration || 0))))];
  } catch (error) {
    throw new StepError(`containerSet.retryStrategy.duration: ${messageOf(error)}`, { cause: error });
  }
}
