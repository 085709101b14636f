import { isFailure, labels, type Workflow } from '@tiphys/core';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { call } from '../api/client.ts';
import { isArchived, listPath, workflowPath } from '../shell/paths.ts';
import { Dialog } from '../ui/dialog.tsx';
import { assignmentsOf, ParameterFields, type Typed } from '../ui/parameter-fields.tsx';
import { refOf } from './live-workflow.ts';
import { argumentsOf } from './summary.tsx';

export interface WorkflowDialogProps {
  workflow: Workflow;
  onClose: () => void;
}

export function StopDialog({ workflow, onClose }: WorkflowDialogProps): ReactNode {
  const stop = (): Promise<unknown> => call('StopWorkflow', refOf(workflow));
  return (
    <Dialog title={`Stop ${workflow.metadata.name}?`} verb="Stop" isDestructive onConfirm={stop} onClose={onClose}>
      <p>Running steps are stopped and no other starts. Exit handlers still run.</p>
    </Dialog>
  );
}

export function TerminateDialog({ workflow, onClose }: WorkflowDialogProps): ReactNode {
  const terminate = (): Promise<unknown> => call('TerminateWorkflow', refOf(workflow));
  return (
    <Dialog
      title={`Terminate ${workflow.metadata.name}?`}
      verb="Terminate"
      isDestructive
      onConfirm={terminate}
      onClose={onClose}
    >
      <p>Everything is stopped at once. Exit handlers do not run, so what they would clean up stays.</p>
    </Dialog>
  );
}

export function ResubmitDialog({ workflow, onClose }: WorkflowDialogProps): ReactNode {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState<Typed>(new Map());
  const [memoized, setMemoized] = useState(false);
  async function resubmit(): Promise<void> {
    const request = { ...refOf(workflow), memoized, parameters: assignmentsOf(typed) };
    const copy = await (isArchived(workflow)
      ? call('ResubmitArchivedWorkflow', { ...request, uid: workflow.metadata.uid })
      : call('ResubmitWorkflow', request));
    navigate(workflowPath(copy));
  }
  return (
    <Dialog title={`Resubmit ${workflow.metadata.name}`} verb="Resubmit" onConfirm={resubmit} onClose={onClose}>
      <p>This starts a new workflow with the same spec.</p>
      <ParameterFields parameters={argumentsOf(workflow)} typed={typed} onChange={setTyped} />
      {isFailure(workflow.status?.phase) && (
        <label className="row">
          <input type="checkbox" checked={memoized} onChange={({ target }) => setMemoized(target.checked)} />
          Keep the results of the steps that succeeded
        </label>
      )}
    </Dialog>
  );
}

export function DeleteDialog({ workflow, onClose }: WorkflowDialogProps): ReactNode {
  const { namespace, name, uid } = workflow.metadata;
  const [, navigate] = useLocation();
  const [alsoRecord, setAlsoRecord] = useState(false);
  const isLive = !isArchived(workflow);
  async function remove(): Promise<void> {
    if (alsoRecord || !isLive) await call('DeleteArchivedWorkflow', { namespace, uid });
    if (isLive) await call('DeleteWorkflow', { namespace, name });
    navigate(listPath('workflows', namespace));
  }
  return (
    <Dialog title={`Delete ${name}?`} verb="Delete" isDestructive onConfirm={remove} onClose={onClose}>
      <p>
        {isLive
          ? 'Its pods and their logs are deleted with it.'
          : 'This removes the last record of it, from the archive.'}
      </p>
      {workflow.metadata.labels?.[labels.archivingStatus] === 'Archived' && (
        <label className="row">
          <input type="checkbox" checked={alsoRecord} onChange={({ target }) => setAlsoRecord(target.checked)} />
          Delete its copy in the archive too
        </label>
      )}
    </Dialog>
  );
}
