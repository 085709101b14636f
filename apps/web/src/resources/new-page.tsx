import { apiVersion, type KubernetesObject } from '@tiphys/core';
import { useState, type ReactNode } from 'react';
import { Link, Redirect, useLocation } from 'wouter';
import { ManifestForm } from '../editor/lazy.tsx';
import { listPath } from '../shell/paths.ts';
import { FilterBox } from '../ui/controls.tsx';
import { PageHeader } from '../ui/layout.tsx';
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

export function NewPage({ section, ...props }: { section: string; namespace?: string }): ReactNode {
  const [, navigate] = useLocation();
  const [namespace, setNamespace] = useState(props.namespace ?? 'default');
  const kind = allKinds.find((each) => each.section === section);
  if (!kind) return <Redirect replace to="/" />;

  /** The text says what it is, so a template that is pasted here becomes a template. */
  async function create(object: KubernetesObject): Promise<void> {
    const actual = allKinds.find(({ name }) => name === object.kind) ?? kind;
    if (actual) navigate(pathOf(actual, await actual.create(object.metadata.namespace ?? namespace, object)));
  }

  const isWorkflow = kind.name === 'Workflow';
  return (
    <>
      <PageHeader title={`New ${kind.noun}`}>
        {isWorkflow && (
          <Link href={listPath('workflow-templates', props.namespace)}>Start from a template instead</Link>
        )}
      </PageHeader>
      <ManifestForm
        initial={exampleOf(kind)}
        namespace={namespace}
        verb={isWorkflow ? 'Submit' : 'Create'}
        save={create}
      >
        {kind.isNamespaced && (
          <FilterBox
            label="Namespace"
            placeholder="default"
            value={namespace}
            onChange={(typed) => setNamespace(typed || 'default')}
          />
        )}
      </ManifestForm>
    </>
  );
}
