// Which slots have had a workflow. History limits delete those, so the CronWorkflow keeps the record. The UI reads it too.
import { annotations, argoKey, formatTime, isRecord, parseTime, type CronWorkflow } from '@tiphys/core';
import type { Slots } from './slots.ts';

/** On a CronWorkflow: its `Progress`, as JSON. The stock CLI would erase it from the status. */
export const progressAnnotation = argoKey('schedule-progress');

/** Both ends are in it. They are epoch milliseconds. */
export type Period = readonly [from: number, to: number];

/** An unbroken schedule needs one. The one that has not grown for longest is forgotten first. */
const mostPeriods = 200;
/** A workflow's name holds its slot as ten digits. */
const earliestSlot = 1e12;

export function periodAt(periods: readonly Period[], slot: number): Period | undefined {
  return periods.find(([from, to]) => from <= slot && slot <= to);
}

/** Joins the period with those from which no slot parts it. */
export function withPeriod(periods: readonly Period[], [from, to]: Period, slots: Slots): readonly Period[] {
  if (periods.some((known) => known[0] <= from && to <= known[1])) return periods;
  const [before = -Infinity, after = Infinity] = [slots.latest(earliestSlot, from - 1), slots.next(to)];
  const touching = periods.filter((known) => known[1] >= before && known[0] <= after);
  const joined: Period = [
    Math.min(from, ...touching.map(([start]) => start)),
    Math.max(to, ...touching.map(([, end]) => end)),
  ];
  return [...periods.filter((known) => !touching.includes(known)), joined].slice(-mostPeriods);
}

/** The slots of a period that have not started, oldest first. */
export function* unstartedIn(
  [from, to]: Period,
  started: readonly Period[],
  slots: Slots,
): Generator<number, undefined> {
  for (let slot = slots.next(Math.max(from, earliestSlot) - 1, to); slot !== undefined;) {
    const known = periodAt(started, slot);
    if (!known) yield slot;
    slot = slots.next(known?.[1] ?? slot, to);
  }
}

export function periodsIn(stored: unknown): Period[] {
  const isPeriod = (each: unknown): each is Period =>
    Array.isArray(each) && each.length === 2 && each.every(Number.isSafeInteger);
  return Array.isArray(stored) ? stored.filter(isPeriod).slice(-mostPeriods) : [];
}

export function startedOf({ metadata }: CronWorkflow): Period[] {
  try {
    const progress: unknown = JSON.parse(metadata.annotations?.[progressAnnotation] ?? '');
    return isRecord(progress) && progress.uid === metadata.uid ? periodsIn(progress.started) : [];
  } catch {
    return [];
  }
}

/** The periods that the annotation `backfill` asks for, and its parts that are none. */
export function backfillOf({ metadata }: CronWorkflow): { periods: Period[]; malformed: string[] } {
  const parts = (metadata.annotations?.[annotations.backfill] ?? '').split(',').map((part) => part.trim());
  const asked: ReturnType<typeof backfillOf> = { periods: [], malformed: [] };
  for (const part of parts.filter(Boolean)) {
    const [from, to, ...rest] = part.split('/').map(parseZonedTime);
    if (from !== undefined && to !== undefined && from <= to && rest.length === 0) asked.periods.push([from, to]);
    else asked.malformed.push(part);
  }
  return asked;
}

/** A time with no zone would be read in the process's own. */
export function parseZonedTime(text: string): number | undefined {
  return /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/.test(text) ? parseTime(text) : undefined;
}

export function formatBackfill(periods: readonly Period[]): string | undefined {
  return [...new Set(periods.map((period) => period.map(formatTime).join('/')))].join() || undefined;
}
