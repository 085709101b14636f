import type { KubernetesObject } from './kubernetes.ts';
import { annotations } from './labels.ts';

/** How many manual retries the workflow has had. Resubmitting copies annotations, so the count names its workflow. */
export function runNumber({ metadata }: KubernetesObject): number {
  const [uid, count] = metadata.annotations?.[annotations.run]?.split('/') ?? [];
  return uid === metadata.uid && Number.isSafeInteger(Number(count)) ? Number(count) : 0;
}
