import { apiVersion, type KubernetesObject } from '@tiphys/core';
import { useMemo, useState, type ReactNode } from 'react';
import { Link, Redirect, useLocation } from 'wouter';
import { useRights } from '../api/rights.ts';
import { useDraft } from '../editor/draft.ts';
import { ManifestForm } from '../editor/manifest-form.tsx';
import { objectIn, readObject, toYaml } from '../editor/manifest.ts';
import { listPath } from '../shell/paths.ts';
import { useSession } from '../shell/session.ts';
import { FilterBox } from '../ui/controls.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { Note } from '../ui/states.tsx';
import { allKinds, pathOf, type Kind } from './kinds.ts';

const greeting = {
  entrypoint: 'greet',
  arguments: { parameters: [{ name: 'who', value: 'world' }] },
  templates: [
    { name: 'greet', container: { image: 'busybox', command: ['echo', 'hello {{workflow.parameters.who}}'] } },
  ],
};

function exampleOf({ name: kind }: Kind): KubernetesObject & { spec: object } {
  const metadata = kind === 'Workflow' ? { generateName: 'hello-' } : { name: 'hello' };
  const spec = kind === 'CronWorkflow' ? { schedules: ['0 6 * * *'], workflowSpec: greeting } : greeting;
  return { apiVersion, kind, metadata, spec };
}

export function NewPage({ section, namespace }: { section: string; namespace?: string }): ReactNode {
  const kind = allKinds.find((each) => each.section === section);
  return kind ? <NewObject offered={kind} inPath={namespace} /> : <Redirect replace to="/" />;
}

function NewObject({ offered, inPath }: { offered: Kind; inPath?: string }): ReactNode {
  const [, navigate] = useLocation();
  const { managedNamespace = 'default' } = useSession().info;
  const [namespace, setNamespace] = useState(inPath ?? managedNamespace);
  const [created, setCreated] = useState<{ name?: string; path: string }>();
  const draft = useDraft<string>();
  const example = toYaml(exampleOf(offered));
  const text = draft.value ?? example;
  const written = useMemo(() => objectIn(text), [text]);
  // The text says what it is, so a template that is pasted here becomes a template.
  const kind = allKinds.find(({ name }) => name === written?.kind) ?? offered;
  const inText = kind.isNamespaced && typeof written?.metadata.namespace === 'string' && written.metadata.namespace;
  const rival = inText !== namespace && inText;
  const may = useRights(kind.plural, { namespace: kind.isNamespaced ? namespace : undefined });

  async function create(): Promise<void> {
    if (rival) throw new Error('Nothing was sent, since the text and the box name different namespaces.');
    const object = await kind.create(namespace, readObject(text).object);
    const path = pathOf(kind, object);
    if ((draft.latest() ?? example) !== text) return setCreated({ name: object.metadata.name, path });
    draft.set(undefined);
    navigate(path);
  }

  return (
    <>
      <PageHeader title={`New ${kind.noun}`}>
        {kind.name === 'Workflow' && (
          <Link href={listPath('workflow-templates', inPath)}>Start from a template instead</Link>
        )}
      </PageHeader>
      <ManifestForm
        text={text}
        draft={draft}
        onChange={(typed) => draft.set(typed === example ? undefined : typed)}
        namespace={namespace}
        verb={may('create') === false ? undefined : kind.name === 'Workflow' ? 'Submit' : 'Create'}
        save={create}
        controls={
          kind.isNamespaced && (
            <FilterBox
              label="Namespace"
              placeholder={managedNamespace}
              value={namespace}
              onChange={(typed) => setNamespace(typed || managedNamespace)}
            />
          )
        }
      >
        {rival && (
          <Note tone="wait">
            The text names the namespace <b>{rival}</b>, and the box <b>{namespace}</b>. Change the text, or{' '}
            <button onClick={() => setNamespace(rival)}>Use {rival}</button>
          </Note>
        )}
        {may('create') === false && (
          <Note tone="wait">
            You may not create {kind.noun}s{kind.isNamespaced && ` in ${namespace}`}.
          </Note>
        )}
        {created && (
          <Note>
            <Link href={created.path}>{created.name}</Link> has been created. What you typed meanwhile is not in it.
          </Note>
        )}
      </ManifestForm>
    </>
  );
}
