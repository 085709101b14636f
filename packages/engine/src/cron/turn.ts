// Which slot starts now, if any.
import { limits, messageOf, parseTime, type CronWorkflow, type Workflow } from '@tiphys/core';
import { scheduledWorkflow, slotOf } from './child.ts';
import { whenHolds } from './conditions.ts';
import { missedBetween, type Missed } from './missed.ts';
import type { Progress } from './progress.ts';
import type { Slots } from './slots.ts';
import { unstartedIn, type Period } from './started.ts';
import { isActive, withCronCondition, type CronStatus } from './status.ts';
import { slotsOf } from './times.ts';

export interface Circumstances {
  /** Summaries of the workflows that carry the CronWorkflow's label. */
  children: readonly Workflow[];
  /** When this controller began to lead. */
  leadingSince: number;
  now: number;
  /** Why the cluster refused the workflow that these facts, without this one, called for. */
  refusal?: string;
}

export type Tallied = CronWorkflow & { status: CronStatus };

/** The slots that are still to be dealt with: those later than `after`, and one that is held. */
export interface Backlog extends Pick<Progress, 'after' | 'held'> {
  /** Of the timing before an edit. */
  missed?: Missed;
  /** It has just come out of a stop or a fault, so nothing is due. */
  resumes?: boolean;
}

export interface Turn extends Pick<Progress, 'after' | 'next' | 'held'> {
  status: CronStatus;
  missed?: Missed;
  create?: Workflow;
  terminate?: Workflow[];
  wakeAt?: number;
  overlap?: number;
}

/** A slot that fell between two leaders is not missed. This is how long a lease lasts. */
export const handOverMs = 15_000;
const resubmitMs = 10_000;
/** A backfill starts a slot only while fewer of the schedule's workflows than this are active. */
const mostActiveForBackfill = 20;

/** Of the slots that have come, only the latest may start. */
export function takeTurn(cron: Tallied, backlog: Backlog, facts: Circumstances): Turn {
  const { children, leadingSince, now } = facts;
  const { status, spec } = cron;
  const slots = slotsOf(cron);
  const next = slots.next(Math.max(now, backlog.after));
  const after = backlog.resumes && next !== undefined ? Math.max(now, backlog.after) : backlog.after;
  if (spec.catchup) return catchUp(cron, slots, after, facts);
  const latest = slots.latest(after, now);
  const started = startedSlots(cron, children);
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
  if (spec.concurrencyPolicy === 'Forbid' && children.some(isActive)) return { ...taken, held: due, overlap: due };
  const start = startOf(cron, due, facts);
  if (typeof start !== 'string') return { ...taken, ...start };

  const faulty = { ...taken, status: withCronCondition(status, 'SubmissionError', start) };
  if (!isInDeadline) return { ...faulty, missed: missedUntil(due) };
  const pending = latest === undefined ? { held: due } : { after: due - 1, next: due };
  return { ...faulty, ...pending, wakeAt: Math.min(next ?? Infinity, now + resubmitMs) };
}

/** The slots that have come start one by one, oldest first. */
function catchUp(cron: Tallied, slots: Slots, since: number, facts: Circumstances): Turn {
  const { children, now } = facts;
  const { status, spec } = cron;
  const started = startedSlots(cron, children);
  const deadlineMs = (spec.startingDeadlineSeconds ?? 0) * 1000;
  const inTime = Math.max(since, deadlineMs > 0 ? now - Math.max(deadlineMs, handOverMs) : since);
  const due = slots.last(limits.catchupSlots, inTime, now).find((slot) => !started.has(slot));
  const upTo = (after: number): Turn => {
    const [next, missed] = [slots.next(after), missedBetween(slots, since, after, started)];
    return { status, after, next, missed, wakeAt: slots.next(Math.max(now, after)) };
  };
  if (due === undefined) return upTo(slots.latest(since, now) ?? since);

  const waiting = upTo(Math.max(since, slots.latest(since, due - 1) ?? since));
  if (spec.concurrencyPolicy === 'Forbid' && children.some(isActive)) return { ...waiting, held: due, overlap: due };
  const start = startOf(cron, due, facts);
  if (typeof start === 'string') return withRefusal(waiting, start, now);
  const next = slots.next(due);
  return { ...waiting, ...start, after: due, next, wakeAt: next && Math.max(now, next) };
}

/**
 * Adds the oldest slot that a backfill asks for, if the turn has room. It never ends a run, and `when` does not apply.
 */
export function withBackfill(
  turn: Turn,
  cron: Tallied,
  slot: number | undefined,
  { children, now, refusal }: Circumstances,
): Turn {
  const isShared = (cron.spec.concurrencyPolicy || 'Allow') === 'Allow';
  const hasRoom = children.filter(isActive).length < (isShared ? mostActiveForBackfill : 1);
  if (slot === undefined || !hasRoom || turn.create) return turn;
  if (refusal !== undefined) return withRefusal(turn, `Failed to submit Workflow: ${refusal}`, now);
  return { ...turn, create: scheduledWorkflow(cron, slot), wakeAt: now };
}

/** The periods that still have a slot to start, and the oldest such slot. */
export function openBackfill(
  asked: readonly Period[],
  started: readonly Period[],
  slots: Slots,
  now: number,
): { periods: Period[]; slot: number | undefined } {
  const firsts = asked.map(([from, to]) => unstartedIn([from, Math.min(to, now)], started, slots).next().value);
  const [slot] = firsts.filter((first) => first !== undefined).sort((a, b) => a - b);
  return { periods: asked.filter((_, index) => firsts[index] !== undefined), slot };
}

function startedSlots(cron: Tallied, children: readonly Workflow[]): Set<number | undefined> {
  return new Set([parseTime(cron.status.lastScheduledTime), ...children.map((child) => slotOf(cron, child))]);
}

/** What starts a slot, nothing if `when` skips it, or why it cannot start. */
function startOf(cron: Tallied, slot: number, { children, now, refusal }: Circumstances): Partial<Turn> | string {
  try {
    if (!whenHolds(cron, now)) return {};
  } catch (error) {
    return `when: ${messageOf(error)}`;
  }
  if (refusal !== undefined) return `Failed to submit Workflow: ${refusal}`;
  const terminate = cron.spec.concurrencyPolicy === 'Replace' ? children.filter(isActive) : [];
  return { create: scheduledWorkflow(cron, slot), terminate, overlap: terminate.length > 0 ? slot : undefined };
}

function withRefusal(turn: Turn, message: string, now: number): Turn {
  const status = withCronCondition(turn.status, 'SubmissionError', message);
  return { ...turn, status, wakeAt: Math.min(turn.wakeAt ?? Infinity, now + resubmitMs) };
}
