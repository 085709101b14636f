import {
  formatTime,
  isFinished,
  nodesOf,
  parseJson,
  type ControllerConfig,
  type Pod,
  type Workflow,
} from '@tiphys/core';
import { WorkflowRun } from '../run/workflow-run.ts';
import { PlanError, type Choices } from './choices.ts';
import { namesIn } from './names.ts';
import { withOpenArguments } from './open-arguments.ts';
import { ChosenOutcomes } from './rehearsal.ts';
import { StandIns } from './stand-ins.ts';
import { specIn, type Surroundings } from './surroundings.ts';
import { addUndecidedNodes } from './undecided-nodes.ts';
import { EmptyWorld } from './world.ts';

/** What a workflow would do. In all its text, a value that only a run would know is written as `<what it is>`. */
export interface Plan {
  /** As it would be stored. What has no final phase is undecided. */
  workflow: Workflow;
  /** By node ID: how `--fail` and `--output` name the node, and the unknown values on which it hangs. */
  steps: Record<string, { step: string; needs?: readonly string[] }>;
  pods: Pod[];
}

const startsAt = Date.UTC(2000, 0);
const longestYears = 100;
const endsBy = Date.UTC(2000 + longestYears, 0);

/**
 * Runs the engine on a world in which nothing runs. Throws `PlanError` if the workflow is refused or does not end.
 * With `openArguments`, an argument that has no value counts as unknown, and not as missing.
 */
export function planWorkflow(
  given: Workflow,
  surroundings: Surroundings,
  choices: Choices,
  { openArguments = false } = {},
): Plan {
  const standIns = new StandIns();
  const written = openArguments ? withOpenArguments(given, surroundings, standIns) : given;
  const world = new EmptyWorld(surroundings, standIns);
  const rehearsal = new ChosenOutcomes({ metadata: written.metadata, choices, standIns, world });
  const engine = new WorkflowRun(submitted(written, surroundings), {
    config: () => ({ ...assumedConfig(rehearsal.artifactPlugins, standIns), ...surroundings.config }),
    runtime: {
      executorImage: standIns.for('executor image'),
      architecture: 'amd64',
      launchers: { amd64: '', arm64: '' },
    },
    controllerNamespace: 'argo',
    managedNamespace: 'argo',
    rehearsal,
  });
  play(engine, world, rehearsal);

  const { run, open, undecided } = rehearsal;
  if (run && !run.isCompleted) addUndecidedNodes(run, open, undecided.keys());
  const { workflow } = engine.snapshot();
  const nodes = Object.values(nodesOf(workflow.status));
  if (!run || nodes.length === 0) {
    throw new PlanError(`${workflow.metadata.name} would not start: ${standIns.spell(workflow.status?.message ?? '')}`);
  }
  choices.saw(
    namesIn(run),
    nodes.map(({ name }) => rehearsal.pathOf(name)),
    run.isCompleted,
  );

  const steps = nodes.map(({ id, name }) => [id, { step: rehearsal.stepOf(name), needs: undecided.get(name) }]);
  return spelled({ workflow, steps: Object.fromEntries(steps), pods: world.created }, standIns);
}

function play(engine: WorkflowRun, world: EmptyWorld, rehearsal: ChosenOutcomes): void {
  for (let now = startsAt; ;) {
    const { effects, state, wakeAt } = engine.step(world.takeNews(), now);
    for (const effect of effects) world.carryOut(effect, now);
    if (rehearsal.run?.isCompleted || state === 'finished') return;
    if (state === 'busy' || world.hasNews) continue;
    world.playRound(now);
    if (world.hasNews) continue;
    // Waiting for an undecided step takes no time, or its deadline would decide it.
    if (wakeAt === undefined || (rehearsal.undecided.size > 0 && !isAnyAsleep(rehearsal))) return;
    if (wakeAt > endsBy) throw rehearsal.tooLong(`waits for more than ${longestYears} years`);
    now = wakeAt;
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
    artifactRepository: { s3: { endpoint: standIns.for('endpoint'), bucket: standIns.for('bucket') } },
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
