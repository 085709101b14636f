import { annotations, isChunk, isFinished, type NodeStatus, type Workflow, type WorkflowRequest } from '@tiphys/core';
import { Hourglass } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { isGone } from '../api/live.ts';
import { useRights } from '../api/rights.ts';
import { GraphView } from '../graph/graph-view.tsx';
import { structureOf } from '../graph/structure.ts';
import { Timeline } from '../graph/timeline.tsx';
import { Logs } from '../logs/logs.tsx';
import { useQuery } from '../shell/paths.ts';
import { useNamespace } from '../shell/session.ts';
import { ChunkPanel, StoredStepPanel } from '../step/chunk-panel.tsx';
import { Events } from '../step/events.tsx';
import { FoldPanel, type FoldFilter } from '../step/fold-panel.tsx';
import { hasHistory, History } from '../step/history.tsx';
import type { StepRequest } from '../step/step-actions.tsx';
import { StepPanel } from '../step/step-panel.tsx';
import { tabAmong, Tabs } from '../ui/layout.tsx';
import { fetched } from '../ui/lazy.tsx';
import { TimeStopped } from '../ui/time.tsx';
import { Empty, ErrorBoundary, Loaded } from '../ui/states.tsx';
import { actions, type ActionName } from './actions.ts';
import { DeleteDialog, ResubmitDialog, ShutdownDialog } from './dialogs.tsx';
import { WorkflowHeader } from './header.tsx';
import { useWorkflow } from './live-workflow.ts';
import { RepairPanel } from './repair-panel.tsx';
import { ResumeDialog } from './resume-dialog.tsx';
import { Summary } from './summary.tsx';
import { usePreview } from './use-preview.ts';
import { useRepair } from './use-repair.ts';

const WorkflowYaml = fetched(async () => (await import('../editor/workflow-yaml.tsx')).WorkflowYaml);

/** The keys are the values of `tab` in the addresses of Argo's UI. */
const allTabs = {
  workflow: 'Graph',
  timeline: 'Timeline',
  summary: 'Summary',
  logs: 'Logs',
  events: 'Events',
  history: 'History',
  yaml: 'YAML',
};

export function WorkflowPage({ namespace, name }: { namespace: string; name: string }): ReactNode {
  useNamespace(namespace);
  const ref = { namespace, name, uid: useQuery()[0].get('uid') ?? undefined };
  const live = useWorkflow(ref);
  return (
    <TimeStopped isStopped={isGone(live)}>
      <Loaded live={live}>
        {(workflow) => <WorkflowView workflow={workflow} exists={!isGone(live)} reload={live.reload} />}
      </Loaded>
    </TimeStopped>
  );
}

/** A dialog, with the workflow as it was when it opened. */
interface Asking {
  name: ActionName;
  workflow: Workflow;
  only?: NodeStatus;
}

/** The request to show on the graph behind a dialog. One that lists several steps to resume says itself which. */
function requestOf({ name, only }: Asking): WorkflowRequest | undefined {
  if (name === 'Stop' || name === 'Terminate') return { kind: 'stop', value: name, options: {} };
  return only && { kind: 'resume', options: { nodeFieldSelector: `id=${only.id}` } };
}

function WorkflowView({
  workflow,
  exists,
  reload,
}: {
  workflow: Workflow;
  exists: boolean;
  reload: () => void;
}): ReactNode {
  const { namespace, name } = workflow.metadata;
  const [query, changeQuery] = useQuery();
  const structure = useMemo(() => structureOf(workflow.status?.nodes), [workflow]);
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());
  const [foldFilters, setFoldFilters] = useState<ReadonlyMap<string, FoldFilter>>(new Map());
  const [asking, setAsking] = useState<Asking>();
  const may = useRights('workflows', { namespace, name });
  const repair = useRepair(workflow);
  const { draft } = repair;
  const asked = usePreview(workflow, asking && requestOf(asking));
  const { history: _, ...withoutHistory } = allTabs;
  const tabs: Partial<typeof allTabs> = hasHistory(workflow) ? allTabs : withoutHistory;
  const tab = draft ? 'workflow' : tabAmong(tabs, query.get('tab'));
  const showsSteps = tab === 'workflow' || tab === 'timeline';

  const chosenId = draft ? (draft.step?.id ?? draft.alsoId) : (query.get('nodeId') ?? undefined);
  const node = structure.nodes.get(chosenId ?? '');
  const fold = structure.folds.get(chosenId ?? '');
  const choose = (nodeId: string | undefined): void => changeQuery({ nodeId, artifact: undefined, file: undefined });
  const toggle = (id: string): void => setUnfolded(unfolded.symmetricDifference(new Set([id])));
  function chooseToRetry(id: string): void {
    const chosen = structure.nodes.get(id);
    if (!chosen) toggle(id);
    else if (!isChunk(chosen)) repair.toggle(id);
  }
  const steps = { structure, unfolded, chosenId };

  function content(): ReactNode {
    if (showsSteps && structure.nodes.size === 0) return <NoSteps workflow={workflow} />;
    switch (tab) {
      case 'workflow':
        return draft ? (
          <GraphView {...steps} fates={repair.preview.fates} onChoose={chooseToRetry} />
        ) : (
          <GraphView
            {...steps}
            fates={asked.fates}
            chosenArtifact={query.get('panel') === 'artifacts' ? query.get('artifact') : null}
            onChoose={choose}
            onChooseArtifact={(nodeId, artifact) =>
              changeQuery({ nodeId, panel: 'artifacts', artifact, file: undefined })
            }
          />
        );
      case 'timeline':
        return <Timeline {...steps} workflow={workflow} onChoose={choose} onToggle={toggle} />;
      case 'summary':
        return <Summary workflow={workflow} />;
      case 'logs':
        return (
          <Logs
            workflow={workflow}
            version={workflow.metadata.annotations?.[annotations.run] ?? ''}
            follows={!isFinished(workflow.status?.phase)}
          />
        );
      case 'events':
        return <Events workflow={workflow} />;
      case 'history':
        return <History workflow={workflow} />;
      case 'yaml':
        return <WorkflowYaml workflow={workflow} />;
    }
  }

  function panel(): ReactNode {
    if (draft) return <RepairPanel workflow={workflow} structure={structure} repair={repair} reload={reload} />;
    if (!showsSteps) return null;
    const ask = (request: StepRequest, only: NodeStatus): void =>
      request === 'resume' ? setAsking({ name: 'Resume', workflow, only }) : repair.open(request, only);
    const mayAsk = exists && actions.Retry.needs(workflow).every((verb) => may(verb));
    const ofStep = { workflow, onChoose: choose, onAsk: mayAsk ? ask : undefined };
    if (node && isChunk(node)) {
      // It shares the search of the loop that it was opened from.
      const id = fold?.id ?? node.id;
      return (
        <ChunkPanel
          key={node.id}
          workflow={workflow}
          chunkNode={node}
          search={foldFilters.get(id)?.search ?? ''}
          onSearch={(search) => setFoldFilters(new Map(foldFilters).set(id, { ...foldFilters.get(id), search }))}
          onChoose={choose}
        />
      );
    }
    if (node) return <StepPanel {...ofStep} structure={structure} node={node} />;
    if (chosenId && !fold) return <StoredStepPanel {...ofStep} id={chosenId} />;
    return (
      fold && (
        <FoldPanel
          key={fold.id}
          fold={fold}
          filter={foldFilters.get(fold.id) ?? {}}
          isUnfolded={unfolded.has(fold.id)}
          onFilter={(filter) => setFoldFilters(new Map(foldFilters).set(fold.id, filter))}
          onToggle={() => toggle(fold.id)}
          onChoose={choose}
        />
      )
    );
  }

  function dialog({ name: action, workflow: seen, only }: Asking): ReactNode {
    const props = { workflow: seen, onClose: () => setAsking(undefined) };
    if (action === 'Stop' || action === 'Terminate') return <ShutdownDialog {...props} name={action} />;
    if (action === 'Resume') return <ResumeDialog {...props} latest={workflow} only={only} />;
    return action === 'Resubmit' ? <ResubmitDialog {...props} /> : <DeleteDialog {...props} />;
  }

  function changeTab(next: string): void {
    repair.close();
    changeQuery({ tab: next });
  }

  const open = (action: ActionName): void =>
    action === 'Retry' ? repair.open('retry') : setAsking({ name: action, workflow });
  return (
    <>
      <WorkflowHeader workflow={workflow} exists={exists} may={may} onOpen={open} />
      <div className={exists ? 'split' : 'split gone'}>
        <div className="pane">
          <Tabs labels={tabs} current={tab} onChange={changeTab} />
          <ErrorBoundary key={tab}>{content()}</ErrorBoundary>
        </div>
        {panel()}
      </div>
      {asking && dialog(asking)}
    </>
  );
}

function NoSteps({ workflow: { status } }: { workflow: Workflow }): ReactNode {
  const [title, advice] =
    (status?.offloadNodeStatusVersion ?? status?.compressedNodes)
      ? [
          'The steps cannot be read',
          'They are stored compressed or in a database, and the server could not get them back.',
        ]
      : isFinished(status?.phase)
        ? ['No step ran', 'The workflow ended before its first step.']
        : [
            'No step has started',
            status?.phase
              ? ''
              : 'No controller has taken this workflow yet. Check that one runs, with this instance ID.',
          ];
  return (
    <Empty icon={Hourglass} title={title}>
      <p>{advice}</p>
    </Empty>
  );
}
