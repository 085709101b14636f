import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLive } from '../api/live.ts';
import { useQuery } from '../shell/paths.ts';
import { Loaded } from '../ui/states.tsx';
import { BulkActions } from './bulk-actions.tsx';
import type { Filters } from './filters.ts';
import { livePage } from './live-page.ts';
import { keyOfRow, WorkflowTable } from './workflow-table.tsx';

export const chooseNamespace = 'If your rights are in one namespace, type its name above.';

interface WorkflowListProps {
  namespace: string;
  filters: Filters;
  ifEmpty: ReactNode;
}

export function WorkflowList({ namespace, filters, ifEmpty }: WorkflowListProps): ReactNode {
  const live = useLive(JSON.stringify([namespace, filters]), livePage(namespace, filters));
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());
  // A row that is out of sight is not acted on.
  const inSight = live.value?.workflows.filter((workflow) => chosen.has(keyOfRow(workflow))) ?? [];
  return (
    <>
      <Loaded live={live} ifForbidden={chooseNamespace}>
        {({ workflows, hasMore }) =>
          workflows.length === 0 ? (
            ifEmpty
          ) : (
            <div className="scroll">
              <WorkflowTable workflows={workflows} showsNamespace={!namespace} chosen={chosen} onChoose={setChosen} />
              <Pager {...filters} count={workflows.length} hasMore={hasMore} />
            </div>
          )
        }
      </Loaded>
      <BulkActions workflows={inSight} onDone={() => setChosen(new Set())} />
    </>
  );
}

function Pager({ offset, limit, count, hasMore }: Filters & { count: number; hasMore: boolean }): ReactNode {
  const [, changeQuery] = useQuery();
  if (offset === 0 && !hasMore) return null;
  const go = (to: number): void => changeQuery({ offset: to > 0 ? String(to) : undefined });
  return (
    <nav className="row end padded" aria-label="Pages">
      <span className="quiet">
        {offset + 1}–{offset + count}
      </span>
      <button disabled={offset === 0} onClick={() => go(offset - limit)}>
        <ChevronLeft /> Newer
      </button>
      <button disabled={!hasMore} onClick={() => go(offset + limit)}>
        Older <ChevronRight />
      </button>
    </nav>
  );
}
