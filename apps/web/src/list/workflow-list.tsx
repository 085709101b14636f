import { argoKey, isFinished, own, type Workflow } from '@tiphys/core';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useLive } from '../api/live.ts';
import { isArchived, useQuery, workflowPath } from '../shell/paths.ts';
import { useSession } from '../shell/session.ts';
import { PhaseIcon, type ShownPhase } from '../ui/phase.tsx';
import { Loaded } from '../ui/states.tsx';
import { Duration, Moment } from '../ui/time.tsx';
import type { Filters } from './filters.ts';
import { livePage } from './live-page.ts';

export const chooseNamespace = 'If your rights are in one namespace, type its name above.';

interface WorkflowListProps {
  namespace: string;
  filters: Filters;
  ifEmpty: ReactNode;
}

export function WorkflowList({ namespace, filters, ifEmpty }: WorkflowListProps): ReactNode {
  const live = useLive(JSON.stringify([namespace, filters]), livePage(namespace, filters));
  return (
    <Loaded live={live} ifForbidden={chooseNamespace}>
      {({ workflows, hasMore }) =>
        workflows.length === 0 ? (
          ifEmpty
        ) : (
          <div className="scroll">
            <WorkflowTable workflows={workflows} showsNamespace={!namespace} />
            <Pager {...filters} count={workflows.length} hasMore={hasMore} />
          </div>
        )
      }
    </Loaded>
  );
}

export function phaseOf({ spec, status }: Partial<Workflow>): ShownPhase {
  return spec?.suspend && !isFinished(status?.phase) ? 'Suspended' : status?.phase || 'Pending';
}

function WorkflowTable({ workflows, showsNamespace }: { workflows: Workflow[]; showsNamespace: boolean }): ReactNode {
  const { columns = [] } = useSession().info;
  return (
    <table className="table" aria-label="Workflows">
      <thead>
        <tr>
          <th>Name</th>
          {showsNamespace && <th>Namespace</th>}
          <th>Phase</th>
          <th>Created</th>
          <th>Duration</th>
          <th>Progress</th>
          {columns.map(({ name }, index) => (
            <th key={index}>{name}</th>
          ))}
          <th className="rest">Message</th>
        </tr>
      </thead>
      <tbody>
        {workflows.map((workflow) => {
          const { metadata, status } = workflow;
          const title = metadata.annotations?.[argoKey('title')];
          const message = status?.message ?? metadata.annotations?.[argoKey('description')];
          return (
            <tr key={metadata.uid}>
              <td>
                <Link href={workflowPath(workflow)} title={metadata.name}>
                  {title ?? metadata.name}
                </Link>
                {isArchived(workflow) && <span className="tag">archived</span>}
              </td>
              {showsNamespace && <td>{metadata.namespace}</td>}
              <td>
                <span className="row">
                  <PhaseIcon phase={phaseOf(workflow)} /> {phaseOf(workflow)}
                </span>
              </td>
              <td>
                <Moment at={metadata.creationTimestamp} />
              </td>
              <td>
                <Duration of={status} />
              </td>
              <td>
                <Progress text={status?.progress} phase={phaseOf(workflow)} />
              </td>
              {columns.map(({ type, key = '' }, index) => (
                <td key={index}>{own(type === 'annotation' ? metadata.annotations : metadata.labels, key)}</td>
              ))}
              <td className="rest quiet" title={message}>
                {message}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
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
