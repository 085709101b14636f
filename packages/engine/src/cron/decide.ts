import { annotations, formatTime, messageOf, parseTime, type CronWorkflow, type Workflow } from '@tiphys/core';
import type { WorkflowEvent } from '../runtime/effects.ts';
import { slotOf } from './child.ts';
import { readCron, shouldStop } from './conditions.ts';
import { describeMissed, together } from './missed.ts';
import { beginningOf, editedAt, progressOf, timingOf, type Progress } from './progress.ts';
import { backfillOf, formatBackfill, withPeriod, type Period } from './started.ts';
import { beyondHistory, tally, withCronCondition, type CronStatus } from './status.ts';
import { slotsOf } from './times.ts';
import {
  handOverMs,
  openBackfill,
  takeTurn,
  withBackfill,
  type Backlog,
  type Circumstances,
  type Tallied,
  type Turn,
} from './turn.ts';

export interface CronFacts extends Circumstances {
  /** With its `managedFields`. */
  stored: CronWorkflow;
  /** The progress that this controller last stored. */
  remembered?: Progress;
}

export interface CronDecision {
  /** To be stored once the rest is done. It does not count `create` yet: see `withScheduled`. */
  status: CronStatus;
  /** To be stored in the same write. */
  progress: Progress;
  /** What is left of the annotation `backfill`, for that write too. */
  backfill?: string;
  terminate: Workflow[];
  create?: Workflow;
  /** Completed workflows beyond the history limits. */
  remove: Workflow[];
  wakeAt?: number;
  /** The slot that is due, if `concurrencyPolicy` holds it back or makes room for it. */
  overlap?: number;
  /** The number of missed slots and the Events are news only once that write has succeeded. */
  missed: number;
  events: WorkflowEvent[];
}

/** Far fewer than the record holds, or recording one would push another out at every turn. */
const mostRecorded = 50;
/** How long the condition stays at least, so that people see it even if the next slot comes within a minute. */
const missedShownMs = 24 * 60 * 60_000;

/**
 * What a CronWorkflow needs done now. A fault in it is reported in its own status. Each slot is started, skipped as
 * the spec asks, or reported as missed, and none counts that lies before an edit of the timing.
 */
export function decideCron(facts: CronFacts): CronDecision {
  const { stored, children, now } = facts;
  const { cron: read, fault: specFault } = readCron(stored);
  const cron = { ...read, status: tally(read, children, now) };
  const fault = specFault ?? applyStopStrategy(cron, now);
  const isIdle = fault !== undefined || cron.spec.suspend === true || cron.status.phase === 'Stopped';

  const before = progressOf(stored, facts.remembered, now);
  const backlog = backlogOf(read, before, facts);
  const own: Turn = isIdle ? { status: cron.status, after: backlog.after } : takeTurn(cron, backlog, facts);
  const recorded = specFault ? (before?.started ?? []) : startedWith(cron, before?.started ?? [], children, now);
  const { periods: asked, malformed } = backfillOf(stored);
  const open =
    specFault || asked.length === 0
      ? { periods: asked, slot: undefined }
      : openBackfill(asked, recorded, slotsOf(cron), now);
  // A later slot is still the schedule's own to start.
  const turn = withBackfill(own, cron, isIdle || (open.slot ?? 0) <= own.after ? open.slot : undefined, facts);
  const { after, next, held, create, terminate = [], wakeAt, overlap } = turn;
  // An earlier controller kept no record of the slots that `when` skipped.
  const missed = before || !cron.spec?.when ? together(backlog.missed, turn.missed) : undefined;

  const isMissOld = create !== undefined && now - (before?.missedAt ?? 0) >= missedShownMs;
  const missedAt = missed ? now : isMissOld ? undefined : before?.missedAt;
  let status = withCronCondition(turn.status, 'SpecError', fault);
  if (missed || isMissOld) status = withCronCondition(status, 'MissedSchedule', missed && describeMissed(missed));

  const events = newFaults(read.status, status);
  if (missed) events.push({ type: 'Warning', reason: 'MissedSchedule', message: describeMissed(missed) });
  for (const part of malformed.slice(0, 1)) {
    const message = `"${part.slice(0, 100)}" was removed from ${annotations.backfill}. Write two times with their zones, such as 2030-01-01T00:00:00Z/2030-01-07T00:00:00Z.`;
    events.push({ type: 'Warning', reason: 'BackfillRefused', message });
  }
  const started = create ? startedWith(cron, recorded, [create], now) : recorded;
  if (held !== undefined && held !== before?.held) {
    const message = `The slot at ${formatTime(held)} is held back: an earlier workflow still runs, and concurrencyPolicy is Forbid.`;
    events.push({ type: 'Normal', reason: 'OverlapForbidden', message });
  }
  return {
    status,
    progress: {
      uid: stored.metadata.uid ?? '',
      timing: timingOf(read),
      after,
      next,
      held,
      missedAt,
      ...(started.length > 0 && { started }),
    },
    backfill: formatBackfill(open.periods),
    terminate,
    create,
    remove: specFault ? [] : beyondHistory(cron, children),
    wakeAt,
    overlap,
    missed: missed?.count ?? 0,
    events,
  };
}

/** Sets the phase, or gives the reason why it cannot. */
function applyStopStrategy(cron: Tallied, now: number): string | undefined {
  try {
    cron.status.phase = shouldStop(cron, now) ? 'Stopped' : 'Active';
    return undefined;
  } catch (error) {
    return `stopStrategy: ${messageOf(error)}`;
  }
}

function backlogOf(cron: CronWorkflow, before: Progress | undefined, { children, now }: CronFacts): Backlog {
  if (!before) return { after: beginningOf(cron, now) };
  const recorded = parseTime(cron.status?.lastScheduledTime) ?? 0;
  const after = Math.max(before.after, recorded <= now ? recorded : 0);
  const edit = editedAt(cron, before.timing, now);
  const { next, held } = before;
  if (edit === undefined) return { after, held, resumes: next === undefined };

  // Of the old timing only the next slot is known.
  const wasDue = next !== undefined && next > after && next < edit - handOverMs;
  const isLost = wasDue && !children.some((child) => slotOf(cron, child) === next);
  return {
    after: Math.max(after, edit),
    missed: isLost ? { count: 1, first: next, last: next, isPartial: true } : undefined,
  };
}

/** The record, with the slots of the latest workflows. One of those may have been created just before a crash. */
function startedWith(
  cron: CronWorkflow,
  recorded: readonly Period[],
  workflows: readonly Workflow[],
  now: number,
): readonly Period[] {
  const createdAt = ({ metadata }: Workflow): number => parseTime(metadata.creationTimestamp) ?? now;
  const latest = workflows.toSorted((a, b) => createdAt(a) - createdAt(b)).slice(-mostRecorded);
  const times = latest.flatMap((workflow) => slotOf(cron, workflow) ?? []).filter((slot) => slot <= now);
  const slots = slotsOf(cron);
  return times.reduce((periods, slot) => withPeriod(periods, [slot, slot], slots), recorded);
}

function newFaults(before: CronStatus | undefined, { conditions = [] }: CronStatus): WorkflowEvent[] {
  return conditions
    .filter(({ type }) => type === 'SpecError' || type === 'SubmissionError')
    .filter(({ type, message }) => !before?.conditions?.some((old) => old.type === type && old.message === message))
    .map(({ type = '', message = '' }) => ({ type: 'Warning', reason: type, message }));
}
