import { formatTime, limits, type CronWorkflow } from '@tiphys/core';
import type { Period } from '@tiphys/engine/cron-times';
import { Play } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { post, route } from '../api/client.ts';
import { workflowPath } from '../shell/paths.ts';
import { Field } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { slotsIn, type SlotState } from './calendar-days.ts';

interface SlotListProps {
  cron: CronWorkflow;
  period: Period;
  timeZone: string;
  mayStart: boolean;
  onAsked: () => void;
}

const tones: Record<SlotState, string> = {
  started: 'Succeeded',
  'asked for': 'Running',
  'not started': 'Pending',
  'to come': 'Skipped',
};

/** The slots of the chosen days, of which a range of past ones can be started. */
export function SlotList({ cron, period, timeZone, mayStart, onAsked }: SlotListProps): ReactNode {
  const { namespace, name, resourceVersion } = cron.metadata;
  const slots = useMemo(() => slotsIn(cron, period, limits.backfillSlots, Date.now()), [resourceVersion]);
  const open = slots.filter(({ state }) => state === 'not started').map(({ time }) => time);
  const [offered, setOffered] = useState<number[]>();
  const formatter = useMemo(
    () => new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium', timeZone }),
    [timeZone],
  );

  async function start(from: number, to: number): Promise<void> {
    await post(route`api/v1/cron-workflows/${namespace}/${name}/backfill`, {
      from: formatTime(from),
      to: formatTime(to),
    });
    onAsked();
  }

  return (
    <section className="stack" aria-label="Slots">
      {mayStart && open.length > 0 && (
        <div className="row">
          <button className="primary" onClick={() => setOffered(open)}>
            <Play /> Start slots…
          </button>
        </div>
      )}
      {slots.length === 0 && <p className="quiet">The schedule has no slot in these days.</p>}
      <ul className="slots">
        {slots.map(({ time, state }) => (
          <li key={time}>
            {state === 'started' ? (
              <Link href={workflowPath({ metadata: { namespace, name: `${name}-${time / 1000}` } })}>
                {formatter.format(time)}
              </Link>
            ) : (
              formatter.format(time)
            )}
            <span className="badge" data-phase={tones[state]}>
              {state}
            </span>
          </li>
        ))}
      </ul>
      {slots.length === limits.backfillSlots && <p className="quiet">These are the first {slots.length}.</p>}
      {offered && (
        <StartDialog
          slots={offered}
          format={(time) => formatter.format(time)}
          onStart={start}
          onClose={() => setOffered(undefined)}
        />
      )}
    </section>
  );
}

interface StartDialogProps {
  slots: readonly number[];
  format: (time: number) => string;
  onStart: (from: number, to: number) => Promise<void>;
  onClose: () => void;
}

function StartDialog({ slots, format, onStart, onClose }: StartDialogProps): ReactNode {
  const [from, setFrom] = useState(slots[0] ?? 0);
  const [to, setTo] = useState(slots.at(-1) ?? 0);
  const count = slots.filter((slot) => from <= slot && slot <= to).length;
  const choice = (label: string, value: number, set: (time: number) => void): ReactNode => (
    <Field label={label}>
      <select value={value} onChange={({ target }) => set(Number(target.value))}>
        {slots.map((slot) => (
          <option key={slot} value={slot}>
            {format(slot)}
          </option>
        ))}
      </select>
    </Field>
  );
  return (
    <Dialog
      title="Start past slots"
      verb={`Start ${count} ${count === 1 ? 'slot' : 'slots'}`}
      isIdle={count === 0}
      onConfirm={() => onStart(from, to)}
      onClose={onClose}
    >
      {choice('From', from, setFrom)}
      {choice('To', to, setTo)}
      <p className="quiet">
        They start oldest first, each with its own scheduled time. A slot that has started does not start again.
      </p>
    </Dialog>
  );
}
