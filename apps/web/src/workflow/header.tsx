import { isFinished, labels, type Workflow } from '@tiphys/core';
import { Copy, OctagonX, Pause, Play, RotateCcw, Square, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useAction } from '../api/action.ts';
import { call } from '../api/client.ts';
import { phaseOf, Progress } from '../list/workflow-list.tsx';
import { pathOf, storedKinds } from '../resources/kinds.ts';
import { ConfiguredLinks } from '../shell/configured-links.tsx';
import { isArchived, listPath } from '../shell/paths.ts';
import { StatusNote } from '../step/status-note.tsx';
import { waitOf } from '../step/waiting.ts';
import { PageHeader } from '../ui/layout.tsx';
import { PhaseBadge } from '../ui/phase.tsx';
import { ErrorNote } from '../ui/states.tsx';
import { Duration, Moment } from '../ui/time.tsx';
import { DeleteDialog, ResubmitDialog, StopDialog, TerminateDialog } from './dialogs.tsx';
import { refOf } from './live-workflow.ts';
import { ResumeDialog, suspendedSteps } from './resume-dialog.tsx';

const dialogs = {
  Resume: { icon: Play, Dialog: ResumeDialog },
  Stop: { icon: Square, Dialog: StopDialog },
  Terminate: { icon: OctagonX, Dialog: TerminateDialog },
  Resubmit: { icon: Copy, Dialog: ResubmitDialog },
  Delete: { icon: Trash2, Dialog: DeleteDialog },
};

export function WorkflowHeader({ workflow, onRetry }: { workflow: Workflow; onRetry: () => void }): ReactNode {
  const { metadata, spec, status } = workflow;
  const [open, setOpen] = useState<keyof typeof dialogs>();
  const action = useAction();
  const isOver = isFinished(status?.phase);
  const isWaiting = !isOver && (spec.suspend || suspendedSteps(workflow).length > 0);
  const Dialog = open && dialogs[open].Dialog;

  function opener(name: keyof typeof dialogs, className?: string): ReactNode {
    const { icon: Icon } = dialogs[name];
    return (
      <button className={className} onClick={() => setOpen(name)}>
        <Icon /> {name}
      </button>
    );
  }

  const badges = (
    <>
      <PhaseBadge phase={phaseOf(workflow)} />
      {isArchived(workflow) && <span className="tag">archived</span>}
      {!isOver && spec.shutdown && <span className="tag">stopping</span>}
      {metadata.deletionTimestamp && !isArchived(workflow) && <span className="tag">being deleted</span>}
    </>
  );
  return (
    <>
      <PageHeader
        title={metadata.name ?? ''}
        parent={{ label: metadata.namespace ?? '', href: listPath('workflows', metadata.namespace) }}
        badges={badges}
      >
        <ConfiguredLinks scope="workflow" subject={{ workflow }} />
        {isOver && (
          <button className={status?.phase === 'Succeeded' ? undefined : 'primary'} onClick={onRetry}>
            <RotateCcw /> Retry
          </button>
        )}
        {isWaiting && opener('Resume', 'primary')}
        {!isOver && !spec.suspend && (
          <button aria-busy={action.isBusy} onClick={() => action.run(() => call('SuspendWorkflow', refOf(workflow)))}>
            <Pause /> Suspend
          </button>
        )}
        {!isOver && !spec.shutdown && opener('Stop')}
        {!isOver && opener('Terminate')}
        {opener('Resubmit')}
        {opener('Delete')}
      </PageHeader>
      <Byline workflow={workflow} />
      <ErrorNote error={action.error} />
      <StatusNote nodes={status?.nodes} phase={status?.phase} message={status?.message} wait={waitOf(status ?? {})} />
      {Dialog && <Dialog workflow={workflow} onClose={() => setOpen(undefined)} />}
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
