import { isFailure, type NodePhase } from '@tiphys/core';
import { CircleAlert, Hourglass, Info } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Wait } from './waiting.ts';

/** The message of a step or a workflow and, if it waits, what for. */
export function StatusNote({
  phase,
  message,
  wait,
}: {
  phase?: NodePhase | '';
  message?: string;
  wait?: Wait;
}): ReactNode {
  if (!message && !wait) return null;
  const [Icon, tone] = wait ? [Hourglass, 'wait'] : isFailure(phase) ? [CircleAlert, 'bad'] : [Info, ''];
  return (
    <div className={`note ${tone}`} role="status">
      <Icon />
      <div>
        {wait && (
          <p>
            <b>{wait.title}.</b> {wait.advice}
          </p>
        )}
        {message && <p>{message}</p>}
      </div>
    </div>
  );
}
