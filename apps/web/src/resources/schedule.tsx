import type { CronWorkflow } from '@tiphys/core';
import { slotsOf } from '@tiphys/engine/cron-times';
import type { ReactNode } from 'react';
import type { Fact } from '../ui/layout.tsx';
import { Moment } from '../ui/time.tsx';

export function ScheduleState({ cron: { spec, status } }: { cron: CronWorkflow }): ReactNode {
  const [label, phase] = status?.conditions?.some((condition) => condition.status === 'True')
    ? ['Error', 'Error']
    : status?.phase === 'Stopped'
      ? ['Stopped', 'Skipped']
      : spec.suspend
        ? ['Suspended', 'Suspended']
        : ['Active', 'Succeeded'];
  return (
    <span className="badge" data-phase={phase}>
      {label}
    </span>
  );
}

function nextRunOf(cron: CronWorkflow): number | undefined {
  if (cron.spec.suspend || cron.status?.phase === 'Stopped') return undefined;
  try {
    return slotsOf(cron).next(Date.now());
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
    ['Time zone', cron.spec.timezone ?? 'UTC'],
    ['Last run', last ? <Moment at={last} /> : 'never'],
    ['Next run', next ? <Moment at={next} /> : 'none'],
  ];
}
