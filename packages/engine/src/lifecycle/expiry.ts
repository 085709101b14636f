import { isFinished, parseTime, type Workflow } from '@tiphys/core';

/** When `ttlStrategy` says that a completed workflow is to be deleted, in epoch milliseconds. */
export function expiryOf({ spec, status }: Workflow): number | undefined {
  const finishedAt = parseTime(status?.finishedAt);
  if (!isFinished(status?.phase) || finishedAt === undefined) return undefined;
  const ttl = { ...status?.storedWorkflowTemplateSpec?.ttlStrategy, ...spec.ttlStrategy };
  const seconds =
    (status?.phase === 'Succeeded' ? ttl.secondsAfterSuccess : ttl.secondsAfterFailure) ?? ttl.secondsAfterCompletion;
  return typeof seconds === 'number' ? finishedAt + seconds * 1000 : undefined;
}
