import { isFinished, nodesOf, podName, type NodeStatus, type RequestOptions, type Workflow } from '@tiphys/core';
import {
  isWork,
  plainName,
  planRetry,
  type Context,
  type Kind,
  type Work,
  type Outcome,
  type Process,
} from '@tiphys/engine/offline';
import { substituteDeep, type Environment } from '@tiphys/expr';
import { FakeCluster } from './fake-cluster.ts';
import { pretendedOutputs } from './outputs.ts';
import { partialRun, type Outcomes } from './partial-run.ts';
import { StandIns, untilUndecided } from './stand-ins.ts';

/** What a manual retry would do, if every step that it runs succeeded. */
export interface RetryPreview {
  /** The nodes that are thrown away, as they were. */
  discarded: NodeStatus[];
  /** The pods that go with them. */
  pods: string[];
  /** The names of the pod, HTTP, plugin, resource and suspend steps that run, attempts aside. */
  steps: string[];
  /** Those of `steps` that have not run before. */
  added: string[];
  /** The IDs of those of `discarded` that had run and do not run again. */
  dropped: string[];
  /** The names of the steps of which only a real run can tell. Whatever follows them is in no list but `discarded`. */
  undecided: string[];
}

/** The preview gives up on a retry that adds more nodes than this. */
const mostNewNodes = 20_000;

/** Plans the retry, and runs the engine on the outcome with steps that do nothing. Throws `Refusal`. */
export function previewRetry(workflow: Workflow, options: RequestOptions<'retry'>, now: number): RetryPreview {
  const before = nodesOf(workflow.status);
  const plan = planRetry(workflow, options, now);
  const { run, steps, undecided } = runToEnd(plan.workflow, Object.keys(before).length + mostNewNodes, now);

  const ids = new Set([...plan.rerun.map(({ id }) => id), ...(run?.nodes.discarded ?? [])]);
  const discarded = [...ids].flatMap((id) => before[id] ?? []);
  const hadRun = new Set(Object.values(before).filter(isStep).map(plainName));
  const isDropped = (node: NodeStatus): boolean => {
    const again = run?.nodes.find(plainName(node));
    return isStep(node) && (again ? again.type === 'Skipped' && isFinished(again.phase) : undecided.size === 0);
  };
  return {
    discarded,
    pods: discarded.filter(({ type }) => type === 'Pod').map((node) => podName(workflow, node)),
    steps: [...steps],
    added: [...steps].filter((name) => !hadRun.has(name)),
    dropped: discarded.filter(isDropped).map(({ id }) => id),
    undecided: [...undecided],
  };
}

function isStep(node: NodeStatus): boolean {
  return node.type === 'Retry' || (isWork(node) && node.type !== 'Container' && !node.nodeFlag?.retried);
}

function runToEnd(retried: Workflow, mostNodes: number, now: number): AllSucceed {
  const standIns = new StandIns();
  const outcomes = new AllSucceed(standIns, mostNodes);
  const { driver } = new FakeCluster(
    { config: {}, getTemplate: () => undefined, getConfigMap: () => undefined },
    standIns,
  );
  driver.start(
    { ...retried, spec: { ...retried.spec, suspend: undefined } },
    {
      ...partialRun(outcomes, () => ({})),
      runtime: { executorImage: '', architecture: '', launchers: {} },
      controllerNamespace: '',
    },
  );
  driver.settle(now);
  // It may also have stopped for want of a template, or of another thing that only the cluster has.
  const hasSucceeded = driver.workflow.status?.phase === 'Succeeded';
  if (!hasSucceeded && outcomes.undecided.size === 0) outcomes.undecided.add(retried.metadata.name ?? '');
  return outcomes;
}

/** Lets every step succeed at once, with outputs that nobody knows. */
class AllSucceed implements Outcomes {
  readonly steps = new Set<string>();
  readonly undecided = new Set<string>();
  run: Context | undefined;
  readonly #standIns: StandIns;
  readonly #mostNodes: number;

  constructor(standIns: StandIns, mostNodes: number) {
    this.#standIns = standIns;
    this.#mostNodes = mostNodes;
  }

  unknown(label: string): string {
    return this.#standIns.for(label);
  }

  environment(run: Context, env: Environment, purpose: string): Environment {
    this.run = run;
    const [, name = purpose, use] = /^(.*)\/(\w+)$/s.exec(purpose) ?? [];
    const unknowns = this.#standIns.at(name);
    if (run.nodes.byId.size > this.#mostNodes) this.#standIns.at(run.identity.name).insist(this.unknown('more nodes'));
    // The review of a retry lets a decision stand that it cannot take again, where a real run could.
    const isUnknown = (value: unknown): boolean => {
      if (unknowns.isUnknown(value) && use !== 'arguments') this.undecided.add(name);
      return unknowns.isUnknown(value);
    };
    return { ...env, unknowns: { ...unknowns, isUnknown } };
  }

  supervise(process: Process): Process {
    return untilUndecided(process, ({ place }) => this.undecided.add(place));
  }

  *perform(work: Work, kind: Kind): Process<Outcome> {
    const { site, template, env } = work;
    if (template.memoize) this.undecided.add(site.name);
    if (kind.holdsSteps) {
      env.unknowns?.insist(substituteDeep(template.dag?.target, env));
      return yield* kind.perform(work);
    }
    this.steps.add(site.name);
    if (template.daemon) yield* this.#serve(work);
    const valueOf = (name: string): string => this.unknown(`${site.name}.${name}`);
    // The results of a loop are gathered as JSON.
    const result = site.name.endsWith(')') ? JSON.stringify(valueOf('result')) : valueOf('result');
    const outputs = pretendedOutputs(substituteDeep(template.outputs, env), valueOf, { result, exitCode: '0' });
    return { phase: 'Succeeded', outputs };
  }

  /** Later steps must find a daemon ready, not ended. */
  *#serve(work: Work): Process {
    const { run, node, site } = work;
    run.nodes.update(node, { phase: 'Running', daemoned: true, podIP: this.unknown(`${site.name}.ip`) });
    work.onDaemoned();
    while (site.boundary && !site.boundary.isEnding) yield [site.boundary.ending];
  }
}
