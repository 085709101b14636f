// Pods that Argo had started when Tiphys took over. They run to their end, and their results count.
import { finalizers, type Pod } from '@tiphys/core';

/** What a pod of Tiphys's says of itself in an annotation. */
export interface ArgoPodFacts {
  mains?: string[];
  executors: string[];
  containerSet?: boolean;
  virtual: true;
}

/**
 * It is read like one on a virtual node: its outputs are in a task result,
 * and only its final phase speaks for all its containers.
 */
export function factsOfArgoPod({ spec, status }: Pod): ArgoPodFacts | undefined {
  const names = spec?.containers.map(({ name }) => name) ?? [];
  if (!names.includes('wait')) {
    if (!spec?.initContainers?.some(({ name }) => name === 'init')) return undefined;
    // A resource step. Its main container reports the outputs, and fails as a command does.
    const exitCode = status?.containerStatuses?.find(({ name }) => name === 'main')?.state?.terminated?.exitCode;
    return { executors: exitCode === 0 ? ['main'] : [], virtual: true };
  }
  const containerSet = !names.includes('main');
  const mains = containerSet ? names.filter((name) => name !== 'wait') : ['main'];
  return { mains, containerSet, executors: ['wait'], virtual: true };
}

/** Argo's pods have no finalizer, so they go as soon as their kubelet has confirmed a graceful deletion. */
export function goesOnceConfirmed({ metadata }: Pod): boolean {
  return Boolean(metadata.deletionGracePeriodSeconds) && !metadata.finalizers?.includes(finalizers.podStatus);
}

/** Argo's executor reports no exits and no error. It tells of a failure by its exit code. */
export function hasReportedWell(report: object | undefined, executorExitCode: number | undefined): boolean {
  return report !== undefined && executorExitCode === 0;
}
