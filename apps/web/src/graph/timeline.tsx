import { parseTime, templateOfNode, Waits, type NodeStatus, type Workflow } from '@tiphys/core';
import { ChevronDown, ChevronRight, Route } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { IconButton } from '../ui/controls.tsx';
import { counted, formatSpan } from '../ui/format.ts';
import { LongList } from '../ui/long-list.tsx';
import { PhaseIcon } from '../ui/phase.tsx';
import { useNow } from '../ui/time.tsx';
import { criticalPath } from './critical-path.ts';
import type { StepsViewProps } from './graph-view.tsx';
import { rowsOf, ticksOf, waitMsOf, type Row } from './timeline-rows.ts';

export function Timeline(
  props: StepsViewProps & { workflow: Workflow; onToggle: (foldId: string) => void },
): ReactNode {
  const { workflow, structure, unfolded, chosenId, onChoose, onToggle } = props;
  const [isNarrowed, setNarrowed] = useState(false);
  const all = useMemo(() => rowsOf(structure, unfolded), [structure, unfolded]);
  const waits = useMemo(() => new Waits(workflow), [workflow]);
  const critical = useMemo(() => {
    const isDaemon = (node: NodeStatus): boolean =>
      templateOfNode(workflow, workflow.status?.nodes ?? {}, node)?.daemon === true;
    return new Set(criticalPath(structure, isDaemon));
  }, [workflow, structure]);
  const isCritical = ({ nodes }: Row): boolean => nodes.some((node) => critical.has(node));
  const rows = isNarrowed ? all.filter(isCritical) : all;
  const now = useNow(all.some(({ end }) => end === undefined) ? 1000 : undefined);
  const origin = all.reduce((first, { start = now }) => Math.min(first, start), now);
  const span = all.reduce((last, { end = now }) => Math.max(last, end - origin), 1000);
  const percent = (ms: number): string => `${(100 * ms) / span}%`;

  const durationOf = ({ startedAt, finishedAt }: NodeStatus): number =>
    (parseTime(finishedAt) ?? now) - (parseTime(startedAt) ?? now);
  const sum = (of: (node: NodeStatus) => number): number =>
    critical.values().reduce((total, node) => total + of(node), 0);
  const waitedMs = sum((node) => Math.min(waitMsOf(node, waits) ?? 0, durationOf(node)));

  function bar({ phase, start, end = now, fold, nodes: [node, ...attempts] }: Row): ReactNode {
    if (start === undefined) return null;
    // A step with several attempts has a row for each.
    const step = !fold && attempts.length <= 1 && (attempts[0] ?? node);
    const known = step ? waitMsOf(step, waits) : undefined;
    const waited = known === undefined ? undefined : Math.min(known, end - start);
    const label =
      waited === undefined
        ? undefined
        : `waited ${formatSpan(waited)}${known === Infinity ? '' : `, ran ${formatSpan(end - start - waited)}`}`;
    return (
      <span
        className="bar"
        data-phase={phase}
        role="img"
        aria-label={label}
        title={label}
        style={{ left: percent(start - origin), width: percent(end - start) }}
      >
        {Boolean(waited) && <span className="waiting" style={{ flexGrow: waited }} />}
        {known !== Infinity && <span style={{ flexGrow: end - start - (waited ?? 0) || 1 }} />}
      </span>
    );
  }

  return (
    <div className="timeline">
      <div className="toolbar">
        <button aria-pressed={isNarrowed} onClick={() => setNarrowed(!isNarrowed)}>
          <Route className="critical" /> Only the critical path
        </button>
        <span className="quiet">
          {counted(critical.size, 'step')}, which waited {formatSpan(waitedMs)} and ran{' '}
          {formatSpan(sum(durationOf) - waitedMs)}
        </span>
        <span className="row actions quiet legend" aria-hidden>
          <span className="bar">
            <span className="waiting" />
          </span>{' '}
          waiting
          <span className="bar">
            <span />
          </span>{' '}
          running
        </span>
      </div>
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
        {(row) => {
          const { id, depth, label, phase, start, end = now, fold } = row;
          return (
            <>
              {fold && (
                <IconButton
                  icon={unfolded.has(id) ? ChevronDown : ChevronRight}
                  label={`${unfolded.has(id) ? 'Fold' : 'Unfold'} ${label}`}
                  onClick={() => onToggle(id)}
                />
              )}
              <button
                className={isCritical(row) ? 'line on-path' : 'line'}
                aria-pressed={id === chosenId}
                onClick={() => onChoose(id)}
              >
                <span className="row" style={{ paddingLeft: Math.min(depth, 10) * 14 }}>
                  <PhaseIcon phase={phase} />
                  <span className="clipped">{label}</span>
                  {fold && <span className="tag">{counted(fold.members.length, 'step')}</span>}
                  {isCritical(row) && <Route className="critical" role="img" aria-label="On the critical path" />}
                </span>
                <span className="quiet">{start !== undefined && formatSpan(end - start)}</span>
                <span className="track">{bar(row)}</span>
              </button>
            </>
          );
        }}
      </LongList>
    </div>
  );
}
