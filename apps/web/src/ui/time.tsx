import { parseTime } from '@tiphys/core';
import { createContext, use, useEffect, useMemo, useState, type ReactNode } from 'react';
import { formatRelative, formatSpan } from './format.ts';

const StoppedAt = createContext<number | undefined>(undefined);

/** Keeps the durations within from counting on, for what has been deleted. */
export function TimeStopped({ isStopped, children }: { isStopped: boolean; children: ReactNode }): ReactNode {
  return <StoppedAt value={useMemo(() => (isStopped ? Date.now() : undefined), [isStopped])}>{children}</StoppedAt>;
}

/** The time, which is read again every so often unless that is undefined. */
export function useNow(everyMs: number | undefined): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = everyMs === undefined ? undefined : setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return use(StoppedAt) ?? Date.now();
}

const exact = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export function Moment({ at, isExact }: { at: string | number | undefined; isExact?: boolean }): ReactNode {
  const now = useNow(isExact ? undefined : 5000);
  const time = typeof at === 'number' ? at : parseTime(at);
  if (time === undefined) return null;
  const iso = new Date(time).toISOString();
  return (
    <time dateTime={iso} title={isExact ? iso : exact.format(time)}>
      {isExact ? exact.format(time) : formatRelative(time, now)}
    </time>
  );
}

const wallClockParts = {
  year: 'numeric',
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: 'numeric',
  timeZoneName: 'short',
} as const;

/** A time as a wall clock in some zone shows it, and how far away it is. */
export function ZonedMoment({ at, timeZone }: { at: number; timeZone: string }): ReactNode {
  const now = useNow(5000);
  const date = new Date(at);
  const wallClock = date.toLocaleString(undefined, { ...wallClockParts, timeZone });
  return (
    <time dateTime={date.toISOString()} title={`Your time: ${exact.format(at)}`}>
      {wallClock} <span className="quiet">{formatRelative(at, now)}</span>
    </time>
  );
}

export interface Period {
  startedAt?: string;
  finishedAt?: string;
}

/** Counts up until the period has ended. */
export function Duration({ of: { startedAt, finishedAt } = {} }: { of?: Period }): ReactNode {
  const now = useNow(finishedAt ? undefined : 1000);
  const start = parseTime(startedAt);
  return start === undefined ? null : formatSpan((parseTime(finishedAt) ?? now) - start);
}
