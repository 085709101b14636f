import { apiVersion, formatTime, hasNotices, isFinished, labels, parseTime, pendingRequests } from '@tiphys/core';
import type { Condition, CronWorkflow, ObjectReference, Workflow } from '@tiphys/core';
import { slotOf } from './child.ts';

export type CronStatus = NonNullable<CronWorkflow['status']>;

/** The most urgent first, since clients may show only one. */
const conditionTypes = ['SpecError', 'SubmissionError', 'MissedSchedule'] as const;

/** One that is being deleted will never end, and a finalizer can keep it for long. */
export function isActive({ metadata, status }: Workflow): boolean {
  return !isFinished(status?.phase) && !metadata.deletionTimestamp;
}

/** Counts each workflow once, as it leaves `active`. */
export function tally(cron: CronWorkflow, children: readonly Workflow[], now: number): CronStatus {
  const { active = [], succeeded = 0, failed = 0, lastScheduledTime, conditions } = cron.status ?? {};
  const recorded = parseTime(lastScheduledTime) ?? 0;
  const wasActive = new Set(active.map(({ uid }) => uid));
  // A name that was given by hand, such as `job-2030010100`, can look like a slot of the future.
  const pastSlotOf = (child: Workflow): number => {
    const slot = slotOf(cron, child) ?? 0;
    return slot <= now ? slot : 0;
  };
  // One whose slot is later than the last recorded was created just before a crash.
  const uncounted = children.filter((child) => wasActive.has(child.metadata.uid) || pastSlotOf(child) > recorded);
  const ended = uncounted.filter(({ status }) => isFinished(status?.phase));
  const newlySucceeded = ended.filter(({ status }) => status?.phase === 'Succeeded').length;
  const latest = uncounted.reduce((time, child) => Math.max(time, pastSlotOf(child)), recorded);
  return {
    phase: cron.status?.phase,
    active: children.filter(isActive).map(referenceTo).sort(byName),
    succeeded: succeeded + newlySucceeded,
    failed: failed + ended.length - newlySucceeded,
    lastScheduledTime: latest > 0 ? formatTime(latest) : undefined,
    conditions,
  };
}

/** The status once a slot's workflow has been created. */
export function withScheduled(cron: CronWorkflow, status: CronStatus, child: Workflow): CronStatus {
  return {
    ...withCronCondition(status, 'SubmissionError', undefined),
    active: [...(status.active ?? []), referenceTo(child)].sort(byName),
    lastScheduledTime: formatTime(Math.max(slotOf(cron, child) ?? 0, parseTime(status.lastScheduledTime) ?? 0)),
  };
}

/** Sets the condition, or without a message removes it. */
export function withCronCondition(
  status: CronStatus,
  type: (typeof conditionTypes)[number],
  message: string | undefined,
): CronStatus {
  const others = status.conditions?.filter((condition) => condition.type !== type) ?? [];
  const conditions: Condition[] = message === undefined ? others : [...others, { type, status: 'True', message }];
  const rankOf = (condition: Condition): number => conditionTypes.findIndex((each) => each === condition.type);
  return { ...status, conditions: conditions.sort((a, b) => rankOf(a) - rankOf(b)) };
}

/** Completed workflows beyond the history limits. A resubmitted copy has its original's labels, but is its user's. */
export function beyondHistory({ spec }: CronWorkflow, children: readonly Workflow[]): Workflow[] {
  const finishedAt = ({ status }: Workflow): number => parseTime(status?.finishedAt) ?? 0;
  const newestFirst = children
    .filter(({ metadata }) => !metadata.deletionTimestamp && metadata.labels?.[labels.resubmittedFrom] === undefined)
    .filter(({ status }) => isFinished(status?.phase))
    .sort((a, b) => finishedAt(b) - finishedAt(a));
  return [
    ...newestFirst.filter(({ status }) => status?.phase === 'Succeeded').slice(spec.successfulJobsHistoryLimit ?? 3),
    ...newestFirst.filter(({ status }) => status?.phase !== 'Succeeded').slice(spec.failedJobsHistoryLimit ?? 1),
  ].filter(
    (run) =>
      run.metadata.labels?.[labels.archivingStatus] !== 'Pending' &&
      pendingRequests(run).length === 0 &&
      !hasNotices(run),
  );
}

function referenceTo({ metadata: { name, namespace, uid } }: Workflow): ObjectReference {
  return { apiVersion, kind: 'Workflow', name, namespace, uid };
}

function byName(a: ObjectReference, b: ObjectReference): number {
  return String(a.name) < String(b.name) ? -1 : 1;
}
