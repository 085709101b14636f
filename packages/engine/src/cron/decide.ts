import { formatTime, messageOf, parseTime, type CronWorkflow, type Workflow } from '@tiphys/core';
import type { WorkflowEvent } from '../runtime/effects.ts';
import { scheduledWorkflow, slotOf } from './child.ts';
import { readCron, shouldStop, whenHolds } from './conditions.ts';
import { describeMissed, missedBetween, together, type Missed } from './missed.ts';
import { beginningOf, editedAt, progressOf, timingOf, type Progress } from './progress.ts';
import { beyondHistory, isActive, tally, withCronCondition, type CronStatus } from './status.ts';
import { slotsOf } from './times.ts';

export interface CronFacts {
  /** With its `managedFields`. */
  stored: CronWorkflow;
  /** Summaries of the workflows that carry its label. */
  children: readonly Workflow[];
  /** The progress that this controller last stored. */
  remembered?: Progress;
  /** When this controller began to lead. */
  leadingSince: number;
  now: number;
  /** Why the cluster refused the workflow that these facts, without this one, called for. */
  refusal?: string;
}

export interface CronDecision {
  /** To be stored once the rest is done. It does not count `create` yet: see `withScheduled`. */
  status: CronStatus;
  /** To be stored in the same write. */
  progress: Progress;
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

/** A slot that fell between two leaders is not missed. This is how long a lease lasts. */
const handOverMs = 15_000;
const resubmitMs = 10_000;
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
  const turn: Turn = isIdle ? { status: cron.status, after: backlog.after } : takeTurn(cron, backlog, facts);
  const { after, next, held, create, terminate = [], wakeAt, overlap } = turn;
  // An earlier controller kept no record of the slots that `when` skipped.
  const missed = before || !cron.spec?.when ? together(backlog.missed, turn.missed) : undefined;

  const isMissOld = create !== undefined && now - (before?.missedAt ?? 0) >= missedShownMs;
  const missedAt = missed ? now : isMissOld ? undefined : before?.missedAt;
  let status = withCronCondition(turn.status, 'SpecError', fault);
  if (missed || isMissOld) status = withCronCondition(status, 'MissedSchedule', missed && describeMissed(missed));

  const events = newFaults(read.status, status);
  if (missed) events.push({ type: 'Warning', reason: 'MissedSchedule', message: describeMissed(missed) });
  if (held !== undefined && held !== before?.held) {
    const message = `The slot at ${formatTime(held)} is held back: an earlier workflow still runs, and concurrencyPolicy is Forbid.`;
    events.push({ type: 'Normal', reason: 'OverlapForbidden', message });
  }
  return {
    status,
    progress: { uid: stored.metadata.uid ?? '', timing: timingOf(read), after, next, held, missedAt },
    terminate,
    create,
    remove: specFault ? [] : beyondHistory(cron, children),
    wakeAt,
    overlap,
    missed: missed?.count ?? 0,
    events,
  };
}

type Tallied = CronWorkflow & { status: CronStatus };

/** Sets the phase, or gives the reason why it cannot. */
function applyStopStrategy(cron: Tallied, now: number): string | undefined {
  try {
    cron.status.phase = shouldStop(cron, now) ? 'Stopped' : 'Active';
    return undefined;
  } catch (error) {
    return `stopStrategy: ${messageOf(error)}`;
  }
}

/** The slots that are still to be dealt with: those later than `after`, and one that is held. */
interface Backlog extends Pick<Progress, 'after' | 'held'> {
  /** Of the timing before an edit. */
  missed?: Missed;
  /** It has just come out of a stop or a fault, so nothing is due. */
  resumes?: boolean;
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

interface Turn
  extends
    Pick<Progress, 'after' | 'next' | 'held'>,
    Partial<Pick<CronDecision, 'create' | 'terminate' | 'wakeAt' | 'overlap'>> {
  status: CronStatus;
  missed?: Missed;
}

/** Of the slots that have come, only the latest may start. */
function takeTurn(cron: Tallied, backlog: Backlog, { children, leadingSince, now, refusal }: CronFacts): Turn {
  const { status, spec } = cron;
  const slots = slotsOf(cron);
  const next = slots.next(Math.max(now, backlog.after));
  const after = backlog.resumes && next !== undefined ? Math.max(now, backlog.after) : backlog.after;
  const latest = slots.latest(after, now);
  const started = new Set([parseTime(status.lastScheduledTime), ...children.map((child) => slotOf(cron, child))]);
  const missedUntil = (time: number): Missed | undefined => missedBetween(slots, after, time, started);
  const waiting: Turn = { status, after: latest ?? after, next, wakeAt: next };

  const due = latest ?? backlog.held;
  if (due === undefined) return waiting;
  const deadlineMs = (spec.startingDeadlineSeconds ?? 0) * 1000;
  const isInDeadline = now - due < deadlineMs;
  // Without a deadline, a slot that came while this controller led starts however long the API server was away.
  const isPrompt = latest !== undefined && due > (deadlineMs > 0 ? now : leadingSince) - handOverMs;
  if (started.has(due) || !(isInDeadline || isPrompt)) return { ...waiting, missed: missedUntil(due) };

  const taken = { ...waiting, missed: missedUntil(due - 1) };
  const running = children.filter(isActive);
  if (spec.concurrencyPolicy === 'Forbid' && running.length > 0) return { ...taken, held: due, overlap: due };

  const failed = (message: string): Turn => {
    const faulty = { ...taken, status: withCronCondition(status, 'SubmissionError', message) };
    if (!isInDeadline) return { ...faulty, missed: missedUntil(due) };
    const pending = latest === undefined ? { held: due } : { after: due - 1, next: due };
    return { ...faulty, ...pending, wakeAt: Math.min(next ?? Infinity, now + resubmitMs) };
  };
  try {
    if (!whenHolds(cron, now)) return taken;
  } catch (error) {
    return failed(`when: ${messageOf(error)}`);
  }
  if (refusal !== undefined) return failed(`Failed to submit Workflow: ${refusal}`);
  const terminate = spec.concurrencyPolicy === 'Replace' ? running : [];
  return { ...taken, create: scheduledWorkflow(cron, due), terminate, overlap: terminate.length > 0 ? due : undefined };
}

function newFaults(before: CronStatus | undefined, { conditions = [] }: CronStatus): WorkflowEvent[] {
  return conditions
    .filter(({ type }) => type === 'SpecError' || type === 'SubmissionError')
    .filter(({ type, message }) => !before?.conditions?.some((old) => old.type === type && old.message === message))
    .map(({ type = '', message = '' }) => ({ type: 'Warning', reason: type, message }));
}
