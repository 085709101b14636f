import { messageOf, type PodStatus, type WorkflowPhase } from '@tiphys/core';
import { startFaultOf, type WorkerPlan } from '@tiphys/engine';
import { isOverQuota, metadataOf, resources, unlessNotFound, type Resource } from '@tiphys/kube';
import { backoffMs } from '@tiphys/net/retry';
import { mayPass } from '../passing-errors.ts';
import type { PoolContext } from './context.ts';
import { Worker } from './worker.ts';

/** How long a worker waits for another step, and how long once the workflow has paused or lacks room for a pod. */
const idleMs = { usual: 20_000, resting: 1000 };
const backoff = { firstMs: 250, longestMs: 30_000 };
/** How often in a row a worker that its node turned away is replaced. */
const mostReplacements = 3;

/** The workers that can serve the same steps. */
export interface Shape {
  readonly id: string;
  plan: WorkerPlan;
  /** Why no worker can be had. With a final phase, the steps that wait end so. */
  trouble?: PodStatus;
  /** The create under way, of the first worker. */
  starting?: Promise<void>;
  failures: number;
  createAt: number;
}

/** Evicted or killed, which need not happen to the next. */
function wasDisturbed({ reason, containerStatuses = [] }: PodStatus): boolean {
  return (
    reason !== undefined || containerStatuses.some(({ state }) => [137, 143].includes(state?.terminated?.exitCode ?? 0))
  );
}

/** The workers of one workflow: how many of each shape there are, and when each leaves. */
export class Fleet {
  readonly workers = new Map<string, Worker>();
  /** Set once the workflow has completed. */
  workflowPhase: WorkflowPhase | undefined;
  idleMs: number = idleMs.usual;
  readonly #context: PoolContext;
  readonly #shapes = new Map<string, Shape>();
  readonly #judged = new WeakSet<Worker>();

  constructor(context: PoolContext) {
    this.#context = context;
  }

  worker(name: string): Worker {
    const worker = this.workers.get(name) ?? new Worker(this.#context, name);
    this.workers.set(name, worker);
    return worker;
  }

  /** Those that are ready or starting. */
  of({ id }: Shape): Worker[] {
    return [...this.workers.values()].filter((worker) => worker.shape === id && !worker.isLeaving);
  }

  rest(atOnce = false): void {
    this.idleMs = atOnce ? 0 : Math.min(this.idleMs, idleMs.resting);
    this.#context.wakeAfter(0);
  }

  /** Resolves once a worker for the plan exists, and rejects if the cluster refuses it. */
  async provide(plan: WorkerPlan): Promise<Shape> {
    this.workflowPhase = undefined;
    this.idleMs = idleMs.usual;
    const versions =
      plan.sources.length > 0 ? await Promise.all(plan.sources.map((each) => this.#versionOf(each))) : [];
    const id = [plan.shape, ...versions].join('/');
    const shape = this.#shapes.get(id) ?? { id, plan, failures: 0, createAt: 0 };
    this.#shapes.set(id, shape);
    shape.plan = plan;
    if (!shape.starting && this.of(shape).length === 0)
      shape.starting = this.#create(shape).finally(() => (shape.starting = undefined));
    await shape.starting;
    return shape;
  }

  /** Starts workers until there is one for each of so many steps, or no more may be. */
  grow(shape: Shape, steps: number): void {
    const { clock, logger } = this.#context;
    const missing = Math.min(shape.plan.most, steps) - this.of(shape).length;
    if (missing <= 0) return;
    if (clock.monotonic() < shape.createAt) return this.#context.wakeAfter(shape.createAt - clock.monotonic());
    for (let count = shape.failures > 0 ? 1 : missing; count > 0; count--) {
      this.#create(shape).catch((error: unknown) => {
        const message = messageOf(error);
        logger.warn({ workflow: this.#context.workflow.name, cause: message }, 'Could not start a worker');
        const conditions = [{ type: 'PodScheduled', status: 'False', message }];
        this.#fail(shape, mayPass(error) ? { phase: 'Pending', conditions } : { phase: 'Failed', message });
      });
    }
  }

  /** Learns from the workers that have not reported yet. */
  judgeStarts(): void {
    const { clock } = this.#context;
    for (const worker of this.workers.values()) {
      const shape = this.#shapes.get(worker.shape ?? '');
      const { pod } = worker;
      if (!shape || !pod || this.#judged.has(worker)) continue;
      if (worker.isBygone) continue;
      if (worker.report) {
        this.#judged.add(worker);
        Object.assign(shape, { failures: 0, trouble: undefined });
        continue;
      }
      if (pod.status?.conditions?.some(({ reason }) => reason === 'Unschedulable')) this.rest();
      const fault = pod.metadata.deletionTimestamp || worker.dismissedAt !== undefined ? undefined : startFaultOf(pod);
      if (!fault) continue;
      // It may have run well, and the watch not have shown that yet.
      const isSure = worker.isSilentForGood();
      if (!isSure) shape.createAt = Math.max(shape.createAt, clock.monotonic() + backoff.firstMs);
      if (!isSure) continue;
      this.#judged.add(worker);
      this.#fail(shape, wasDisturbed(fault) && shape.failures < mostReplacements ? undefined : fault);
    }
  }

  /** Forgets the workers that are retired, and the shapes that are not among these and have none. */
  prune(isWanted: (shape: Shape) => boolean): void {
    for (const [name, { isRetired }] of this.workers) if (isRetired) this.workers.delete(name);
    for (const [id, shape] of this.#shapes)
      if (!shape.starting && !isWanted(shape) && this.of(shape).length === 0) this.#shapes.delete(id);
  }

  #fail(shape: Shape, trouble: PodStatus | undefined): void {
    const { clock } = this.#context;
    shape.trouble = trouble;
    shape.createAt = clock.monotonic() + backoffMs(backoff, ++shape.failures, clock);
    this.#context.wakeAfter(0);
  }

  async #create(shape: Shape): Promise<void> {
    const { clock, workflow } = this.#context;
    const name = `${workflow.name}-worker-${Math.floor((1 + clock.random()) * 36 ** 7)
      .toString(36)
      .slice(1)}`;
    try {
      await this.worker(name).create(shape.plan, shape.id);
      if (shape.trouble?.phase === 'Pending') shape.trouble = undefined;
    } catch (error) {
      if (isOverQuota(error)) this.rest();
      throw error;
    }
  }

  /** A step's own pod would read what is there now. */
  async #versionOf({ resource, name }: WorkerPlan['sources'][number]): Promise<string> {
    const { client, reads, workflow, signal } = this.#context;
    const ref = { namespace: workflow.namespace, name };
    const found = await reads.read(`version/${resource}/${ref.namespace}/${name}`, () =>
      unlessNotFound(client.get(metadataOf(resources[resource] as Resource), ref, { signal })),
    );
    return found?.metadata.resourceVersion ?? 'none';
  }
}
