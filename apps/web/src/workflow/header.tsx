import { holdOf, isFinished, labels, type Workflow } from '@tiphys/core';
import { GitCompareArrows, Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useAction } from '../api/action.ts';
import type { May } from '../api/rights.ts';
import { pathOf, storedKinds } from '../resources/kinds.ts';
import { ConfiguredLinks } from '../shell/configured-links.tsx';
import { comparisonPath, isArchived, listPath } from '../shell/paths.ts';
import { StatusNote } from '../step/status-note.tsx';
import { waitOf } from '../step/waiting.ts';
import { ActionButton } from '../ui/controls.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { About } from '../ui/markdown.tsx';
import { PhaseBadge, phaseOf, Progress } from '../ui/phase.tsx';
import { ErrorNote, Note } from '../ui/states.tsx';
import { Duration, Moment } from '../ui/time.tsx';
import { EmbedButton } from '../widgets/embed.tsx';
import { actions, isOffered, type ActionName } from './actions.ts';
import { suspendedSteps } from './resume-dialog.tsx';

interface WorkflowHeaderProps {
  workflow: Workflow;
  exists: boolean;
  may: May;
  /** For each action that asks first. */
  onOpen: (name: ActionName) => void;
}

export function WorkflowHeader({ workflow, exists, may, onOpen }: WorkflowHeaderProps): ReactNode {
  const { metadata, spec, status } = workflow;
  const { name = '', namespace = '' } = metadata;
  const action = useAction();
  const isOver = isFinished(status?.phase);
  const hold = isOver ? undefined : holdOf(status);
  const hasGates = !isOver && may('patch') && suspendedSteps(workflow).length > 0;

  function opener(verb: ActionName, isPrimary = false): ReactNode {
    const Icon = actions[verb].icon;
    if (!isOffered(verb, workflow, may) && !(verb === 'Resume' && hasGates)) return null;
    return (
      <button className={isPrimary ? 'primary' : undefined} onClick={(event) => event.detail > 1 || onOpen(verb)}>
        <Icon /> {verb}
      </button>
    );
  }

  const parent = { label: namespace, href: listPath('workflows', namespace) };
  if (!exists) return <PageHeader title={name} parent={parent} badges={<span className="tag">deleted</span>} />;
  const badges = (
    <>
      <PhaseBadge phase={phaseOf(workflow)} />
      {isArchived(workflow) && <span className="tag">archived</span>}
      {hold && <span className="tag">held</span>}
      {!isOver && spec.shutdown && <span className="tag">stopping</span>}
      {metadata.deletionTimestamp && !isArchived(workflow) && <span className="tag">being deleted</span>}
    </>
  );
  return (
    <>
      <PageHeader title={name} parent={parent} badges={badges}>
        <ConfiguredLinks scope="workflow" subject={{ workflow }} />
        {opener('Retry', isOver ? status?.phase !== 'Succeeded' : hold !== undefined)}
        {opener('Resume', true)}
        {isOffered('Suspend', workflow, may) && (
          <ActionButton isBusy={action.isBusy} onClick={() => action.run(() => actions.Suspend.run(workflow, {}))}>
            <Pause /> Suspend
          </ActionButton>
        )}
        {opener('Stop')}
        {opener('Terminate')}
        {opener('Resubmit')}
        {opener('Delete')}
        <Link
          className="button icon-button"
          href={comparisonPath(workflow)}
          aria-label="Compare"
          title="Compare with another run"
        >
          <GitCompareArrows />
        </Link>
        <EmbedButton namespace={namespace} subject={{ name }} />
      </PageHeader>
      <About of={metadata} />
      <Byline workflow={workflow} />
      <ErrorNote error={action.error} />
      {hold && <Note tone="wait">{hold.message}</Note>}
      <StatusNote nodes={status?.nodes} phase={status?.phase} message={status?.message} wait={waitOf(status ?? {})} />
    </>
  );
}

function Byline({ workflow }: { workflow: Workflow }): ReactNode {
  const { namespace, creationTimestamp, labels: own = {} } = workflow.metadata;
  const { status } = workflow;
  return (
    <div className="byline">
      <span>
        Created{' '}
        <b>
          <Moment at={creationTimestamp} />
        </b>
      </span>
      {status?.startedAt && (
        <span>
          Duration{' '}
          <b>
            <Duration of={status} />
          </b>
        </span>
      )}
      <Progress text={status?.progress} phase={phaseOf(workflow)} />
      {storedKinds.map((kind) => {
        const name = own[kind.label];
        return (
          name && (
            <span key={kind.name}>
              From the {kind.noun} <Link href={pathOf(kind, { metadata: { namespace, name } })}>{name}</Link>
            </span>
          )
        );
      })}
      {own[labels.creator] && (
        <span className="clipped">
          By <b>{own[labels.creator]}</b>
        </span>
      )}
    </div>
  );
}
