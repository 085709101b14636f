import {
  annotations,
  isFinished,
  isResourceMonitor,
  podName,
  templateNameOf,
  templateOfNode,
  type NodeStatus,
  type Workflow,
} from '@tiphys/core';
import type { ReactNode } from 'react';
import { ArtifactsTab } from '../artifacts/artifacts-tab.tsx';
import { storedArtifactsOf } from '../artifacts/stored.ts';
import { phaseOfNode } from '../graph/phases.ts';
import { attemptsOf, nameOf, type Structure } from '../graph/structure.ts';
import { everyMain, Logs } from '../logs/logs.tsx';
import { ConfiguredLinks } from '../shell/configured-links.tsx';
import { useQuery } from '../shell/paths.ts';
import { Facts, SidePanel, tabAmong, Tabs } from '../ui/layout.tsx';
import { PhaseIcon } from '../ui/phase.tsx';
import { Duration, Moment } from '../ui/time.tsx';
import { Events } from './events.tsx';
import { hasHistory, History } from './history.tsx';
import { Neighbours } from './neighbours.tsx';
import { StatusNote } from './status-note.tsx';
import { StepActions, type StepRequest } from './step-actions.tsx';
import { Values } from './values.tsx';
import { limitReachedBy, waitOf } from './waiting.ts';

interface StepPanelProps {
  workflow: Workflow;
  structure: Structure;
  node: NodeStatus;
  onChoose: (id: string | undefined) => void;
  /** Absent for a user who may not. */
  onAsk?: (request: StepRequest, step: NodeStatus) => void;
}

export function StepPanel({ workflow, structure, node, onChoose, onAsk }: StepPanelProps): ReactNode {
  const [query, changeQuery] = useQuery();
  const holder = structure.holders.get(node.id);
  const attempts = attemptsOf(structure.nodes, node.nodeFlag?.retried && holder ? holder : node);
  // A retried step shows its latest attempt, since the pod and the log are the attempt's.
  const shown = node.type === 'Retry' ? (attempts.at(-1) ?? node) : node;
  const pod = [shown, holder].find((each) => each?.type === 'Pod' && (each === shown || shown.type === 'Container'));
  const artifacts = storedArtifactsOf(workflow, shown);
  const tabs = {
    details: 'Details',
    ...(pod && { logs: 'Logs' }),
    ...(artifacts.length > 0 && { artifacts: 'Artifacts' }),
    events: 'Events',
    ...(hasHistory(workflow) && { history: 'History' }),
  };
  const tab = tabAmong(tabs, query.get('panel'));
  const told = waitOf(node) ? node : shown;

  return (
    <SidePanel title={nameOf(node)} icon={<PhaseIcon phase={phaseOfNode(node)} />} onClose={() => onChoose(undefined)}>
      <Neighbours structure={structure} node={node} onChoose={onChoose} />
      <StatusNote
        nodes={workflow.status?.nodes}
        phase={told.phase}
        message={told.message ?? node.message}
        wait={waitOf(told) ?? limitReachedBy(workflow, shown)}
      />
      {onAsk && <StepActions workflow={workflow} node={node} shown={shown} onAsk={onAsk} />}
      {attempts.length > 1 && (
        <div className="toolbar">
          <select aria-label="Attempt" value={shown.id} onChange={({ target }) => onChoose(target.value)}>
            {attempts.map(({ id, phase }, index) => (
              <option key={id} value={id}>
                Attempt {index + 1} of {attempts.length}: {phase}
              </option>
            ))}
          </select>
        </div>
      )}
      <Tabs labels={tabs} current={tab} onChange={(panel) => changeQuery({ panel })} />
      {tab === 'details' && <Details workflow={workflow} node={shown} pod={pod} />}
      {tab === 'logs' && pod && (
        <Logs
          key={shown.id}
          workflow={workflow}
          pod={{ name: podName(workflow, pod), node: pod, containers: containersOf(workflow, pod, shown) }}
          // A retry makes a new pod under the old name, and a container that starts has a log from then on.
          version={`${workflow.metadata.annotations?.[annotations.run]} ${pod.startedAt} ${pod.phase === 'Pending'}`}
          follows={!isFinished(shown.phase)}
        />
      )}
      {tab === 'artifacts' && <ArtifactsTab key={shown.id} workflow={workflow} artifacts={artifacts} />}
      {tab === 'events' && <Events workflow={workflow} nodeId={shown.id} podName={pod && podName(workflow, pod)} />}
      {tab === 'history' && <History workflow={workflow} step={node} />}
    </SidePanel>
  );
}

/** The first is the one to show. */
function containersOf(workflow: Workflow, pod: NodeStatus, shown: NodeStatus): string[] {
  const {
    containerSet,
    initContainers = [],
    sidecars = [],
  } = templateOfNode(workflow, workflow.status?.nodes ?? {}, pod) ?? {};
  const declared = [...(containerSet?.containers ?? [{ name: 'main' }]), ...initContainers, ...sidecars];
  const chosen = shown.type === 'Container' ? [shown.name.slice(pod.name.length + 1)] : [];
  return [
    ...new Set([
      ...chosen,
      ...(containerSet ? [everyMain] : []),
      ...declared.flatMap(({ name }) => name ?? []),
      'wait',
    ]),
  ];
}

function Details({ workflow, node, pod }: { workflow: Workflow; node: NodeStatus; pod?: NodeStatus }): ReactNode {
  const nodes = workflow.status?.nodes ?? {};
  const { container, script } = templateOfNode(workflow, nodes, node) ?? {};
  const { templateRef, memoizationStatus: memo } = node;
  const name = pod && podName(workflow, pod);
  return (
    <div className="scroll padded stack" tabIndex={0}>
      <Facts
        of={[
          ['Phase', node.phase],
          ['Type', isResourceMonitor(workflow, nodes, node) ? 'Resource monitor' : node.type],
          ['Template', (templateRef ? `${templateRef.name}/` : '') + templateNameOf(node) || undefined],
          ['Image', (container ?? script)?.image],
          ['Started', node.startedAt && <Moment at={node.startedAt} isExact />],
          ['Duration', node.startedAt && <Duration of={node} />],
          ['Progress', node.progress],
          ['Pod', name],
          ['Host', node.hostNodeName],
          ['Cache', memo && `${memo.hit ? 'hit' : 'miss'} for ${memo.key} in ${memo.cacheName}`],
          ['Full name', node.name],
        ]}
      />
      <Values title="Inputs" side="inputs" values={node.inputs} workflow={workflow} node={node} />
      <Values title="Outputs" side="outputs" values={node.outputs} workflow={workflow} node={node} />
      {pod && (
        <div className="row">
          <ConfiguredLinks scope="pod" subject={{ workflow, name, times: pod }} />
        </div>
      )}
    </div>
  );
}
