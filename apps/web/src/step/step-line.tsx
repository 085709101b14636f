import { chunkOf, type NodeStatus } from '@tiphys/core';
import type { ReactNode } from 'react';
import { phaseOfNode } from '../graph/phases.ts';
import { nameOf } from '../graph/structure.ts';
import { counted } from '../ui/format.ts';
import { PhaseIcon } from '../ui/phase.tsx';
import { Duration } from '../ui/time.tsx';

interface StepLineProps {
  node: NodeStatus;
  label?: string;
  onChoose: (id: string) => void;
}

/** A row of a list of steps. */
export function StepLine({ node, label = nameOf(node), onChoose }: StepLineProps): ReactNode {
  const chunk = chunkOf(node);
  return (
    <button className="line" onClick={() => onChoose(node.id)}>
      <PhaseIcon phase={phaseOfNode(node)} />
      <span className="clipped">{label}</span>
      <span className="quiet actions">
        {chunk ? `${counted(chunk.nodes, 'node')} in the database` : <Duration of={node} />}
      </span>
    </button>
  );
}
