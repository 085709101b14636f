import { templateOfNode, type NodeStatus, type Workflow } from '@tiphys/core';
import { useState, type ReactNode } from 'react';
import { ParameterFields } from '../forms/parameter-fields.tsx';
import { valuesToSend, type FormParameter, type Typed } from '../forms/parameters.ts';
import { phaseOfNode } from '../graph/phases.ts';
import { nameOf } from '../graph/structure.ts';
import { Checkbox } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ask } from './actions.ts';
import type { WorkflowDialogProps } from './dialogs.tsx';

export function suspendedSteps({ status }: Workflow): NodeStatus[] {
  return Object.values(status?.nodes ?? {}).filter((node) => phaseOfNode(node) === 'Suspended');
}

/** The outputs that a step waits for. As in Argo, an input of the same name gives one its choices and its default. */
function askedBy(workflow: Workflow, step: NodeStatus): FormParameter[] {
  const { inputs, outputs } = step;
  const declared = templateOfNode(workflow, workflow.status?.nodes ?? {}, step)?.outputs?.parameters;
  return (outputs?.parameters ?? [])
    .filter(({ valueFrom }) => valueFrom?.supplied)
    .map((output) => {
      const input = inputs?.parameters?.find(({ name }) => name === output.name);
      return {
        name: output.name,
        offered: output.valueFrom?.default ?? output.default ?? input?.value ?? input?.default,
        enum: output.enum ?? input?.enum,
        schema: declared?.find(({ name }) => name === output.name)?.schema,
        description: output.description ?? input?.description,
      };
    });
}

interface ResumeDialogProps extends WorkflowDialogProps {
  /** The workflow as it is now, to say which of the steps no longer wait. */
  latest: Workflow;
  only?: NodeStatus;
}

/** Resumes the steps that are chosen, each by its ID, and lifts the workflow's own suspension if that is chosen. */
export function ResumeDialog({ workflow, latest, only, onClose }: ResumeDialogProps): ReactNode {
  const steps = only ? [only] : suspendedSteps(workflow);
  const isHeld = !only && workflow.spec.suspend === true;
  const [lifts, setLifts] = useState(isHeld);
  // Somebody who lets a suspended workflow go on has not thereby approved anything.
  const [chosen, setChosen] = useState<ReadonlySet<NodeStatus>>(new Set(isHeld ? [] : steps));
  const [typed, setTyped] = useState<ReadonlyMap<NodeStatus, Typed>>(new Map());
  const waiting = new Set(suspendedSteps(latest).map(({ id }) => id));
  const due = steps.filter((step) => chosen.has(step) && waiting.has(step.id));

  async function resume(): Promise<void> {
    for (const step of due) {
      const values = Object.fromEntries(valuesToSend(askedBy(workflow, step), typed.get(step) ?? new Map()));
      const options = { nodeFieldSelector: `id=${step.id}`, outputParameters: JSON.stringify(values) };
      await ask(workflow, 'resume', options).catch((error: Error) => {
        throw error.message.includes('no suspend nodes matching')
          ? new Error(`${nameOf(step)} no longer waits, so nothing was sent to it.`)
          : error;
      });
    }
    if (lifts) await ask(workflow, 'resume', { workflowOnly: true });
  }

  function type(step: NodeStatus, values: Typed): void {
    setTyped(new Map(typed).set(step, values));
    setChosen(new Set(chosen).add(step));
  }

  return (
    <Dialog
      title={`Resume ${only ? nameOf(only) : workflow.metadata.name}`}
      verb="Resume"
      isIdle={!lifts && due.length === 0}
      onConfirm={resume}
      onClose={onClose}
    >
      {isHeld && (
        <Checkbox isChecked={lifts} onChange={setLifts}>
          Let the workflow start steps again
        </Checkbox>
      )}
      {steps.map((step) => (
        <fieldset key={step.id} className="stack" disabled={!waiting.has(step.id)}>
          <Checkbox
            isChecked={due.includes(step)}
            onChange={() => setChosen(chosen.symmetricDifference(new Set([step])))}
          >
            End the wait of <b>{nameOf(step)}</b>{' '}
            {!waiting.has(step.id) && <span className="tag">no longer waits</span>}
          </Checkbox>
          <ParameterFields
            parameters={askedBy(workflow, step)}
            typed={typed.get(step) ?? new Map()}
            areUnused={!chosen.has(step)}
            onChange={(values) => type(step, values)}
          />
        </fieldset>
      ))}
    </Dialog>
  );
}
