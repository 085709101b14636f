import {
  annotations,
  isChunk,
  isFailure,
  isFinished,
  nodesOf,
  podName,
  type NodeStatus,
  type Workflow,
  type WorkflowRequest,
} from '@tiphys/core';
import {
  applyRequest,
  digestOfChoice,
  isWork,
  plainName,
  stoppingOutcome,
  withFieldsRestored,
  type Context,
  type Kind,
  type Outcome,
  type Process,
  type Sources,
  type Work,
} from '@tiphys/engine/offline';
import { substituteDeep, type Environment } from '@tiphys/expr';
import { FakeCluster } from './fake-cluster.ts';
import { pretendedOutputs } from './outputs.ts';
import { partialRun, type Outcomes } from './partial-run.ts';
import { StandIns, untilUndecided } from './stand-ins.ts';

/** What a request would do. For a retry or a skip, what follows is worked out as if every step succeeded. */
export interface RequestPreview {
  /** With this as its option `expect`, the request is refused if it would choose other steps by then. */
  expect: string;
  /** What its answer would say. */
  note?: string;
  /** The steps that it is about: those that it retries, skips, stops or resumes. */
  chosen: NodeStatus[];
  /** The steps that are at work or wait, and are stopped. */
  stopped: NodeStatus[];
  /** The nodes that are thrown away, as they were. */
  discarded: NodeStatus[];
  /** The pods that go with them. */
  pods: string[];
  /** The names of the pod, HTTP, plugin, resource and suspend steps that start, attempts aside. */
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

class TooManyNodes extends Error {}

/** Applies the request as the controller would, and throws what it would refuse it for. */
export function previewRequest(
  workflow: Workflow,
  request: WorkflowRequest,
  now: number,
  sources: Sources = { config: {} },
): RequestPreview {
  const applied = applyRequest(withFieldsRestored(workflow), request, now, sources);
  // Some may have come back from a chunk.
  const before = {
    ...Object.fromEntries(applied.superseded.map((node) => [node.id, node])),
    ...nodesOf(workflow.status),
  };
  const common = { expect: digestOfChoice(applied), note: applied.note, chosen: applied.chosen };
  if (request.kind !== 'retry' && request.kind !== 'skip') {
    const stopped = request.kind === 'stop' ? stoppedBy(request, Object.values(before), applied.chosen) : [];
    return { ...common, stopped, discarded: [], pods: [], steps: [], added: [], dropped: [], undecided: [] };
  }

  const { run, steps, undecided } = runToEnd(applied.workflow, Object.keys(before).length + mostNewNodes, now);
  // The controller also takes the decisions again that lie in chunks.
  const hasChanges =
    request.kind === 'retry' && (request.options.parameters?.length || request.options.refreshTemplates);
  if (hasChanges && Object.values(before).some(isChunk)) undecided.add(workflow.metadata.name ?? '');
  const ids = new Set([...applied.superseded.map(({ id }) => id), ...(run?.nodes.discarded ?? [])]);
  const superseded = [...ids].flatMap((id) => before[id] ?? []);
  const skipped = new Set(request.kind === 'skip' ? applied.chosen.map(({ id }) => id) : []);
  const discarded = superseded.filter(({ id }) => !skipped.has(id));
  for (const node of Object.values(before))
    if (!ids.has(node.id) && !isFinished(node.phase) && !node.synchronizationStatus) steps.delete(plainName(node));
  const hadRun = new Set(Object.values(before).filter(isStep).map(plainName));
  const isDropped = (node: NodeStatus): boolean => {
    const again = run?.nodes.find(plainName(node));
    return isStep(node) && (again ? again.type === 'Skipped' && isFinished(again.phase) : undecided.size === 0);
  };
  return {
    ...common,
    stopped: superseded.filter(isAtWork),
    discarded,
    pods: discarded.filter(({ type }) => type === 'Pod').map((node) => podName(workflow, node)),
    steps: [...steps],
    added: [...steps].filter((name) => !hadRun.has(name)),
    dropped: discarded.filter(isDropped).map(({ id }) => id),
    undecided: [...undecided],
  };
}

function stoppedBy({ value, options }: WorkflowRequest, nodes: NodeStatus[], chosen: NodeStatus[]): NodeStatus[] {
  if ('nodeFieldSelector' in options && options.nodeFieldSelector) return chosen;
  return nodes.filter((node) => isAtWork(node) && (value === 'Terminate' || !/\.onExit($|[.[(~])/.test(node.name)));
}

function isAtWork(node: NodeStatus): boolean {
  return isWork(node) && node.type !== 'Container' && !isFinished(node.phase);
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
  // Nobody is there to end a wait.
  const {
    [annotations.onFailure]: _hold,
    [annotations.breakBefore]: _break,
    ...others
  } = retried.metadata.annotations ?? {};
  driver.start(
    {
      ...retried,
      metadata: { ...retried.metadata, annotations: others },
      spec: { ...retried.spec, suspend: undefined },
    },
    {
      ...partialRun(outcomes, () => ({})),
      runtime: { executorImage: '', architecture: '', launchers: {} },
      controllerNamespace: '',
    },
  );
  try {
    driver.settle(now);
  } catch (error) {
    if (!(error instanceof TooManyNodes)) throw error;
    outcomes.undecided.add(retried.metadata.name ?? '');
    return outcomes;
  }
  // It may also have stopped for want of a template, or of another thing that only the cluster has.
  const { phase } = driver.workflow.status ?? {};
  const keepsFailure = Object.values(nodesOf(retried.status)).some(
    (node) => isFailure(node.phase) || stoppingOutcome(node),
  );
  const isExplained = phase === 'Succeeded' || (isFinished(phase) && keepsFailure && !outcomes.hasNewFailure(retried));
  if (!isExplained && outcomes.undecided.size === 0) outcomes.undecided.add(retried.metadata.name ?? '');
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

  /** Whether a step could not be worked out. */
  hasNewFailure({ status }: Workflow): boolean {
    const kept = nodesOf(status);
    const nodes = this.run?.nodes.byId.values();
    return (
      !nodes ||
      nodes.some(({ id, type, phase }) => !kept[id] && phase === 'Error' && (type === 'Skipped' || type === 'Pod'))
    );
  }

  unknown(label: string): string {
    return this.#standIns.for(label);
  }

  environment(run: Context, env: Environment, purpose: string): Environment {
    this.run = run;
    const [, name = purpose, use] = /^(.*)\/(\w+)$/s.exec(purpose) ?? [];
    const unknowns = this.#standIns.at(name);
    if (run.nodes.byId.size > this.#mostNodes) throw new TooManyNodes();
    // The review of a retry lets a decision stand that it cannot take again, where a real run could.
    const isUnknown = (value: unknown): boolean => {
      if (unknowns.isUnknown(value) && (use === 'review' || use === 'items')) this.undecided.add(name);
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
    const decided = stoppingOutcome(work.node);
    if (decided) return decided;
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
