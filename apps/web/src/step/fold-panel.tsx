import { isChunk } from '@tiphys/core';
import { FoldHorizontal, UnfoldHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { phaseOfAll, phaseOfNode, tallyOf } from '../graph/phases.ts';
import { nameOf, type Fold } from '../graph/structure.ts';
import { SearchBox } from '../ui/controls.tsx';
import { SidePanel } from '../ui/layout.tsx';
import { LongList } from '../ui/long-list.tsx';
import { PhaseIcon } from '../ui/phase.tsx';
import { StepLine } from './step-line.tsx';

export interface FoldFilter {
  search?: string;
  phase?: string;
}

interface FoldPanelProps {
  fold: Fold;
  /** Each fold has its own, which outlasts a look at a member. */
  filter: FoldFilter;
  onFilter: (filter: FoldFilter) => void;
  isUnfolded: boolean;
  onToggle: () => void;
  onChoose: (id: string | undefined) => void;
}

export function FoldPanel({ fold, filter, onFilter, isUnfolded, onToggle, onChoose }: FoldPanelProps): ReactNode {
  const { search = '' } = filter;
  const tally = tallyOf(fold.members);
  // A phase that no member has any longer has no button either, with which to take it off.
  const only = tally.find(([phase]) => phase === filter.phase)?.[0];
  const members = fold.members.filter((node) =>
    // What is searched for may lie in it.
    isChunk(node)
      ? !only || tallyOf([node]).some(([phase]) => phase === only)
      : (!only || phaseOfNode(node) === only) && nameOf(node).toLowerCase().includes(search.toLowerCase()),
  );
  return (
    <SidePanel
      title={fold.label}
      icon={<PhaseIcon phase={phaseOfAll(fold.members)} />}
      onClose={() => onChoose(undefined)}
    >
      <div className="toolbar">
        <SearchBox label="Search the steps" value={search} onChange={(text) => onFilter({ ...filter, search: text })} />
        <button onClick={onToggle}>
          {isUnfolded ? <FoldHorizontal /> : <UnfoldHorizontal />} {isUnfolded ? 'Fold' : 'Unfold'}
        </button>
        <div className="segments" role="group" aria-label="Phases">
          {tally.map(([phase, count]) => (
            <button
              key={phase}
              aria-pressed={phase === only}
              onClick={() => onFilter({ ...filter, phase: phase === only ? undefined : phase })}
            >
              <PhaseIcon phase={phase} /> {count.toLocaleString('en')}
            </button>
          ))}
        </div>
      </div>
      {members.length === 0 && <p className="padded quiet">No step matches.</p>}
      <LongList label="Steps" items={members}>
        {(node) => <StepLine node={node} onChoose={onChoose} />}
      </LongList>
    </SidePanel>
  );
}
