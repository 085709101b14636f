import { messageOf, parseDuration, type Container, type ContainerSetTemplate } from '@tiphys/core';
import { paths, type ExecutorStep, type SharedFile } from '@tiphys/step-protocol';
import { StepError } from '../step-error.ts';
import type { StepPodRequest } from './contract.ts';
import type { Draft } from './draft.ts';
import { writableMountOf } from './mounts.ts';
import { sharesFiles } from './users.ts';

export const defaultGraceSeconds = 30;

/** The options of the launcher in one of the user's containers. apps/executor/launcher/options.h explains them. */
export function launcherOptions(
  container: Container,
  draft: Draft,
  request: StepPodRequest,
  { step, isExecutorRoot }: { step: ExecutorStep; isExecutorRoot: boolean },
): string[] {
  const { name } = container;
  const isGated = step.inputs.length > 0 || step.argumentFiles.length > 0 || step.joinedFiles !== undefined;
  const hasArgumentFile = step.argumentFiles.some((entry) => entry.container === name);
  const graceMs = (draft.spec.terminationGracePeriodSeconds ?? defaultGraceSeconds) * 1000;
  return [
    '--argo-files',
    paths.argoFilesOf(name),
    ...(isGated ? ['--after', paths.gate] : []),
    ...(name === 'main' && step.inputOwner === 'launcher' ? ['--after-unless-root', paths.inputsHandedOver] : []),
    ...(hasArgumentFile ? ['--arguments', `${paths.stateOf(name)}.arguments`] : []),
    ...inputOptions(container, draft, step),
    ...(name === 'main' ? outputOptions(step, isExecutorRoot) : []),
    ...(keepsLog(container, draft, request) ? ['--keep-log'] : []),
    ...(sharesFiles(draft, request, container) ? ['--umask-0'] : []),
    ...(draft.sidecars.includes(container) ? ['--until', paths.mainsEnded, String(graceMs)] : []),
    ...memberOptions(name, request.template.containerSet),
  ];
}

/** Beyond archiving, the log is kept where the pod's containers may read it as Argo's file `combined`. */
function keepsLog(container: Container, { mains, sidecars }: Draft, request: StepPodRequest): boolean {
  const { archiveLocation, captureResult, template } = request;
  const all = [...mains, ...sidecars];
  if (mains.includes(container) && (archiveLocation?.archiveLogs || (captureResult && all.length > 1))) return true;
  const text = JSON.stringify(template);
  return text.includes(paths.shared) && text.includes('combined');
}

function inputOptions(container: Container, draft: Draft, { inputs, placers }: ExecutorStep): string[] {
  return inputs.flatMap(({ artifact: { path = '' }, staged }) => {
    if (!staged) return [];
    if (writableMountOf(draft, container, path)) return container.name === 'main' ? ['--add', staged, path] : [];
    return placers.includes(container.name) ? ['--place', staged, path] : [];
  });
}

function outputOptions({ parameters, artifacts, captureResult }: ExecutorStep, isExecutorRoot: boolean): string[] {
  const fromVolume = isExecutorRoot ? '--collect-if-linked' : '--collect-if-private';
  const handOver = (path: string | undefined, { staged, onVolume }: Partial<SharedFile>): string[] =>
    path && staged ? [onVolume ? fromVolume : '--collect', path, staged] : [];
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
