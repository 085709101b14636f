import type { Parameter, Workflow } from '@tiphys/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { route } from '../api/client.ts';
import { Values } from '../step/values.tsx';
import { formatSpan } from '../ui/format.ts';
import { Facts, type Fact } from '../ui/layout.tsx';
import { Moment } from '../ui/time.tsx';

/** Those of the template that it refers to, with its own in their place. */
export function argumentsOf({ spec, status }: Workflow): Parameter[] {
  const all = [status?.storedWorkflowTemplateSpec, spec].flatMap((each) => each?.arguments?.parameters ?? []);
  return Array.from(
    Map.groupBy(all, ({ name }) => name),
    ([name, [declared, given]]) => ({ ...declared, ...given, name }),
  );
}

export function Summary({ workflow }: { workflow: Workflow }): ReactNode {
  const { metadata, spec, status = {} } = workflow;
  const effective = { ...status.storedWorkflowTemplateSpec, ...spec };
  const usage = Object.entries(status.resourcesDuration ?? {}).map(
    ([name, seconds]) => `${name} ${formatSpan(seconds * 1000)}`,
  );
  const labelled = ([key, value]: [string, string]): Fact => [
    key,
    <Link key={key} href={route`/workflows/${metadata.namespace}?label=${`${key}=${value}`}`}>
      {value}
    </Link>,
  ];
  return (
    <div className="scroll padded columns" tabIndex={0}>
      <Facts
        title="Run"
        of={[
          ['Started', status.startedAt && <Moment at={status.startedAt} isExact />],
          ['Finished', status.finishedAt && <Moment at={status.finishedAt} isExact />],
          ['Usually takes', status.estimatedDuration ? formatSpan(status.estimatedDuration * 1000) : undefined],
          ['Entrypoint', effective.entrypoint],
          ['Service account', effective.serviceAccountName ?? 'default'],
          ['Resource use', usage.join(', ') || undefined],
          ['UID', metadata.uid],
        ]}
      />
      <Values
        title="Arguments"
        values={{ ...effective.arguments, parameters: argumentsOf(workflow) }}
        workflow={workflow}
      />
      <Values title="Outputs" values={status.outputs} workflow={workflow} />
      <Facts
        title="Conditions"
        of={(status.conditions ?? []).map(({ type = '', status: holds, message }) => [type, message ?? holds])}
      />
      <Facts title="Labels" of={Object.entries(metadata.labels ?? {}).map(labelled)} />
    </div>
  );
}
