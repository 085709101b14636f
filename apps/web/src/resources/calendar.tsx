import type { CronWorkflow } from '@tiphys/core';
import { nextSlotOf, type Period } from '@tiphys/engine/cron-times';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { IconButton } from '../ui/controls.tsx';
import { daysOf, monthOf, mostCounted, type Day } from './calendar-days.ts';
import { SlotList } from './slot-list.tsx';

interface CalendarProps {
  cron: CronWorkflow;
  mayStart: boolean;
  reload: () => void;
}

/** 5 January 1970 was a Monday. */
const weekdays = Array.from({ length: 7 }, (_, day) =>
  new Date(Date.UTC(1970, 0, 5 + day)).toLocaleString(undefined, { weekday: 'short', timeZone: 'UTC' }),
);

/** A month of a schedule's slots, in its own time zone. One click chooses a day, and a second the days up to another. */
export function Calendar({ cron, mayStart, reload }: CalendarProps): ReactNode {
  const { resourceVersion } = cron.metadata;
  const timeZone = nextSlotOf(cron, Date.now())?.timeZone ?? 'UTC';
  const [month, setMonth] = useState(() => monthOf(Date.now(), timeZone));
  const [chosen, setChosen] = useState<{ period: Period; isOpen: boolean }>();
  const days = useMemo(() => daysOf(cron, month, timeZone, Date.now()), [resourceVersion, month, timeZone]);
  const first = new Date(Date.UTC(1970, month));

  function choose({ period }: Day): void {
    if (!chosen?.isOpen) return setChosen({ period, isOpen: true });
    setChosen({
      period: [Math.min(period[0], chosen.period[0]), Math.max(period[1], chosen.period[1])],
      isOpen: false,
    });
  }

  return (
    <div className="calendar scroll">
      <section className="stack">
        <div className="row">
          <IconButton icon={ChevronLeft} label="Previous month" onClick={() => setMonth(month - 1)} />
          <h2>{first.toLocaleString(undefined, { month: 'long', year: 'numeric', timeZone: 'UTC' })}</h2>
          <IconButton icon={ChevronRight} label="Next month" onClick={() => setMonth(month + 1)} />
          <span className="quiet">{timeZone}</span>
        </div>
        <div className="month">
          {weekdays.map((name) => (
            <small key={name}>{name}</small>
          ))}
          {days.map((day, index) => (
            <button
              key={day.period[0]}
              style={index === 0 ? { gridColumnStart: ((first.getUTCDay() + 6) % 7) + 1 } : undefined}
              data-phase={toneOf(day)}
              aria-label={new Date(day.period[0]).toLocaleDateString(undefined, { dateStyle: 'long', timeZone })}
              aria-pressed={
                chosen !== undefined && chosen.period[0] <= day.period[0] && day.period[1] <= chosen.period[1]
              }
              onClick={() => choose(day)}
            >
              <b>{index + 1}</b>
              {day.slots > 0 && (
                <small>
                  {day.unstarted > 0
                    ? `${counted(day.unstarted)} not started`
                    : `${counted(day.slots)} ${day.slots === 1 ? 'slot' : 'slots'}`}
                </small>
              )}
            </button>
          ))}
        </div>
      </section>
      {chosen ? (
        <SlotList
          key={chosen.period.join()}
          cron={cron}
          period={chosen.period}
          timeZone={timeZone}
          mayStart={mayStart}
          onAsked={reload}
        />
      ) : (
        <p className="quiet">Choose a day to see its slots, and then another for all the days between.</p>
      )}
    </div>
  );
}

function toneOf({ period, slots, unstarted }: Day): string | undefined {
  if (unstarted > 0) return 'Pending';
  return slots > 0 && period[1] <= Date.now() ? 'Succeeded' : undefined;
}

function counted(count: number): string {
  return count < mostCounted ? String(count) : `${mostCounted}+`;
}
