import type { Parameter, WorkflowSpec } from '@tiphys/core';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { call } from '../api/client.ts';
import { workflowPath } from '../shell/paths.ts';
import { Field } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { assignmentsOf, ParameterFields, type Typed } from '../ui/parameter-fields.tsx';
import { workflowSpecOf, type Stored, type StoredKind } from './kinds.ts';

interface SubmitDialogProps {
  kind: StoredKind;
  object: Stored;
  namespace: string;
  onClose: () => void;
}

/** The workflow's arguments, which also feed the inputs of its entrypoint. */
function parametersOf(spec: WorkflowSpec, entrypoint: string | undefined): Parameter[] {
  const declared = spec.arguments?.parameters ?? [];
  const inputs = spec.templates?.find(({ name }) => name === entrypoint)?.inputs?.parameters ?? [];
  return [...declared, ...inputs.filter((input) => !declared.some(({ name }) => name === input.name))];
}

export function SubmitDialog({ kind, object, onClose, ...props }: SubmitDialogProps): ReactNode {
  const spec = workflowSpecOf(object);
  const templates = spec.templates ?? [];
  const [, navigate] = useLocation();
  const [namespace, setNamespace] = useState(props.namespace);
  const [entryPoint, setEntryPoint] = useState(spec.entrypoint ?? templates[0]?.name);
  const [typed, setTyped] = useState<Typed>(new Map());
  const parameters = parametersOf(spec, entryPoint);

  async function submit(): Promise<void> {
    const shown = new Map([...typed].filter(([name]) => parameters.some((parameter) => parameter.name === name)));
    const workflow = await call('SubmitWorkflow', {
      namespace,
      resourceKind: kind.name,
      resourceName: object.metadata.name,
      submitOptions: { entryPoint, parameters: assignmentsOf(shown) },
    });
    navigate(workflowPath(workflow));
  }

  return (
    <Dialog title={`Submit ${object.metadata.name}`} verb="Submit" onConfirm={submit} onClose={onClose}>
      {!kind.isNamespaced && (
        <Field label="Namespace">
          <input required value={namespace} onChange={({ target }) => setNamespace(target.value.trim())} />
        </Field>
      )}
      <ParameterFields parameters={parameters} typed={typed} onChange={setTyped} />
      {parameters.length === 0 && <p className="quiet">It has no parameters.</p>}
      {templates.length > 1 && (
        <Field label="Entrypoint">
          <select value={entryPoint} onChange={({ target }) => setEntryPoint(target.value)}>
            {templates.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
      )}
    </Dialog>
  );
}
