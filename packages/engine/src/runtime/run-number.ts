import { annotations, runNumber, type KubernetesObject } from '@tiphys/core';

export { runNumber };

/** Names one run of one workflow. */
export function runOf(workflow: KubernetesObject): string {
  return `${workflow.metadata.uid}/${runNumber(workflow)}`;
}

/** A workflow that was made again from the archive has a new UID, and counts on: the keys of its logs must not repeat. */
export function nextRunAnnotation({ metadata }: KubernetesObject): Record<string, string> {
  const [countedFor] = metadata.annotations?.[annotations.run]?.split('/') ?? [];
  return { [annotations.run]: `${metadata.uid}/${runNumber({ metadata: { ...metadata, uid: countedFor } }) + 1}` };
}

/** An attempt is `<run>`, or `<run>.<restarts>` for a pod that was made again. */
export function attemptOf(run: number, restarts: number | undefined): string {
  return restarts ? `${run}.${restarts}` : String(run);
}

export function isOfRun(attempt: string | undefined, run: number): boolean {
  return (attempt ?? '0').split('.')[0] === String(run);
}

export function attemptOfPod({ metadata }: KubernetesObject): string {
  return metadata.annotations?.[annotations.attempt] ?? '0';
}

export function nodeIdOfPod({ metadata }: KubernetesObject): string {
  return metadata.annotations?.[annotations.nodeId] ?? '';
}

export function isLaterAttempt(attempt: string, than: string): boolean {
  const [run = 0, restarts = 0] = attempt.split('.').map(Number);
  const [otherRun = 0, otherRestarts = 0] = than.split('.').map(Number);
  return run > otherRun || (run === otherRun && restarts > otherRestarts);
}
