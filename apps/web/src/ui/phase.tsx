import { isFinished, own, type NodePhase, type Workflow } from '@tiphys/core';
import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CirclePause,
  CircleX,
  Clock,
  LoaderCircle,
} from 'lucide-react';
import type { ReactNode } from 'react';

/** A suspended workflow or step is stored as Running. */
export type ShownPhase = NodePhase | 'Suspended';

export function phaseOf({ spec, status }: Partial<Workflow>): ShownPhase {
  return spec?.suspend && !isFinished(status?.phase) ? 'Suspended' : status?.phase || 'Pending';
}

/** Each has a shape of its own, so colour is never the only sign. */
const icons = {
  Pending: Clock,
  Running: LoaderCircle,
  Suspended: CirclePause,
  Succeeded: CircleCheck,
  Failed: CircleX,
  Error: CircleAlert,
  Skipped: CircleMinus,
  Omitted: CircleDashed,
};

export function PhaseIcon({ phase }: { phase: ShownPhase }): ReactNode {
  const Icon = own(icons, phase) ?? Clock;
  return <Icon className="phase-icon" data-phase={phase} role="img" aria-label={phase} />;
}

export function PhaseBadge({ phase }: { phase: ShownPhase }): ReactNode {
  return (
    <span className="badge" data-phase={phase} role="status">
      <PhaseIcon phase={phase} />
      {phase}
    </span>
  );
}

export function Progress({ text, phase }: { text?: string; phase: ShownPhase }): ReactNode {
  const [done = 0, all = 0] = text?.split('/').map(Number) ?? [];
  if (!all) return null;
  return (
    <span className="row">
      <span className="progress" data-phase={phase}>
        <span style={{ width: `${(100 * done) / all}%` }} />
      </span>
      {text}
    </span>
  );
}
