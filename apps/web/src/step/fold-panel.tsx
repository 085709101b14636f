import { FoldHorizontal, UnfoldHorizontal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { phaseOfAll, phaseOfNode, tallyOf } from '../graph/phases.ts';
import { nameOf, type Fold } from '../graph/structure.ts';
import { SearchBox } from '../ui/controls.tsx';
import { SidePanel } from '../ui/layout.tsx';
import { LongList } from '../ui/long-list.tsx';
import { PhaseIcon } from '../ui/phase.tsx';
import { Duration } from '../ui/time.tsx';

interface FoldPanelProps {
  fold: Fold;
  isUnfolded: boolean;
  onToggle: () => void;
  onChoose: (id: string | undefined) => void;
}

export function FoldPanel({ fold, isUnfolded, onToggle, onChoose }: FoldPanelProps): ReactNode {
  const [search, setSearch] = useState('');
  const [only, setOnly] = useState<string>();
  const members = fold.members.filter(
    (node) => (!only || phaseOfNode(node) === only) && nameOf(node).toLowerCase().includes(search.toLowerCase()),
  );
  return (
    <SidePanel
      title={fold.label}
      icon={<PhaseIcon phase={phaseOfAll(fold.members)} />}
      onClose={() => onChoose(undefined)}
    >
      <div className="toolbar">
        <SearchBox label="Search the steps" value={search} onChange={setSearch} />
        <button onClick={onToggle}>
          {isUnfolded ? <FoldHorizontal /> : <UnfoldHorizontal />} {isUnfolded ? 'Fold' : 'Unfold'}
        </button>
        <div className="segments" role="group" aria-label="Phases">
          {tallyOf(fold.members).map(([phase, count]) => (
            <button
              key={phase}
              aria-pressed={phase === only}
              onClick={() => setOnly(phase === only ? undefined : phase)}
            >
              <PhaseIcon phase={phase} /> {count.toLocaleString('en')}
            </button>
          ))}
        </div>
      </div>
      {members.length === 0 && <p className="padded quiet">No step matches.</p>}
      <LongList label="Steps" items={members}>
        {(node) => (
          <button className="line" onClick={() => onChoose(node.id)}>
            <PhaseIcon phase={phaseOfNode(node)} />
            <span className="clipped">{nameOf(node)}</span>
            <span className="quiet actions">
              <Duration of={node} />
            </span>
          </button>
        )}
      </LongList>
    </SidePanel>
  );
}
