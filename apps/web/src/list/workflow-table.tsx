import type { FailedStep } from '@tiphys/api';
import { annotations, blamedId, labels, own, type Workflow } from '@tiphys/core';
import pLimit from 'p-limit';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { get, route } from '../api/client.ts';
import { once, useLive } from '../api/live.ts';
import { isArchived, workflowPath } from '../shell/paths.ts';
import { useSession } from '../shell/session.ts';
import { Markdown, Title } from '../ui/markdown.tsx';
import { PhaseIcon, phaseOf, Progress } from '../ui/phase.tsx';
import { Duration, Moment } from '../ui/time.tsx';

/** A row that leaves the cluster for the archive is no longer chosen, since Delete would then mean its last record. */
export function keyOfRow(workflow: Workflow): string {
  return `${workflow.metadata.uid} ${isArchived(workflow)}`;
}

interface WorkflowTableProps {
  workflows: Workflow[];
  showsNamespace: boolean;
  chosen: ReadonlySet<string>;
  onChoose: (chosen: ReadonlySet<string>) => void;
}

export function WorkflowTable({ workflows, showsNamespace, chosen, onChoose }: WorkflowTableProps): ReactNode {
  const { columns = [] } = useSession().info;
  const all = new Set(workflows.map(keyOfRow));
  return (
    <table className="table" aria-label="Workflows">
      <thead>
        <tr>
          <th>
            <input
              type="checkbox"
              aria-label="Choose all on this page"
              checked={all.isSubsetOf(chosen)}
              onChange={({ target }) => onChoose(target.checked ? all : new Set())}
            />
            Name
          </th>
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
          const key = keyOfRow(workflow);
          return (
            <tr key={metadata.uid}>
              <td>
                <input
                  type="checkbox"
                  aria-label={`Choose ${metadata.name}`}
                  checked={chosen.has(key)}
                  onChange={() => onChoose(chosen.symmetricDifference(new Set([key])))}
                />
                <Link href={workflowPath(workflow)} title={metadata.name}>
                  <Title of={metadata} />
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
              {columns.map(({ type, key: name = '' }, index) => (
                <td key={index}>{own(type === 'annotation' ? metadata.annotations : metadata.labels, name)}</td>
              ))}
              <td className="rest quiet">
                {metadata.labels?.[labels.awaitingApproval] && (
                  <span className="badge" data-phase="Suspended">
                    Waits for approval
                  </span>
                )}{' '}
                <Message workflow={workflow} />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Message({ workflow }: { workflow: Workflow }): ReactNode {
  const { message } = workflow.status ?? {};
  if (blamedId(message)) return <Failure workflow={workflow} />;
  if (message) return <span title={message}>{message}</span>;
  return <Markdown text={workflow.metadata.annotations?.[annotations.description] ?? ''} as="line" />;
}

/** The server reads a whole workflow for each, and the page's other calls must not wait behind fifty of them. */
const inTurn = pLimit(2);

/** A list has no nodes, and a message names its step only by ID. */
function Failure({ workflow }: { workflow: Workflow }): ReactNode {
  const { namespace, name, uid } = workflow.metadata;
  const path = route`api/v1/workflows/${namespace}/${name}/failed-step?uid=${uid}`;
  const { value: step } = useLive(
    `${path} ${workflow.status?.finishedAt}`,
    once((signal) => inTurn(() => get<FailedStep>(path, signal))),
  );
  if (!step?.id) return 'A step failed';
  return (
    <span title={step.message}>
      <Link href={workflowPath(workflow, { nodeId: step.id })}>{step.name}</Link> failed
      {step.message && `: ${step.message}`}
    </span>
  );
}
