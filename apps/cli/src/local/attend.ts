// What the user sees of a local run, and can do to it.
import { relative } from 'node:path';
import { styleText } from 'node:util';
import { isFinished, nodesOf, relocate, repositoryLocation, type Workflow } from '@tiphys/core';
import { ArtifactStore, LocalRun, type LocalRunOptions, type LogLine } from '@tiphys/local';
import { stepNameOf } from '../requests/step-names.ts';
import { asLogLine } from '../run/failed-logs.ts';
import { describeOutcome, exitCodes } from '../run/outcome.ts';
import { programName } from '../target.ts';
import { displayFor } from '../view/displays.ts';
import { printable } from '../view/text.ts';
import { Questions } from './questions.ts';
import { storeRun, type StoredRun } from './stored-run.ts';

type Setting = Omit<LocalRunOptions, 'onLine' | 'onChange'>;

const refreshMs = 100;
/** Drawing and storing a large workflow get at most this share of the time. */
const refreshShare = 0.1;
const stopSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs a workflow to its end, and returns the exit code. */
export async function attend({ invocation, workflow }: StoredRun, setting: Setting): Promise<number> {
  const { name = '' } = workflow.metadata;
  console.error(`Running ${name}. Steps run ${setting.runtime.description}.`);
  const display = displayFor(process.stdout);
  let latest = workflow;
  let hasChanged = false;
  let nextRefreshAt = 0;
  const onLine = ({ nodeName, container, line }: LogLine): void => {
    refresh();
    const step = stepNameOf(latest, { name: nodeName }) + (container === 'main' ? '' : `/${container}`);
    display.note(`${styleText('gray', `${printable(step)} |`)}${asLogLine(line, Infinity).slice(1)}`);
  };
  const run = new LocalRun(workflow, { ...setting, onLine, onChange: () => (hasChanged = true) });
  using questions = new Questions(run, display);

  function refresh(): void {
    const startedAt = performance.now();
    if (!hasChanged || startedAt < nextRefreshAt) return;
    hasChanged = false;
    latest = run.workflow;
    storeRun({ invocation, workflow: latest, pid: process.pid });
    display.update(latest);
    questions.follow(latest);
    nextRefreshAt = startedAt + (performance.now() - startedAt) / refreshShare;
  }
  let isInterrupted = false;
  function interrupt(): void {
    if (isInterrupted) return run.kill();
    isInterrupted = true;
    questions[Symbol.dispose]();
    display.note('Stopping every step. Ctrl-C again kills them.');
    if (!isFinished(run.workflow.status?.phase)) run.request({ kind: 'stop', value: 'Terminate', options: {} });
  }

  storeRun({ invocation, workflow, pid: process.pid });
  const timer = setInterval(refresh, refreshMs);
  for (const signal of stopSignals) process.on(signal, interrupt);
  try {
    latest = await run.run();
    storeRun({ invocation, workflow: latest });
    display.update(latest);
  } finally {
    clearInterval(timer);
    for (const signal of stopSignals) process.off(signal, interrupt);
    display.close();
  }
  for (const line of describeOutputs(latest, invocation.only !== undefined, setting)) console.log(line);
  console.log(describeOutcome(latest));
  if (latest.status?.phase === 'Succeeded') return exitCodes.succeeded;
  console.error(`To go on from here, after any edit: ${programName} retry --local ${name}`);
  return isInterrupted ? exitCodes.interrupted : exitCodes.failed;
}

/** Those of the workflow and its entry point, or of the one step that ran. */
function describeOutputs({ metadata, status }: Workflow, isOneStep: boolean, { folders, sources }: Setting): string[] {
  const nodes = Object.values(nodesOf(status));
  const root = nodes.find(({ name }) => name === metadata.name);
  const top = isOneStep
    ? nodes.find(({ name }) => /^(\(0\))?\[0]\.[^.(]+$/.test(name.slice(metadata.name?.length)))
    : root;
  const repository = repositoryLocation(status?.artifactRepositoryRef?.artifactRepository ?? {});
  const store = new ArtifactStore(folders, sources);
  return [top?.outputs, status?.outputs].flatMap(({ parameters = [], artifacts = [] } = {}) => [
    ...parameters.map(({ name, value = '' }) => `Output ${printable(name)}:${asLogLine(value).slice(1)}`),
    ...artifacts.flatMap((artifact) => {
      const path = store.pathOf(relocate(artifact, repository));
      return path ? `Artifact ${printable(artifact.name)}: ${printable(relative('.', path))}` : [];
    }),
  ]);
}
