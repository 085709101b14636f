import type { Workflow } from '@tiphys/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { route } from '../api/client.ts';
import { specOf } from '../forms/parameters.ts';
import { Values } from '../step/values.tsx';
import { formatSpan } from '../ui/format.ts';
import { Facts, type Fact } from '../ui/layout.tsx';
import { Moment } from '../ui/time.tsx';

export function Summary({ workflow }: { workflow: Workflow }): ReactNode {
  const { metadata, status = {} } = workflow;
  const effective = specOf(workflow);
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
      <Values title="Arguments" values={effective.arguments} workflow={workflow} />
      <Values title="Outputs" values={status.outputs} workflow={workflow} />
      <Facts
        title="Conditions"
        of={(status.conditions ?? []).map(({ type = '', status: holds, message }) => [type, message ?? holds])}
      />
      <Facts title="Labels" of={Object.entries(metadata.labels ?? {}).map(labelled)} />
    </div>
  );
}
