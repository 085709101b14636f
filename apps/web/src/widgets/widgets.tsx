import { messageOf, type Workflow } from '@tiphys/core';
import { useMemo, useState, type ReactNode } from 'react';
import { hasStatus } from '../api/client.ts';
import { useLive, type Live } from '../api/live.ts';
import { GraphView } from '../graph/graph-view.tsx';
import { structureOf } from '../graph/structure.ts';
import { filtersIn } from '../list/filters.ts';
import { livePage, type Page } from '../list/live-page.ts';
import { basePath, listPath, useQuery, workflowPath } from '../shell/paths.ts';
import { phaseOf } from '../ui/phase.tsx';
import { useWorkflow } from '../workflow/live-workflow.ts';

// Pages for other sites to put in a frame. They only show, so a page that frames them can trick nobody into an action.

/** The newest workflow with the address's `name` or `label`, and the `target` in which links open. */
function useSubject(namespace: string): { live: Live<Page>; workflow?: Workflow; wanted: string; target: string } {
  const [query] = useQuery();
  const { name, ...others } = filtersIn(query);
  const filters = { ...others, name: '', exactName: name || undefined, limit: 1 };
  const live = useLive(JSON.stringify([namespace, filters]), livePage(namespace, filters));
  return {
    live,
    workflow: live.value?.workflows[0],
    wanted: name || filters.selector,
    target: query.get('target') || '_top',
  };
}

function whyNone({ value, error }: Live<unknown>): string {
  if (error !== undefined) return hasStatus(error, 401, 403) ? 'sign in to see' : 'unknown';
  return value ? 'no runs' : '…';
}

export function BadgeWidget({ namespace }: { namespace: string }): ReactNode {
  const { live, workflow, wanted, target } = useSubject(namespace);
  const phase = workflow && live.error === undefined ? phaseOf(workflow) : undefined;
  const path = workflow ? workflowPath(workflow) : listPath('workflows', namespace);
  return (
    <a
      className="status-badge"
      href={basePath() + path}
      target={target}
      title={live.error === undefined ? undefined : messageOf(live.error)}
    >
      <span className="clipped">{workflow?.metadata.name ?? wanted.split('=').at(-1)}</span>
      <span data-phase={phase ?? 'Skipped'}>{phase?.toLowerCase() ?? whyNone(live)}</span>
    </a>
  );
}

export function GraphWidget({ namespace }: { namespace: string }): ReactNode {
  const { live, workflow, target } = useSubject(namespace);
  return workflow ? (
    <Graph key={workflow.metadata.uid} outline={workflow} target={target} />
  ) : (
    <p className="empty">{whyNone(live)}</p>
  );
}

function Graph({ outline, target }: { outline: Workflow; target: string }): ReactNode {
  const { namespace, name, uid } = outline.metadata;
  const live = useWorkflow({ namespace, name, uid });
  const structure = useMemo(() => structureOf(live.value?.status?.nodes), [live.value]);
  const [unfolded] = useState<ReadonlySet<string>>(new Set());
  if (structure.nodes.size === 0) return <p className="empty">{live.value ? 'No step has started' : whyNone(live)}</p>;
  const show = (nodeId: string): void => void open(basePath() + workflowPath(outline, { nodeId }), target);
  return <GraphView structure={structure} unfolded={unfolded} onChoose={show} />;
}
