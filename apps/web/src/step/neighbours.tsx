import { isFailure, type NodeStatus } from '@tiphys/core';
import { ChevronLeft, ChevronRight, Layers } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { attemptsOf, isGroup, isTemplateCall, lineageOf, type Structure } from '../graph/structure.ts';
import { IconButton, useKey } from '../ui/controls.tsx';

/** The steps that failed by themselves, and not through a member. A retried one counts once. */
export function failedSteps({ nodes, holders }: Structure): NodeStatus[] {
  return [...nodes.values()].filter((node) => {
    if (!isFailure(node.phase) || isGroup(node) || node.type === 'Container') return false;
    const isAttempt = node.nodeFlag?.retried && holders.get(node.id)?.type === 'Retry';
    return !isAttempt && !isTemplateCall(attemptsOf(nodes, node).at(-1) ?? node);
  });
}

interface NeighboursProps {
  structure: Structure;
  node: NodeStatus;
  onChoose: (id: string) => void;
}

/** Leads from a step to its loop, and to the other steps that failed. */
export function Neighbours({ structure, node, onChoose }: NeighboursProps): ReactNode {
  const failed = useMemo(() => failedSteps(structure), [structure]);
  const lineage = lineageOf(structure, node.id);
  const fold = lineage.flatMap(({ id }) => structure.folds.get(id) ?? [])[0];
  const index = failed.findIndex((step) => lineage.includes(step));
  function go(step: number): void {
    const next = failed.at(index < 0 ? Math.min(step, 0) : (index + step) % failed.length);
    if (next) onChoose(next.id);
  }
  useKey('n', () => go(1));
  useKey('p', () => go(-1));
  const hasOthers = failed.length > (index < 0 ? 0 : 1);
  if (!fold && !hasOthers) return null;
  return (
    <div className="toolbar">
      {fold && (
        <button onClick={() => onChoose(fold.id)}>
          <Layers /> All of <span className="clipped">{fold.label}</span>
        </button>
      )}
      {hasOthers && (
        <div className="row actions">
          <span className="quiet">
            {index < 0 ? `${failed.length} failed` : `${index + 1} of ${failed.length} failed`}
          </span>
          <IconButton icon={ChevronLeft} label="Previous failed step" onClick={() => go(-1)} />
          <IconButton icon={ChevronRight} label="Next failed step" onClick={() => go(1)} />
        </div>
      )}
    </div>
  );
}
