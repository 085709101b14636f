import { isFailure, labels, type Workflow } from '@tiphys/core';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { call } from '../api/client.ts';
import { once, useLive } from '../api/live.ts';
import { assignmentsOf, parametersOf, type Typed } from '../forms/parameters.ts';
import { useShownSpec } from '../forms/shown-spec.ts';
import { SpecFields } from '../forms/spec-fields.tsx';
import { isArchived, listPath, workflowPath } from '../shell/paths.ts';
import { Checkbox } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { actions, readAgain, resubmit } from './actions.ts';

export interface WorkflowDialogProps {
  /** As it was when the dialog opened. */
  workflow: Workflow;
  onClose: () => void;
}

export function ShutdownDialog({
  name,
  workflow,
  onClose,
}: WorkflowDialogProps & { name: 'Stop' | 'Terminate' }): ReactNode {
  const { effect, run } = actions[name];
  return (
    <Dialog
      title={`${name} ${workflow.metadata.name}?`}
      verb={name}
      isDestructive
      onConfirm={() => run(workflow, {})}
      onClose={onClose}
    >
      <p>{effect}</p>
    </Dialog>
  );
}

export function ResubmitDialog({ workflow, onClose }: WorkflowDialogProps): ReactNode {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState<Typed>(new Map());
  const [memoized, setMemoized] = useState(false);
  // A copy runs today's template, and not the one that this run stored.
  const shown = useShownSpec(workflow.metadata.namespace, async () => (await readAgain(workflow)).spec);
  const parameters = parametersOf(shown.value?.spec ?? {});
  async function confirm(): Promise<void> {
    await shown.verify();
    navigate(workflowPath(await resubmit(workflow, { memoized, parameters: assignmentsOf(parameters, typed) })));
  }
  return (
    <Dialog
      title={`Resubmit ${workflow.metadata.name}`}
      verb="Resubmit"
      isIdle={!shown.value}
      onConfirm={confirm}
      onClose={onClose}
    >
      <p>{actions.Resubmit.effect}</p>
      <SpecFields shown={shown} parameters={parameters} typed={typed} onChange={setTyped} />
      {isFailure(workflow.status?.phase) && (
        <Checkbox isChecked={memoized} onChange={setMemoized}>
          Keep the results of the steps that succeeded
        </Checkbox>
      )}
    </Dialog>
  );
}

export function DeleteDialog({ workflow, onClose }: WorkflowDialogProps): ReactNode {
  const { namespace, name } = workflow.metadata;
  const [, navigate] = useLocation();
  const [alsoRecord, setAlsoRecord] = useState(false);
  const remove = (): Promise<void> =>
    actions.Delete.run(workflow, { alsoRecord }).then(() => navigate(listPath('workflows', namespace)));
  return (
    <Dialog title={`Delete ${name}?`} verb="Delete" isDestructive onConfirm={remove} onClose={onClose}>
      <p>{isArchived(workflow) ? 'This removes the last record of it, from the archive.' : actions.Delete.effect}</p>
      <RecordChoice workflows={[workflow]} isChecked={alsoRecord} onChange={setAlsoRecord} />
    </Dialog>
  );
}

type RecordChoiceProps = { workflows: readonly Workflow[] } & Omit<ComponentProps<typeof Checkbox>, 'children'>;

/** Offered wherever there is an archive: a workflow that runs again after a retry has a record, but no label that says so. */
export function RecordChoice({ workflows, ...props }: RecordChoiceProps): ReactNode {
  const live = workflows.filter((workflow) => !isArchived(workflow));
  const { namespace } = workflows[0]?.metadata ?? {};
  const archive = useLive(
    'archive',
    once((signal) => call('ListArchivedWorkflows', { namespace, listOptions: { limit: 1 } }, signal)),
  );
  const hasArchive =
    archive.value !== undefined || live.some(({ metadata }) => metadata.labels?.[labels.archivingStatus]);
  if (!hasArchive || live.length === 0) return null;
  return <Checkbox {...props}>Delete {workflows.length > 1 ? 'their copies' : 'its copy'} in the archive too</Checkbox>;
}
