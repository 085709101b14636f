import { annotations, isFinished, type NodeStatus, type Workflow } from '@tiphys/core';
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
import { Events } from '../step/events.tsx';
import { FoldPanel, type FoldFilter } from '../step/fold-panel.tsx';
import { StepPanel } from '../step/step-panel.tsx';
import { tabAmong, Tabs } from '../ui/layout.tsx';
import { fetched } from '../ui/lazy.tsx';
import { TimeStopped } from '../ui/time.tsx';
import { Empty, ErrorBoundary, Loaded } from '../ui/states.tsx';
import type { ActionName } from './actions.ts';
import { DeleteDialog, ResubmitDialog, ShutdownDialog } from './dialogs.tsx';
import { WorkflowHeader } from './header.tsx';
import { useWorkflow } from './live-workflow.ts';
import { ResumeDialog } from './resume-dialog.tsx';
import { RetryPanel } from './retry-panel.tsx';
import { Summary } from './summary.tsx';
import { useRetry } from './use-retry.ts';

const WorkflowYaml = fetched(async () => (await import('../editor/workflow-yaml.tsx')).WorkflowYaml);

/** The keys are the values of `tab` in the addresses of Argo's UI. */
const tabs = {
  workflow: 'Graph',
  timeline: 'Timeline',
  summary: 'Summary',
  logs: 'Logs',
  events: 'Events',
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
  const retry = useRetry(workflow);
  const tab = retry.isOpen ? 'workflow' : tabAmong(tabs, query.get('tab'));
  const showsSteps = tab === 'workflow' || tab === 'timeline';

  const chosenId = retry.isOpen ? retry.alsoId : (query.get('nodeId') ?? undefined);
  const node = structure.nodes.get(chosenId ?? '');
  const fold = structure.folds.get(chosenId ?? '');
  const choose = (nodeId: string | undefined): void => changeQuery({ nodeId, artifact: undefined, file: undefined });
  const toggle = (id: string): void => setUnfolded(unfolded.symmetricDifference(new Set([id])));
  const chooseToRetry = (id: string): void => (structure.nodes.has(id) ? retry.toggle(id) : toggle(id));
  const steps = { structure, unfolded, chosenId };

  function content(): ReactNode {
    if (showsSteps && structure.nodes.size === 0) return <NoSteps workflow={workflow} />;
    switch (tab) {
      case 'workflow':
        return retry.isOpen ? (
          <GraphView {...steps} rerun={retry.rerun} onChoose={chooseToRetry} />
        ) : (
          <GraphView
            {...steps}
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
      case 'yaml':
        return <WorkflowYaml workflow={workflow} />;
    }
  }

  function panel(): ReactNode {
    if (retry.isOpen) return <RetryPanel workflow={workflow} structure={structure} retry={retry} reload={reload} />;
    if (!showsSteps) return null;
    if (node) {
      const resume =
        exists && may('patch') ? (only: NodeStatus) => setAsking({ name: 'Resume', workflow, only }) : undefined;
      return <StepPanel workflow={workflow} structure={structure} node={node} onChoose={choose} onResume={resume} />;
    }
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
    retry.close();
    changeQuery({ tab: next });
  }

  const open = (action: ActionName): void =>
    action === 'Retry' ? retry.open() : setAsking({ name: action, workflow });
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
