import type { AttemptLog, WorkflowHistory } from '@tiphys/api';
import { annotations, type NodeStatus, type Outputs, type Workflow } from '@tiphys/core';
import { Fragment, useState, type ReactNode } from 'react';
import { get, route } from '../api/client.ts';
import { once, useLast, useLive } from '../api/live.ts';
import { nameOf } from '../graph/structure.ts';
import { Coloured } from '../logs/coloured.tsx';
import { Facts, type Fact } from '../ui/layout.tsx';
import { PhaseIcon } from '../ui/phase.tsx';
import { ErrorNote } from '../ui/states.tsx';
import { Duration, Moment } from '../ui/time.tsx';

type Attempt = WorkflowHistory['attempts'][number];

export function hasHistory({ metadata }: Workflow): boolean {
  return metadata.annotations?.[annotations.history]?.startsWith(`${metadata.uid}/`) === true;
}

/** The attempts that retries and skips have superseded: those of one step, or all, with the requests. */
export function History({ workflow, step }: { workflow: Workflow; step?: NodeStatus }): ReactNode {
  const { namespace, name, uid, annotations: notes } = workflow.metadata;
  const live = useLive(
    notes?.[annotations.history] ?? '',
    once((signal) => get<WorkflowHistory>(route`api/v1/workflows/${namespace}/${name}/history?uid=${uid}`, signal)),
  );
  const history = useLast(live.value);
  const isOfStep = ({ node }: Attempt): boolean =>
    !step || node.id === step.id || ['.', '[', '('].some((mark) => node.name.startsWith(step.name + mark));
  const attempts = history?.attempts.filter(isOfStep).toReversed() ?? [];
  return (
    <div className="scroll padded stack history" tabIndex={0}>
      <ErrorNote error={live.error} />
      {!step && <Facts title="Requests" of={history?.requests.toReversed().map(factOf) ?? []} />}
      <section>
        <h3>Earlier attempts</h3>
        {history && attempts.length === 0 && <p className="quiet">No retry or skip has superseded one.</p>}
        {attempts.map((attempt) => (
          <EarlierAttempt key={`${attempt.node.id}/${attempt.run}`} workflow={workflow} attempt={attempt} />
        ))}
      </section>
    </div>
  );
}

function factOf({ kind, at, by, options = {}, applied, message }: WorkflowHistory['requests'][number]): Fact {
  const given = JSON.stringify(options);
  return [
    kind,
    <Fragment key={at}>
      <Moment at={at} isExact /> {by && `by ${by}`} {given !== '{}' && <code>{given}</code>}
      {!applied && <span className="warning"> Refused: {message}</span>}
    </Fragment>,
  ];
}

function EarlierAttempt({ workflow, attempt }: { workflow: Workflow; attempt: Attempt }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { node, supersededAt, hasLog } = attempt;
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <PhaseIcon phase={node.phase ?? 'Pending'} /> <b>{nameOf(node)}</b> <Moment at={node.startedAt} />
      </summary>
      {isOpen && (
        <div className="stack">
          <Facts
            of={[
              ['Phase', node.phase],
              ['Message', node.message],
              ['Started', <Moment key="started" at={node.startedAt} isExact />],
              ['Duration', <Duration key="duration" of={node} />],
              ['Superseded', <Moment key="superseded" at={supersededAt} isExact />],
              ['Host', node.hostNodeName],
            ]}
          />
          <Facts title="Inputs" of={factsOf(node.inputs)} isData />
          <Facts title="Outputs" of={factsOf(node.outputs)} isData />
          {hasLog && <Log workflow={workflow} attempt={attempt} />}
        </div>
      )}
    </details>
  );
}

/** A later attempt may have written over an artifact, so none is offered. */
function factsOf({ parameters = [], artifacts = [], result, exitCode }: Outputs = {}): Fact[] {
  return [
    ...parameters.map(({ name, value }): Fact => [name, value]),
    ['result', result],
    ['exit code', exitCode],
    ...artifacts.map(({ name }): Fact => [name, <i key={name}>artifact</i>]),
  ];
}

function Log({ workflow, attempt: { node, run } }: { workflow: Workflow; attempt: Attempt }): ReactNode {
  const { namespace, name, uid } = workflow.metadata;
  const path = route`api/v1/workflows/${namespace}/${name}/history/${node.id}/${String(run)}/log?uid=${uid}`;
  const { value, error } = useLive(
    path,
    once((signal) => get<AttemptLog>(path, signal)),
  );
  if (error) return <ErrorNote error={error} />;
  return Object.entries(value?.containers ?? {}).map(([container, text]) => (
    <section key={container}>
      <h3>End of the log of {container}</h3>
      <div className="log" role="log" aria-live="off">
        <pre>
          {text
            .trimEnd()
            .split('\n')
            .map((line, index) => (
              <Fragment key={index}>
                <Coloured line={line} />
                {'\n'}
              </Fragment>
            ))}
        </pre>
      </div>
    </section>
  ));
}
