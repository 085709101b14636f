import { parseTime, type ControllerConfig, type Workflow } from '@tiphys/core';

const keyOfPhase = { Succeeded: 'completed', Failed: 'failed', Error: 'errored' } as const;

/** The workflows that `retentionPolicy` has no room for: of each phase, those that finished first. */
export function beyondRetention(workflows: readonly Workflow[], { retentionPolicy }: ControllerConfig): Workflow[] {
  const finishedAt = ({ status }: Workflow): number => parseTime(status?.finishedAt) ?? 0;
  return Object.entries(keyOfPhase).flatMap(([phase, key]) => {
    const limit = retentionPolicy?.[key];
    if (limit === undefined) return [];
    return workflows
      .filter(({ metadata, status }) => status?.phase === phase && !metadata.deletionTimestamp)
      .sort((a, b) => finishedAt(b) - finishedAt(a))
      .slice(limit);
  });
}
