import { isFailure, isFinished, type NodeStatus, type Workflow } from '@tiphys/core';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { phaseOfNode } from '../graph/phases.ts';
import { isArchived } from '../shell/paths.ts';
import { repairs } from '../workflow/repair-panel.tsx';
import type { RepairKind } from '../workflow/use-repair.ts';

export type StepRequest = RepairKind | 'resume';

interface StepActionsProps {
  workflow: Workflow;
  node: NodeStatus;
  /** The node's latest attempt, or else the node itself. */
  shown: NodeStatus;
  onAsk: (request: StepRequest, step: NodeStatus) => void;
}

export function StepActions({ workflow, node, shown, onAsk }: StepActionsProps): ReactNode {
  const isOver = isFinished(workflow.status?.phase);
  if (!isOver && workflow.spec.shutdown) return null;
  const isOpen = !isFinished(node.phase);
  const offered: Record<RepairKind, boolean> = {
    retry: node.type !== 'Skipped' || node.phase === 'Succeeded' || isFailure(node.phase),
    skip: (isOpen || isFailure(node.phase)) && !isArchived(workflow),
    stop: isOpen && !isOver,
  };
  const kinds = (['retry', 'skip', 'stop'] as const).filter((kind) => offered[kind]);
  if (kinds.length === 0) return null;
  return (
    <div className="toolbar" role="group" aria-label="This step">
      {phaseOfNode(shown) === 'Suspended' && (
        <button className="primary" onClick={() => onAsk('resume', shown)}>
          <Play /> Resume this step
        </button>
      )}
      {kinds.map((kind) => {
        const { verb, Icon } = repairs[kind];
        return (
          <button key={kind} onClick={() => onAsk(kind, node)}>
            <Icon /> {verb} step
          </button>
        );
      })}
    </div>
  );
}
