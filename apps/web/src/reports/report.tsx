import { labels, own } from '@tiphys/core';
import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { useLocation } from 'wouter';
import { call } from '../api/client.ts';
import { once, useLive } from '../api/live.ts';
import { ticksOf } from '../graph/timeline-rows.ts';
import { chooseNamespace } from '../list/workflow-list.tsx';
import { workflowPath } from '../shell/paths.ts';
import { formatSpan } from '../ui/format.ts';
import { PhaseIcon, phaseOf } from '../ui/phase.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Moment } from '../ui/time.tsx';
import { percentileOf, resourcesOf, runsAmong, type Run } from './runs.ts';

const mostRuns = 200;
const fields = [
  ...['name', 'namespace', 'uid', 'labels'].map((key) => `items.metadata.${key}`),
  ...['phase', 'startedAt', 'finishedAt', 'resourcesDuration'].map((key) => `items.status.${key}`),
].join(',');

/** What a second of each resource's duration stands for. */
const baseAmounts = { cpu: '1 CPU', memory: '100 MiB', storage: '10 GiB', 'ephemeral-storage': '10 GiB' };

/** The duration and the resource use of the latest runs that a label selector picks. */
export function Report({ namespace, selector }: { namespace: string; selector: string }): ReactNode {
  const labelSelector = [selector, `${labels.completed}=true`].filter(Boolean).join(',');
  const live = useLive(
    `${namespace} ${labelSelector}`,
    once((signal) =>
      call('ListWorkflows', { namespace, fields, listOptions: { labelSelector, limit: mostRuns } }, signal),
    ),
  );
  return (
    <Loaded live={live} ifForbidden={chooseNamespace}>
      {({ items }) => <Charts runs={runsAmong(items ?? [])} />}
    </Loaded>
  );
}

function Charts({ runs }: { runs: Run[] }): ReactNode {
  if (runs.length === 0) return <Empty icon={ChartColumn} title="No run has ended yet" />;
  const succeeded = runs.filter(({ workflow }) => workflow.status?.phase === 'Succeeded');
  const [median, slow] = [percentileOf(succeeded, 0.5), percentileOf(succeeded, 0.9)];
  const figures = [
    [runs.length === mostRuns ? 'Latest runs' : 'Runs', runs.length],
    ['Succeeded', `${Math.floor((100 * succeeded.length) / runs.length)}%`],
    ['Median success', median === undefined ? '–' : formatSpan(median * 1000)],
    ['9 in 10 within', slow === undefined ? '–' : formatSpan(slow * 1000)],
  ];
  return (
    <div className="scroll padded stack">
      <dl className="figures">
        {figures.map(([label, value]) => (
          <div key={label} className="tile">
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Chart title="Duration" runs={runs} secondsOf={({ seconds }) => seconds} median={median} />
      {resourcesOf(runs).map((resource) => (
        <Chart
          key={resource}
          title={`Use of ${resource}`}
          unit={`requested, as time on ${own(baseAmounts, resource) ?? 'one unit'}`}
          runs={runs}
          secondsOf={({ workflow }) => own(workflow.status?.resourcesDuration, resource) ?? 0}
        />
      ))}
    </div>
  );
}

interface ChartProps {
  title: string;
  unit?: string;
  runs: Run[];
  secondsOf: (run: Run) => number;
  median?: number;
}

const day = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: 'numeric' });

function Chart({ title, unit, runs, secondsOf, median }: ChartProps): ReactNode {
  const [, navigate] = useLocation();
  const data = runs.map((run) => ({
    ms: secondsOf(run) * 1000,
    fill: run.workflow.status?.phase === 'Succeeded' ? 'var(--good)' : 'var(--bad)',
  }));
  const highest = Math.max(1000, ...data.map(({ ms }) => ms));
  const tick = { fill: 'var(--quiet)', fontSize: 11 };
  function tip(index: number): ReactNode {
    const run = runs[index];
    if (!run) return null;
    return (
      <div className="tile">
        <b className="row">
          <PhaseIcon phase={phaseOf(run.workflow)} /> {run.workflow.metadata.name}
        </b>
        {formatSpan(secondsOf(run) * 1000)} · <Moment at={run.start} isExact />
      </div>
    );
  }
  return (
    <figure className="chart" aria-label={title}>
      <h3>
        {title} <span className="quiet">{unit}</span>
      </h3>
      <BarChart responsive data={data} style={{ width: '100%', height: 200 }} maxBarSize={36}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          tick={tick}
          stroke="var(--strong-line)"
          minTickGap={40}
          tickFormatter={(index: number) => day.format(runs[index]?.start)}
        />
        <YAxis
          tick={tick}
          axisLine={false}
          tickLine={false}
          domain={[0, highest]}
          ticks={ticksOf(highest + 1)}
          tickFormatter={(ms: number) => (ms ? formatSpan(ms) : '0')}
        />
        <Tooltip
          cursor={{ fill: 'var(--hover)' }}
          isAnimationActive={false}
          content={({ label }) => tip(Number(label))}
        />
        <Bar
          dataKey="ms"
          minPointSize={2}
          isAnimationActive={false}
          cursor="pointer"
          onClick={(_, index) => runs[index] && navigate(workflowPath(runs[index].workflow))}
        />
        {median !== undefined && <ReferenceLine y={median * 1000} stroke="var(--quiet)" strokeDasharray="4 4" />}
      </BarChart>
    </figure>
  );
}
