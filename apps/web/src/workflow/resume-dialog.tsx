import type { NodeStatus, Parameter, Workflow } from '@tiphys/core';
import { useState, type ReactNode } from 'react';
import { call } from '../api/client.ts';
import { phaseOfNode } from '../graph/phases.ts';
import { nameOf } from '../graph/structure.ts';
import { Dialog } from '../ui/dialog.tsx';
import { counted } from '../ui/format.ts';
import { ParameterFields, type Typed } from '../ui/parameter-fields.tsx';
import type { WorkflowDialogProps } from './dialogs.tsx';
import { refOf } from './live-workflow.ts';

export function suspendedSteps({ status }: Workflow): NodeStatus[] {
  return Object.values(status?.nodes ?? {}).filter((node) => phaseOfNode(node) === 'Suspended');
}

/** The outputs that a step waits for. As in Argo, an input of the same name gives one its choices and its default. */
export function askedBy({ inputs, outputs }: NodeStatus): Parameter[] {
  return (outputs?.parameters ?? [])
    .filter(({ valueFrom }) => valueFrom?.supplied)
    .map((output) => {
      const input = inputs?.parameters?.find(({ name }) => name === output.name);
      return {
        name: output.name,
        value: output.valueFrom?.default ?? output.default ?? input?.value ?? input?.default,
        enum: output.enum ?? input?.enum,
        description: output.description ?? input?.description,
      };
    });
}

/** Resumes one step, or all that wait and the workflow itself. */
export function ResumeDialog({ workflow, only, onClose }: WorkflowDialogProps & { only?: NodeStatus }): ReactNode {
  const [typed, setTyped] = useState<ReadonlyMap<string, Typed>>(new Map());
  const steps = only ? [only] : suspendedSteps(workflow);
  const forms = steps.map((step) => ({ step, asked: askedBy(step) })).filter(({ asked }) => asked.length > 0);

  async function resume(): Promise<void> {
    const ref = refOf(workflow);
    const selectorOf = ({ id }: NodeStatus): string => `id=${id}`;
    for (const { step, asked } of forms) {
      const values = asked.map(({ name, value }) => [name, typed.get(step.id)?.get(name) ?? value]);
      const outputParameters = JSON.stringify(Object.fromEntries(values));
      await call('SetWorkflow', { ...ref, nodeFieldSelector: selectorOf(step), outputParameters });
    }
    await call('ResumeWorkflow', { ...ref, nodeFieldSelector: only && selectorOf(only) });
  }

  return (
    <Dialog
      title={`Resume ${only ? nameOf(only) : workflow.metadata.name}`}
      verb="Resume"
      onConfirm={resume}
      onClose={onClose}
    >
      <p>{steps.length > 0 ? `This ends the wait of ${counted(steps.length, 'step')}.` : 'Steps may start again.'}</p>
      {forms.map(({ step, asked }) => (
        <fieldset key={step.id} className="stack">
          <legend>{nameOf(step)}</legend>
          <ParameterFields
            parameters={asked}
            typed={typed.get(step.id) ?? new Map()}
            onChange={(values) => setTyped(new Map(typed).set(step.id, values))}
          />
        </fieldset>
      ))}
    </Dialog>
  );
}
