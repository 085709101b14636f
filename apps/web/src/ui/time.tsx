import { parseTime } from '@tiphys/core';
import { useEffect, useState, type ReactNode } from 'react';
import { formatRelative, formatSpan } from './format.ts';

/** The time, which is read again every so often unless that is undefined. */
export function useNow(everyMs: number | undefined): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = everyMs === undefined ? undefined : setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return Date.now();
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
