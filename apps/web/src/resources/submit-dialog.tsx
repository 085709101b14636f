import { keyOf, storeOf, type Artifact, type WorkflowSpec } from '@tiphys/core';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { call, post, route } from '../api/client.ts';
import { assignmentsOf, parametersOf, type Typed } from '../forms/parameters.ts';
import { useShownSpec } from '../forms/shown-spec.ts';
import { SpecFields } from '../forms/spec-fields.tsx';
import { workflowPath } from '../shell/paths.ts';
import { Field } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { workflowSpecOf, type Stored, type StoredKind } from './kinds.ts';

interface SubmitDialogProps {
  kind: StoredKind;
  object: Stored;
  namespace: string;
  onClose: () => void;
}

/** Those whose place is in a bucket, or is not given. */
function uploadableIn({ arguments: declared }: WorkflowSpec): Artifact[] {
  return declared?.artifacts?.filter(({ raw, git, http, plugin }) => !(raw ?? git ?? http ?? plugin)) ?? [];
}

export function SubmitDialog({ kind, object, onClose, ...props }: SubmitDialogProps): ReactNode {
  const ref = { namespace: object.metadata.namespace, name: object.metadata.name };
  const [, navigate] = useLocation();
  const [namespace, setNamespace] = useState(props.namespace);
  const [chosenEntry, setChosenEntry] = useState<string>();
  const [typed, setTyped] = useState<Typed>(new Map());
  const [files, setFiles] = useState<ReadonlyMap<string, File | undefined>>(new Map());
  const shown = useShownSpec(ref.namespace, async () => workflowSpecOf(await kind.get(ref)));
  const { spec = {} } = shown.value ?? {};
  const { templates = [] } = spec;
  const entrypoint = chosenEntry ?? spec.entrypoint ?? templates[0]?.name;
  const parameters = parametersOf(spec, entrypoint);
  const artifacts = uploadableIn(spec);

  async function upload({ name }: Artifact): Promise<string[]> {
    const file = files.get(name);
    if (!file) return [];
    const body = new FormData();
    body.set('file', file);
    const path = route`upload-artifacts/${namespace}/${ref.name}/${name}?kind=${kind.name}`;
    return [`${name}=${(await post<{ key: string }>(path, undefined, { body })).key}`];
  }

  async function submit(): Promise<void> {
    const uploaded = (await Promise.all(artifacts.map(upload))).flat();
    await shown.verify();
    const submitOptions = {
      entryPoint: entrypoint === spec.entrypoint ? undefined : entrypoint,
      parameters: assignmentsOf(parameters, typed),
      artifacts: uploaded,
    };
    navigate(
      workflowPath(
        await call('SubmitWorkflow', { namespace, resourceKind: kind.name, resourceName: ref.name, submitOptions }),
      ),
    );
  }

  return (
    <Dialog title={`Submit ${ref.name}`} verb="Submit" isIdle={!shown.value} onConfirm={submit} onClose={onClose}>
      {!kind.isNamespaced && (
        <Field label="Namespace">
          <input required value={namespace} onChange={({ target }) => setNamespace(target.value.trim())} />
        </Field>
      )}
      <SpecFields shown={shown} parameters={parameters} typed={typed} onChange={setTyped} />
      {artifacts.map((artifact) => (
        <Field
          key={artifact.name}
          label={artifact.name}
          hint={keyOf(artifact) && `Without a file, it is ${keyOf(artifact)}.`}
        >
          <input
            type="file"
            required={!storeOf(artifact) && !artifact.optional}
            onChange={({ target }) => setFiles(new Map(files).set(artifact.name, target.files?.[0]))}
          />
        </Field>
      ))}
      {templates.length > 1 && (
        <Field label="Entrypoint">
          <select value={entrypoint} onChange={({ target }) => setChosenEntry(target.value)}>
            {[...new Set([entrypoint, ...templates.map(({ name }) => name)])].sort().map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
      )}
    </Dialog>
  );
}
