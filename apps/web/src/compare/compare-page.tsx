import type { Workflow } from '@tiphys/core';
import { GitCompareArrows } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { call } from '../api/client.ts';
import { once, useLive } from '../api/live.ts';
import { phaseOfNode } from '../graph/phases.ts';
import { storedKinds } from '../resources/kinds.ts';
import { comparisonPath, listPath, useQuery, workflowPath } from '../shell/paths.ts';
import { counted, formatSpan } from '../ui/format.ts';
import { PageHeader } from '../ui/layout.tsx';
import { PhaseIcon, phaseOf } from '../ui/phase.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { TextDifference } from '../ui/text-difference.tsx';
import { Moment } from '../ui/time.tsx';
import {
  differs,
  durationMsOf,
  isMuchDifferent,
  paired,
  parametersIn,
  stepsIn,
  templatesIn,
  type Step,
} from './comparison.ts';

export function ComparePage(): ReactNode {
  const wanted = useQuery()[0].getAll('run').slice(0, 2);
  const live = useLive(
    wanted.join(),
    once((signal) =>
      Promise.all(
        wanted.map((run) => {
          const [namespace, name, uid] = run.split('/');
          return call('GetWorkflow', { namespace, name, uid }, signal);
        }),
      ),
    ),
  );
  const [namespace] = wanted[0]?.split('/') ?? [];
  return (
    <>
      <PageHeader
        title="Compare two runs"
        parent={{ label: namespace ?? 'Workflows', href: listPath('workflows', namespace) }}
      />
      <Loaded live={live}>
        {([a, b]) => {
          if (a) return b ? <Comparison a={a} b={b} /> : <OtherRuns workflow={a} />;
          return <Empty icon={GitCompareArrows} title="Choose two workflows in the list" />;
        }}
      </Loaded>
    </>
  );
}

/** The runs of the same template or schedule or, if it has none, of its namespace. */
function OtherRuns({ workflow }: { workflow: Workflow }): ReactNode {
  const { namespace, name, uid, labels = {} } = workflow.metadata;
  const label = storedKinds.findLast((kind) => labels[kind.label])?.label;
  const listOptions = { labelSelector: label && `${label}=${labels[label]}`, limit: 100 };
  const fields = 'items.metadata,items.status.phase';
  const live = useLive(
    uid ?? '',
    once((signal) => call('ListWorkflows', { namespace, listOptions, fields }, signal)),
  );
  return (
    <Loaded live={live}>
      {({ items }) => {
        const others = items?.filter(({ metadata }) => metadata.uid !== uid) ?? [];
        if (others.length === 0) return <Empty icon={GitCompareArrows} title="There is no other run" />;
        return (
          <div className="scroll padded stack">
            <h2>Compare {name} with</h2>
            <ul className="plan">
              {others.map((other) => (
                <li key={other.metadata.uid} className="row">
                  <PhaseIcon phase={phaseOf(other)} />
                  <Link href={comparisonPath(other, workflow)}>{other.metadata.name}</Link>
                  <span className="quiet">
                    <Moment at={other.metadata.creationTimestamp} />
                  </span>
                </li>
              ))}
            </ul>
          </div>
        );
      }}
    </Loaded>
  );
}

const mostSteps = 500;

function Comparison({ a, b }: Record<'a' | 'b', Workflow>): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const all = useMemo(
    () => ({
      parameters: paired(a, b, parametersIn),
      steps: paired(a, b, stepsIn),
      templates: paired(a, b, templatesIn),
    }),
    [a, b],
  );
  const parameters = all.parameters.filter((pair) => showsAll || pair.a !== pair.b);
  const steps = all.steps.filter((pair) => showsAll || differs(pair));
  const templates = all.templates.filter((pair) => pair.a !== pair.b);
  const heading = (title: string, count: number, noun: string, shown: number): ReactNode => (
    <tr>
      <th colSpan={4} scope="rowgroup">
        {title} {shown < count && <span className="quiet">· {counted(count - shown, noun)} alike</span>}
      </th>
    </tr>
  );

  return (
    <div className="scroll">
      <div className="toolbar">
        <button aria-pressed={showsAll} onClick={() => setShowsAll(!showsAll)}>
          Show what is alike too
        </button>
      </div>
      <table className="comparison" aria-label="Comparison">
        <thead>
          <tr>
            <td />
            {[a, b].map((workflow, index) => (
              <th key={index}>
                <Link href={workflowPath(workflow)}>{workflow.metadata.name}</Link>
                <small>
                  <Moment at={workflow.metadata.creationTimestamp} isExact />
                </small>
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          <tr>
            <td>Outcome</td>
            {[a, b].map((workflow, index) => (
              <td key={index}>
                <Outcome phase={phaseOf(workflow)} ms={durationMsOf(workflow.status)} />
              </td>
            ))}
            <Change from={durationMsOf(a.status)} to={durationMsOf(b.status)} />
          </tr>
        </tbody>
        <tbody aria-label="Parameters">
          {all.parameters.length > 0 && heading('Parameters', all.parameters.length, 'parameter', parameters.length)}
          {parameters.map((pair) => (
            <tr key={pair.name}>
              <td>{pair.name}</td>
              <td>{pair.a === undefined ? <i>none</i> : <code>{pair.a}</code>}</td>
              <td>{pair.b === undefined ? <i>none</i> : <code>{pair.b}</code>}</td>
              <td />
            </tr>
          ))}
        </tbody>
        <tbody aria-label="Steps">
          {all.steps.length > 0 && heading('Steps', all.steps.length, 'step', steps.length)}
          {steps.slice(0, mostSteps).map((pair) => (
            <tr key={pair.name}>
              <td>{pair.name}</td>
              <StepCell workflow={a} step={pair.a} />
              <StepCell workflow={b} step={pair.b} />
              <Change from={pair.a?.ms} to={pair.b?.ms} />
            </tr>
          ))}
        </tbody>
      </table>
      <section className="padded stack" aria-label="Templates">
        {steps.length > mostSteps && (
          <p className="quiet">{counted(steps.length - mostSteps, 'further step')} not shown.</p>
        )}
        <h3>Templates {templates.length === 0 && <span className="quiet">· all alike</span>}</h3>
        {templates.map((pair) => (
          <div key={pair.name}>
            <code>{pair.name}</code>
            <TextDifference from={pair.a ?? ''} to={pair.b ?? ''} />
          </div>
        ))}
      </section>
    </div>
  );
}

function Outcome({ phase, ms }: { phase: ReturnType<typeof phaseOf>; ms?: number }): ReactNode {
  return (
    <span className="row">
      <PhaseIcon phase={phase} /> {phase} <span className="quiet">{ms !== undefined && formatSpan(ms)}</span>
    </span>
  );
}

function StepCell({ workflow, step }: { workflow: Workflow; step?: Step }): ReactNode {
  if (!step) return <td className="quiet">no such step</td>;
  const { node, attempts, ms } = step;
  return (
    <td>
      <Link href={workflowPath(workflow, { nodeId: node.id })}>
        <Outcome phase={phaseOfNode(node)} ms={ms} />
      </Link>
      <small>{[attempts > 1 && counted(attempts, 'attempt'), node.message].filter(Boolean).join(' · ')}</small>
    </td>
  );
}

function Change({ from, to }: { from?: number; to?: number }): ReactNode {
  if (from === undefined || to === undefined || from === to) return <td />;
  const tone = isMuchDifferent(from, to) ? (to > from ? 'Failed' : 'Succeeded') : 'Skipped';
  return (
    <td>
      <span className="badge" data-phase={tone}>
        {to > from ? '+' : '−'}
        {formatSpan(Math.abs(to - from))}
      </span>
    </td>
  );
}
