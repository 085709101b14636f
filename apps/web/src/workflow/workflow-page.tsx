import { annotations, isFinished, type Workflow } from '@tiphys/core';
import { Hourglass } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { useLive } from '../api/live.ts';
import { WorkflowYaml } from '../editor/lazy.tsx';
import { GraphView } from '../graph/graph-view.tsx';
import { attemptsOf, structureOf } from '../graph/structure.ts';
import { Timeline } from '../graph/timeline.tsx';
import { useQuery } from '../shell/paths.ts';
import { useNamespace } from '../shell/session.ts';
import { Events } from '../step/events.tsx';
import { FoldPanel } from '../step/fold-panel.tsx';
import { Logs } from '../step/logs.tsx';
import { StepPanel } from '../step/step-panel.tsx';
import { tabAmong, Tabs } from '../ui/layout.tsx';
import { Empty, ErrorBoundary, Loaded } from '../ui/states.tsx';
import { WorkflowHeader } from './header.tsx';
import { liveWorkflow } from './live-workflow.ts';
import { ResumeDialog } from './resume-dialog.tsx';
import { RetryPanel, useRetry } from './retry-panel.tsx';
import { Summary } from './summary.tsx';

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
  const live = useLive(JSON.stringify(ref), liveWorkflow(ref));
  return <Loaded live={live}>{(workflow) => <WorkflowView workflow={workflow} reload={live.reload} />}</Loaded>;
}

function WorkflowView({ workflow, reload }: { workflow: Workflow; reload: () => void }): ReactNode {
  const [query, changeQuery] = useQuery();
  const structure = useMemo(() => structureOf(workflow.status?.nodes), [workflow]);
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());
  const [isResuming, setResuming] = useState(false);
  const retry = useRetry(workflow);
  const tab = retry.isOpen ? 'workflow' : tabAmong(tabs, query.get('tab'));
  const showsSteps = tab === 'workflow' || tab === 'timeline';

  const chosenId = retry.isOpen ? retry.alsoId : (query.get('nodeId') ?? undefined);
  const node = structure.nodes.get(chosenId ?? '');
  const fold = structure.folds.get(chosenId ?? '');
  const choose = (nodeId: string | undefined): void => changeQuery({ nodeId });
  const toggle = (id: string): void => setUnfolded(unfolded.symmetricDifference(new Set([id])));
  const chooseToRetry = (id: string): void => (structure.nodes.has(id) ? retry.toggle(id) : toggle(id));
  const steps = { structure, unfolded, chosenId };

  function content(): ReactNode {
    if (showsSteps && structure.nodes.size === 0) return <NoSteps workflow={workflow} />;
    switch (tab) {
      case 'workflow':
        return <GraphView {...steps} rerun={retry.rerun} onChoose={retry.isOpen ? chooseToRetry : choose} />;
      case 'timeline':
        return <Timeline {...steps} onChoose={choose} onToggle={toggle} />;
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
    if (node)
      return (
        <StepPanel
          workflow={workflow}
          structure={structure}
          node={node}
          onChoose={choose}
          onResume={() => setResuming(true)}
        />
      );
    return (
      fold && (
        <FoldPanel
          key={fold.id}
          fold={fold}
          isUnfolded={unfolded.has(fold.id)}
          onToggle={() => toggle(fold.id)}
          onChoose={choose}
        />
      )
    );
  }

  function changeTab(next: string): void {
    retry.close();
    changeQuery({ tab: next });
  }

  return (
    <>
      <WorkflowHeader workflow={workflow} onRetry={retry.open} />
      <div className="split">
        <div className="pane">
          <Tabs labels={tabs} current={tab} onChange={changeTab} />
          <ErrorBoundary key={tab}>{content()}</ErrorBoundary>
        </div>
        {panel()}
      </div>
      {isResuming && node && (
        <ResumeDialog
          workflow={workflow}
          only={attemptsOf(structure.nodes, node).at(-1) ?? node}
          onClose={() => setResuming(false)}
        />
      )}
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
