import type { CronWorkflow } from '@tiphys/core';
import { nextSlotOf } from '@tiphys/engine/cron-times';
import type { ReactNode } from 'react';
import type { Fact } from '../ui/layout.tsx';
import { Moment, ZonedMoment } from '../ui/time.tsx';

function stateOf({ spec, status }: CronWorkflow): [label: string, phase: string] {
  const faults = status?.conditions?.filter((condition) => condition.status === 'True') ?? [];
  if (faults.some(({ type }) => type !== 'MissedSchedule')) return ['Error', 'Error'];
  if (status?.phase === 'Stopped') return ['Stopped', 'Skipped'];
  if (spec.suspend) return ['Suspended', 'Suspended'];
  return faults.length > 0 ? ['Missed slots', 'Pending'] : ['Active', 'Succeeded'];
}

export function ScheduleState({ cron }: { cron: CronWorkflow }): ReactNode {
  const [label, phase] = stateOf(cron);
  return (
    <span className="badge" data-phase={phase}>
      {label}
    </span>
  );
}

function nextRunOf(cron: CronWorkflow): ReturnType<typeof nextSlotOf> {
  if (cron.spec.suspend || cron.status?.phase === 'Stopped') return undefined;
  try {
    return nextSlotOf(cron, Date.now());
  } catch {
    // The controller reports a schedule that cannot be read, as a condition.
    return undefined;
  }
}

export function scheduleFacts(cron: CronWorkflow): Fact[] {
  const next = nextRunOf(cron);
  const last = cron.status?.lastScheduledTime;
  return [
    ['Schedule', <code key="schedule">{cron.spec.schedules?.join(' | ')}</code>],
    ['Time zone', next?.timeZone ?? cron.spec.timezone ?? 'UTC'],
    ['Last run', last ? <Moment at={last} /> : 'never'],
    ['Next run', next ? <ZonedMoment at={next.time} timeZone={next.timeZone} /> : 'none'],
  ];
}
