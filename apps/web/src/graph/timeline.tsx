import { ChevronDown, ChevronRight } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { IconButton } from '../ui/controls.tsx';
import { counted, formatSpan } from '../ui/format.ts';
import { LongList } from '../ui/long-list.tsx';
import { PhaseIcon } from '../ui/phase.tsx';
import { useNow } from '../ui/time.tsx';
import type { StepsViewProps } from './graph-view.tsx';
import { rowsOf, ticksOf } from './timeline-rows.ts';

export function Timeline(props: StepsViewProps & { onToggle: (foldId: string) => void }): ReactNode {
  const { structure, unfolded, chosenId, onChoose, onToggle } = props;
  const rows = useMemo(() => rowsOf(structure, unfolded), [structure, unfolded]);
  const now = useNow(rows.some(({ end }) => end === undefined) ? 1000 : undefined);
  const origin = rows.reduce((first, { start = now }) => Math.min(first, start), now);
  const span = rows.reduce((last, { end = now }) => Math.max(last, end - origin), 1000);
  const percent = (ms: number): string => `${(100 * ms) / span}%`;

  return (
    <div className="timeline">
      <div className="axis" aria-hidden>
        <div className="track">
          {ticksOf(span).map((ms) => (
            <span key={ms} style={{ left: percent(ms) }}>
              {ms === 0 ? '0' : formatSpan(ms)}
            </span>
          ))}
        </div>
      </div>
      <LongList label="Timeline" items={rows}>
        {({ id, depth, label, phase, start, end = now, fold }) => (
          <>
            {fold && (
              <IconButton
                icon={unfolded.has(id) ? ChevronDown : ChevronRight}
                label={`${unfolded.has(id) ? 'Fold' : 'Unfold'} ${label}`}
                onClick={() => onToggle(id)}
              />
            )}
            <button className="line" aria-pressed={id === chosenId} onClick={() => onChoose(id)}>
              <span className="row" style={{ paddingLeft: Math.min(depth, 10) * 14 }}>
                <PhaseIcon phase={phase} />
                <span className="clipped">{label}</span>
                {fold && <span className="tag">{counted(fold.members.length, 'step')}</span>}
              </span>
              <span className="quiet">{start !== undefined && formatSpan(end - start)}</span>
              <span className="track">
                {start !== undefined && (
                  <span data-phase={phase} style={{ left: percent(start - origin), width: percent(end - start) }} />
                )}
              </span>
            </button>
          </>
        )}
      </LongList>
    </div>
  );
}
