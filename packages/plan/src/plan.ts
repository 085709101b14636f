import {
  annotations,
  formatTime,
  isFinished,
  nodesOf,
  parseJson,
  type ControllerConfig,
  type Pod,
  type Workflow,
} from '@tiphys/core';
import { factsOf, type Observation } from '@tiphys/engine/offline';
import { partialRun } from './partial-run.ts';
import { PlanError, type Choices } from './choices.ts';
import { ChosenOutcomes } from './chosen-outcomes.ts';
import { assumedRepository, FakeCluster, type RealSteps } from './fake-cluster.ts';
import { namesIn } from './names.ts';
import { withOpenArguments } from './open-arguments.ts';
import { StandIns } from './stand-ins.ts';
import { specIn, type Surroundings } from './surroundings.ts';
import { addUndecidedNodes } from './undecided-nodes.ts';

/** What a workflow would do. In all its text, a value that only a run would know is written as `<what it is>`. */
export interface Plan {
  /** As it would be stored. What has no final phase is undecided. */
  workflow: Workflow;
  /** By node ID: how `--fail` and `--output` name the node, and the unknown values on which it hangs. */
  steps: Record<string, { step: string; needs?: readonly string[] } & Placement>;
  /** The name of its entry point, with which the path of every step begins. */
  entrypoint: string;
  pods: Pod[];
  /** One for each shape. */
  workers: Pod[];
}

/** Of a step that asks for a worker: that it gets one, or why it runs in a pod of its own. */
interface Placement {
  warm?: boolean;
  whyNotWarm?: string;
}

interface PlanOptions {
  openArguments?: boolean;
}

type OpenRealSteps = (plan: { now: () => number; observe: (observation: Observation) => void }) => RealSteps;

const startsAt = Date.UTC(2000, 0);
const longestYears = 100;
const endsBy = Date.UTC(2000 + longestYears, 0);

/**
 * Runs the engine on a cluster in which nothing runs. Throws `PlanError` if the workflow is refused or does not end.
 * With `openArguments`, an argument that has no value counts as unknown, and not as missing.
 */
export function planWorkflow(
  given: Workflow,
  surroundings: Surroundings,
  choices: Choices,
  options: PlanOptions = {},
): Plan {
  const { done, value } = planning(given, surroundings, choices, options).next();
  if (!done) throw new Error('a plan with real steps must be awaited');
  return value;
}

/** The same, but the steps that the choices say to run are run by what `open` gives. They take none of the plan's time. */
export async function planWithRealSteps(
  given: Workflow,
  surroundings: Surroundings,
  choices: Choices,
  { open, ...options }: PlanOptions & { open: OpenRealSteps },
): Promise<Plan> {
  let wake = (): void => {};
  const steps = planning(given, surroundings, choices, options, ({ now, observe }) =>
    open({
      now,
      observe(observation) {
        observe(observation);
        wake();
      },
    }),
  );
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    await new Promise<void>((resolve) => (wake = resolve));
  }
}

/** Yields to wait for a real step. */
function* planning(
  given: Workflow,
  surroundings: Surroundings,
  choices: Choices,
  { openArguments = false }: PlanOptions,
  open?: OpenRealSteps,
): Generator<void, Plan> {
  const standIns = new StandIns();
  const written = openArguments ? withOpenArguments(given, surroundings, standIns) : given;
  const cluster = new FakeCluster(surroundings, standIns);
  const outcomes = new ChosenOutcomes({ metadata: written.metadata, choices, standIns, cluster });
  cluster.real = open?.({ now: () => cluster.now, observe: (observation) => cluster.driver.observe(observation) });
  cluster.driver.start(submitted(written, surroundings), {
    ...partialRun(outcomes, () => ({ ...assumedConfig(outcomes.artifactPlugins, standIns), ...surroundings.config })),
    buildPod: (request) => cluster.buildPod(request),
    runtime: {
      executorImage: standIns.for('executor image'),
      architecture: 'amd64',
      launchers: { amd64: '', arm64: '' },
    },
    controllerNamespace: 'argo',
    managedNamespace: 'argo',
  });
  yield* play(cluster, outcomes);

  const { run, undecided } = outcomes;
  if (run && !run.isCompleted) addUndecidedNodes(run, outcomes.open, undecided.keys());
  const { workflow } = cluster.driver;
  const nodes = Object.values(nodesOf(workflow.status));
  if (!run || nodes.length === 0) {
    throw new PlanError(`${workflow.metadata.name} would not start: ${standIns.spell(workflow.status?.message ?? '')}`);
  }
  choices.saw(
    namesIn(run),
    nodes.map(({ name }) => outcomes.pathOf(name)),
    run.isCompleted,
  );

  const placements = new Map(
    cluster.created.map((pod) => [pod.metadata.annotations?.[annotations.nodeId], placementOf(pod)]),
  );
  const steps = nodes.map(({ id, name }) => [
    id,
    { step: outcomes.stepOf(name), needs: undecided.get(name), ...placements.get(id) },
  ]);
  const pods = cluster.created.filter((pod) => !factsOf(pod).warm);
  const { entrypoint = '' } = run.spec;
  return spelled(
    { workflow, steps: Object.fromEntries(steps), entrypoint, pods, workers: [...cluster.workers.values()] },
    standIns,
  );
}

function placementOf(pod: Pod): Placement {
  const whyNotWarm = pod.metadata.annotations?.[annotations.notWarm];
  return whyNotWarm ? { warm: false, whyNotWarm } : { warm: factsOf(pod).warm };
}

function* play(cluster: FakeCluster, outcomes: ChosenOutcomes): Generator<void, void> {
  for (let now = startsAt; ;) {
    cluster.now = now;
    const { state, wakeAt = Infinity } = cluster.driver.settle(now);
    if (outcomes.run?.isCompleted || state === 'finished') return;
    cluster.playRound(now);
    if (cluster.driver.hasObservations) continue;
    if (cluster.real?.isAtWork) {
      yield;
      continue;
    }
    // Waiting for an undecided step takes no time, or its deadline would decide it.
    const isHeld = outcomes.undecided.size > 0 && !isAnyAsleep(outcomes) && cluster.nextEndAt === Infinity;
    now = Math.min(wakeAt, cluster.nextEndAt);
    if (isHeld || now === Infinity) return;
    if (now > endsBy) throw outcomes.tooLong(`waits for more than ${longestYears} years`);
  }
}

function isAnyAsleep({ run, open }: ChosenOutcomes): boolean {
  const isBackingOff = (run?.nodes.byId.values() ?? []).some(
    ({ type, phase, message }) => type === 'Retry' && !isFinished(phase) && message !== undefined,
  );
  return isBackingOff || open.values().some(({ node }) => node.type === 'Suspend' && !isFinished(node.phase));
}

/** Unless the files say otherwise, the cluster has an artifact repository, and the plugins that artifacts name. */
function assumedConfig(plugins: Iterable<string>, standIns: StandIns): ControllerConfig {
  return {
    artifactRepository: assumedRepository(standIns),
    artifactDrivers: Array.from(plugins, (name) => ({ name, image: standIns.for(`image of ${name}`) })),
  };
}

/** The workflow as the API server would store it. One that starts suspended has been resumed. */
function submitted(written: Workflow, surroundings: Surroundings): Workflow {
  const { name, generateName = '', namespace } = written.metadata;
  const metadata = {
    ...written.metadata,
    name: name || `${generateName.slice(0, 58)}xxxxx`,
    namespace: namespace || 'default',
    uid: '00000000-0000-0000-0000-000000000000',
    creationTimestamp: formatTime(startsAt),
  };
  return { metadata, spec: specIn(surroundings, written).suspend ? { ...written.spec, suspend: false } : written.spec };
}

function spelled(plan: Plan, standIns: StandIns): Plan {
  return parseJson(
    standIns.spell(JSON.stringify(plan), (label) => JSON.stringify(label).slice(1, -1)),
  ) as unknown as Plan;
}
