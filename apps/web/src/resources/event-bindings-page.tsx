import { labels, type WorkflowEventBinding } from '@tiphys/core';
import { Webhook } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { call, route } from '../api/client.ts';
import { polled, useLive } from '../api/live.ts';
import { NamespaceBox } from '../list/namespace-box.tsx';
import { chooseNamespace } from '../list/workflow-list.tsx';
import { useNamespace } from '../shell/session.ts';
import { Facts, PageHeader } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { clusterTemplates, pathOf, templates } from './kinds.ts';

export function EventBindingsPage(props: { namespace?: string }): ReactNode {
  const namespace = useNamespace(props.namespace);
  const live = useLive(
    namespace,
    polled((signal) => call('ListWorkflowEventBindings', { namespace }, signal)),
  );
  return (
    <>
      <PageHeader title="Event bindings" />
      <search className="toolbar">
        <NamespaceBox section="workflow-event-bindings" namespace={namespace} />
      </search>
      <Loaded live={live} ifForbidden={chooseNamespace}>
        {({ items }) =>
          items ? (
            <div className="scroll padded columns">
              {items.map((binding) => (
                <Binding key={binding.metadata.uid} {...binding} />
              ))}
            </div>
          ) : (
            <Empty icon={Webhook} title="No event bindings yet">
              <p>
                A WorkflowEventBinding starts a template when an event or a webhook that it selects comes in. Create one
                with kubectl.
              </p>
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

function Binding({ metadata: { namespace, name }, spec: { event, submit } }: WorkflowEventBinding): ReactNode {
  const { name: template, clusterScope } = submit?.workflowTemplateRef ?? {};
  const kind = clusterScope ? clusterTemplates : templates;
  const parameters = submit?.arguments?.parameters ?? [];
  return (
    <article className="tile stack" aria-label={name}>
      <div className="row">
        <h2 className="clipped">{name}</h2>
        <span className="tag">{namespace}</span>
        <Link className="actions" href={route`/workflows/${namespace}?label=${`${labels.eventBinding}=${name}`}`}>
          Runs
        </Link>
      </div>
      <Facts
        of={[
          ['When', <code key="when">{event?.selector}</code>],
          [
            'Starts',
            template ? (
              <Link href={pathOf(kind, { metadata: { namespace, name: template } })}>{template}</Link>
            ) : (
              'nothing'
            ),
          ],
          ['Send to', <code key="to">POST {new URL(route`api/v1/events/${namespace}/`, document.baseURI).href}</code>],
        ]}
      />
      <Facts
        title="Arguments"
        of={parameters.map(({ name: key, value, valueFrom }) => [key, valueFrom?.event ?? value])}
        isData
      />
    </article>
  );
}
