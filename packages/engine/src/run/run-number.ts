import { annotations, type KubernetesObject } from '@tiphys/core';

/** How many manual retries the workflow has had. Resubmitting copies annotations, so the count names its workflow. */
export function runNumber({ metadata }: KubernetesObject): number {
  const [uid, count] = metadata.annotations?.[annotations.run]?.split('/') ?? [];
  return uid === metadata.uid && Number.isSafeInteger(Number(count)) ? Number(count) : 0;
}

export function nextRunAnnotation(workflow: KubernetesObject): Record<string, string> {
  return { [annotations.run]: `${workflow.metadata.uid}/${runNumber(workflow) + 1}` };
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

export function isLaterAttempt(attempt: string, than: string): boolean {
  const [run = 0, restarts = 0] = attempt.split('.').map(Number);
  const [otherRun = 0, otherRestarts = 0] = than.split('.').map(Number);
  return run > otherRun || (run === otherRun && restarts > otherRestarts);
}
