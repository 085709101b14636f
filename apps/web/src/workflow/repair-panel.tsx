import type { RequestPreview } from '@tiphys/api';
import { isChunk, stepsInChunk, type NodeStatus, type Workflow } from '@tiphys/core';
import { RotateCcw, SkipForward, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { ParameterFields } from '../forms/parameter-fields.tsx';
import { phaseOfNode } from '../graph/phases.ts';
import { isPlainGroup, nameOf, type Structure } from '../graph/structure.ts';
import { isArchived, useQuery } from '../shell/paths.ts';
import { ActionButton, Checkbox, Field, Form } from '../ui/controls.tsx';
import { counted } from '../ui/format.ts';
import { SidePanel } from '../ui/layout.tsx';
import { PhaseIcon } from '../ui/phase.tsx';
import { ErrorNote, Note } from '../ui/states.tsx';
import { ask, retry } from './actions.ts';
import type { Repair, RepairKind } from './use-repair.ts';

export const repairs = {
  retry: { verb: 'Retry', Icon: RotateCcw, effect: 'runs again, with all that depends on it. Other failures stay.' },
  skip: { verb: 'Skip', Icon: SkipForward, effect: 'counts as Succeeded, and the workflow goes on.' },
  stop: { verb: 'Stop', Icon: Square, effect: 'is stopped, and fails. Other steps go on.' },
} satisfies Record<RepairKind, object>;

interface RepairPanelProps {
  workflow: Workflow;
  structure: Structure;
  repair: Repair;
  reload: () => void;
}

export function RepairPanel({ workflow, structure, repair, reload }: RepairPanelProps): ReactNode {
  const [, changeQuery] = useQuery();
  const { draft, request, action, parameters, preview } = repair;
  if (!draft || !request) return null;
  const { verb, Icon, effect } = repairs[draft.kind];
  const also = structure.nodes.get(draft.alsoId ?? '');
  const { storedTemplates, storedWorkflowTemplateSpec } = workflow.status ?? {};
  const mayRefresh = draft.kind === 'retry' && !isArchived(workflow) && (storedTemplates ?? storedWorkflowTemplateSpec);

  const confirm = async (): Promise<void> => {
    if (request.kind === 'retry' && isArchived(workflow)) {
      await retry(workflow, request.options);
      // It lives again, under a new UID.
      changeQuery({ uid: undefined });
      reload();
    } else {
      // If the workflow has moved on, the plan shows what the request would do now.
      await ask(workflow, request.kind, { ...request.options, expect: preview.value?.expect }).catch(
        (error: unknown) => {
          preview.reload();
          throw error;
        },
      );
    }
    repair.finish();
  };

  function lead(): ReactNode {
    if (draft?.step)
      return (
        <>
          <b>{nameOf(draft.step)}</b> {effect}
        </>
      );
    if (also)
      return (
        <>
          <b>{nameOf(also)}</b> is added. Choose it again to take it out.
        </>
      );
    if (draft?.alsoId) return 'The step that you chose is added.';
    return 'Failed steps run again, with all that depends on them. To add a step that succeeded, choose it in the graph.';
  }

  const isReady = preview.value !== undefined && !preview.error;
  return (
    <SidePanel title={verb} icon={<Icon />} onClose={repair.close}>
      <div className="scroll padded">
        <Form onSubmit={() => isReady && action.run(confirm)}>
          <p>{lead()}</p>
          {parameters.length > 0 && (
            <fieldset className="stack" disabled={action.isBusy}>
              <legend>{draft.kind === 'skip' ? 'Outputs' : 'Parameters'}</legend>
              <ParameterFields
                parameters={parameters}
                typed={repair.typed}
                areUnused={draft.kind === 'skip'}
                onChange={repair.type}
              />
            </fieldset>
          )}
          {draft.kind !== 'retry' && (
            <Field label="Message">
              <input value={draft.message ?? ''} onChange={({ target }) => repair.change({ message: target.value })} />
            </Field>
          )}
          {mayRefresh && (
            <Checkbox isChecked={draft.refreshes === true} onChange={(refreshes) => repair.change({ refreshes })}>
              Use today's templates
            </Checkbox>
          )}
          {preview.value?.note && <Note tone="wait">A template has changed since the workflow started.</Note>}
          {repair.isOvertaken && <Note tone="wait">Somebody else has retried it meanwhile.</Note>}
          <ErrorNote error={action.error ?? preview.error} />
          <div className="row">
            <ActionButton className="primary" autoFocus aria-disabled={!isReady} isBusy={action.isBusy}>
              {verb} now
            </ActionButton>
            <button type="button" disabled={action.isBusy} onClick={repair.finish}>
              Cancel
            </button>
          </div>
          {preview.value && <Plan kind={draft.kind} structure={structure} preview={preview.value} />}
        </Form>
      </div>
    </SidePanel>
  );
}

const mostListed = 50;

function Plan({
  kind,
  structure: { nodes },
  preview,
}: {
  kind: RepairKind;
  structure: Structure;
  preview: RequestPreview;
}): ReactNode {
  const { added = [], undecided = [], pods } = preview;
  const [ids, dropped] = [new Set(preview.nodes), new Set(preview.dropped)];
  const steps = [...nodes.values()].filter(
    (node) =>
      ids.has(node.id) &&
      (node.type !== 'Skipped' || isChunk(node)) &&
      !isPlainGroup(nodes, node) &&
      !node.nodeFlag?.retried,
  );
  const known = (node: NodeStatus): Listed => ({
    key: node.id,
    name: nameOf(node),
    phase: phaseOfNode(node),
    count: isChunk(node) ? stepsInChunk(node) : 1,
  });
  // A step that has no node yet is shown by its path below the workflow.
  const named = (name: string): Listed => ({ key: name, name: name.replace(/^[^.[]*(\[\d+])?\./, '') });
  const again = steps.filter(({ id }) => !dropped.has(id));
  const stopped = (preview.stopped ?? []).flatMap((id) => nodes.get(id) ?? []);
  const leaving = steps.filter(({ id }) => dropped.has(id));
  const inChunks = preview.nodes.filter((id) => !nodes.has(id)).length;
  return (
    <section aria-label="Plan">
      {stopped.length > 0 && <Steps what="will be stopped" steps={stopped.map(known)} />}
      {(kind === 'retry' || again.length > 0) && <Steps what="will run again" steps={again.map(known)} />}
      {inChunks > 0 && <p>Also chosen: {counted(inChunks, 'node')} from the database.</p>}
      {added.length > 0 && <Steps what="will run for the first time" steps={added.map(named)} />}
      {leaving.length > 0 && <Steps what="will not run again" steps={leaving.map(known)} />}
      {undecided.length > 0 && <Steps what="will be decided during the run" steps={undecided.map(named)} />}
      {pods.length > 0 && (
        <p className="quiet">
          This deletes {counted(pods.length, 'pod')}. The history keeps the end of the latest logs.
        </p>
      )}
    </section>
  );
}

interface Listed {
  key: string;
  name: string;
  phase?: ReturnType<typeof phaseOfNode>;
  /** Of the steps that it stands for. */
  count?: number;
}

function Steps({ what, steps }: { what: string; steps: Listed[] }): ReactNode {
  const countOf = (some: Listed[]): number => some.reduce((sum, { count = 1 }) => sum + count, 0);
  return (
    <>
      <h3>
        {counted(countOf(steps), 'step')} {what}
      </h3>
      <ul className="plan">
        {steps.slice(0, mostListed).map(({ key, name, phase }) => (
          <li key={key} className="row">
            {phase && <PhaseIcon phase={phase} />} <span className="clipped">{name}</span>
          </li>
        ))}
        {steps.length > mostListed && <li>and {countOf(steps.slice(mostListed)).toLocaleString('en')} more</li>}
      </ul>
    </>
  );
}
