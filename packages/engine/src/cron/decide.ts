import { apiVersion, formatTime, isFinished, labels, messageOf, parseTime } from '@tiphys/core';
import type { Condition, CronWorkflow, ObjectReference, Workflow } from '@tiphys/core';
import { scheduledWorkflow, slotOf } from './child.ts';
import { readCron, shouldStop, whenHolds } from './conditions.ts';
import { slotsOf } from './times.ts';

export type CronStatus = NonNullable<CronWorkflow['status']>;

export interface CronFacts {
  stored: CronWorkflow;
  /** Summaries of the workflows that carry its label. */
  children: readonly Workflow[];
  /** Slots up to this time have been seen by this controller, whether or not they started a workflow. */
  seenUntil: number;
  now: number;
}

export interface CronDecision {
  /** To be stored once the rest is done. It does not count `create` yet: see `withScheduled`. */
  status: CronStatus;
  terminate: Workflow[];
  create?: Workflow;
  /** Completed workflows beyond the history limits. */
  remove: Workflow[];
  wakeAt?: number;
  /** The slot that is due, if `concurrencyPolicy` holds it back or makes room for it. */
  overlap?: number;
}

/** What a CronWorkflow needs done now. A fault in it is reported in its own status. */
export function decideCron({ stored, children, seenUntil, now }: CronFacts): CronDecision {
  const { cron: read, fault } = readCron(stored);
  const cron = { ...read, status: tally(read, children) };
  const idle = (error?: string): CronDecision => ({
    status: withCronCondition(cron.status, 'SpecError', error),
    terminate: [],
    remove: fault ? [] : beyondHistory(cron, children),
  });
  if (fault) return idle(fault);

  try {
    cron.status.phase = shouldStop(cron, now) ? 'Stopped' : 'Active';
    if (cron.spec.suspend || cron.status.phase === 'Stopped') return idle();

    const { startingDeadlineSeconds = 0, concurrencyPolicy } = cron.spec;
    const created = parseTime(cron.metadata.creationTimestamp) ?? 0;
    const slots = slotsOf(cron);
    const lastScheduled = parseTime(cron.status.lastScheduledTime) ?? created;
    const due = slots.latest(Math.max(lastScheduled, Math.min(seenUntil, now - startingDeadlineSeconds * 1000)), now);
    const running = children.filter(({ status }) => !isFinished(status?.phase));
    const waiting = { ...idle(), wakeAt: slots.next(now) };
    if (due === undefined) return waiting;
    if (concurrencyPolicy === 'Forbid' && running.length > 0) return { ...waiting, overlap: due };
    try {
      if (!whenHolds(cron, now)) return waiting;
    } catch (error) {
      return { ...waiting, status: withCronCondition(waiting.status, 'SubmissionError', `when: ${messageOf(error)}`) };
    }
    const terminate = concurrencyPolicy === 'Replace' ? running : [];
    return {
      ...waiting,
      create: scheduledWorkflow(cron, due),
      terminate,
      overlap: terminate.length > 0 ? due : undefined,
    };
  } catch (error) {
    return idle(`stopStrategy: ${messageOf(error)}`);
  }
}

/** Counts each workflow once, as it leaves `active`. */
function tally(cron: CronWorkflow, children: readonly Workflow[]): CronStatus {
  const { active = [], succeeded = 0, failed = 0, lastScheduledTime, conditions } = cron.status ?? {};
  const recorded = parseTime(lastScheduledTime) ?? 0;
  const wasActive = new Set(active.map(({ uid }) => uid));
  // One whose slot is later than the last recorded was created just before a crash.
  const uncounted = children.filter(
    (child) => wasActive.has(child.metadata.uid) || (slotOf(cron, child) ?? 0) > recorded,
  );
  const ended = uncounted.filter(({ status }) => isFinished(status?.phase));
  const newlySucceeded = ended.filter(({ status }) => status?.phase === 'Succeeded').length;
  const latest = uncounted.reduce((time, child) => Math.max(time, slotOf(cron, child) ?? 0), recorded);
  return {
    phase: cron.status?.phase,
    active: children
      .filter(({ status }) => !isFinished(status?.phase))
      .map(referenceTo)
      .sort(byName),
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
    lastScheduledTime: formatTime(slotOf(cron, child) ?? 0),
  };
}

/** Sets the condition, or without a message removes it. */
export function withCronCondition(
  status: CronStatus,
  type: 'SpecError' | 'SubmissionError',
  message: string | undefined,
): CronStatus {
  const others = status.conditions?.filter((condition) => condition.type !== type) ?? [];
  const conditions: Condition[] = message === undefined ? others : [...others, { type, status: 'True', message }];
  return { ...status, conditions: conditions.sort((a, b) => String(a.type).localeCompare(String(b.type))) };
}

function beyondHistory({ spec }: CronWorkflow, children: readonly Workflow[]): Workflow[] {
  const finishedAt = ({ status }: Workflow): number => parseTime(status?.finishedAt) ?? 0;
  const newestFirst = children
    .filter(({ status }) => isFinished(status?.phase))
    .sort((a, b) => finishedAt(b) - finishedAt(a));
  return [
    ...newestFirst.filter(({ status }) => status?.phase === 'Succeeded').slice(spec.successfulJobsHistoryLimit ?? 3),
    ...newestFirst.filter(({ status }) => status?.phase !== 'Succeeded').slice(spec.failedJobsHistoryLimit ?? 1),
  ].filter(({ metadata }) => metadata.labels?.[labels.archivingStatus] !== 'Pending');
}

function referenceTo({ metadata: { name, namespace, uid } }: Workflow): ObjectReference {
  return { apiVersion, kind: 'Workflow', name, namespace, uid };
}

function byName(a: ObjectReference, b: ObjectReference): number {
  return String(a.name) < String(b.name) ? -1 : 1;
}
