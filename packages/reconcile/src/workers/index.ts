// Runs warm steps. To all the rest of the controller, each is a pod that `pods` gives and `onChange` tells of.
//
// A `Pool` holds one workflow's part: its `WarmSteps`, its `Fleet` of workers and its `StoredQueue`. The decisions are in
// the engine's `warm` folder, and the protocol in `@tiphys/step-protocol/workers`.
import {
  instanceSelector,
  labels,
  owningWorkflow,
  workerComponent,
  workersSelector,
  type KubernetesObject,
  type Pod,
  type WorkflowIdentity,
} from '@tiphys/core';
import { hasWorkerEnded, queueNameOf, slimPod, workerFactsOf } from '@tiphys/engine';
import { keyOf, listPages, resources, WatchCache, withoutManagedFields, WorkQueue, type Change } from '@tiphys/kube';
import { queueIn, type WorkerTaskSet } from '@tiphys/step-protocol/workers';
import { unlessGone } from '../pod-writes.ts';
import { withinShare } from '../replicas/share.ts';
import { workerTaskSets, type WorkersOptions } from './context.ts';
import { Pool } from './pool.ts';

export type { Supplier } from './context.ts';

export interface Listeners {
  /** A worker's pod or TaskSet has come into view. */
  onWorker(workflow: WorkflowIdentity): void;
  isLive(workflow: WorkflowIdentity): boolean;
}

export class Workers {
  readonly #options: WorkersOptions;
  readonly #listeners: Listeners;
  readonly #queue: WorkQueue;
  /** By workflow UID, and only while a workflow has a warm step or a worker. */
  readonly #pools = new Map<string | undefined, { workflow: WorkflowIdentity; pool: Pool }>();
  readonly #handlers: ((change: Change<Pod>) => unknown)[] = [];
  #taskSets: WatchCache<WorkerTaskSet> | undefined;

  constructor(options: WorkersOptions, listeners: Listeners) {
    const { clock, logger } = options;
    this.#options = options;
    this.#listeners = listeners;
    const backoff = { firstMs: 20, longestMs: 5000 };
    this.#queue = new WorkQueue({
      name: 'workers',
      concurrency: 32,
      work: (uid) => this.#sync(uid),
      backoff,
      clock,
      logger,
    });
  }

  /** Resolves once every queue and worker has been seen. The work goes on until the controller stops. */
  async start(): Promise<void> {
    const { client, clock, logger, namespace, config, share, signal } = this.#options;
    const labelSelector = `${labels.component}=${workerComponent},${instanceSelector(config().instanceID)}`;
    const shared = { client, clock, logger, namespace };
    const taskSets = new WatchCache<WorkerTaskSet>({
      ...shared,
      resource: workerTaskSets,
      ...withinShare(share, labelSelector),
      transform: withoutManagedFields,
    });
    const pods = new WatchCache<Pod>({
      ...shared,
      resource: resources.pods,
      ...withinShare(share, `${labelSelector},${labels.completed}=false`),
      transform: slimPod,
    });
    this.#taskSets = taskSets;
    taskSets.onChange((change) => {
      const { type, object } = change;
      // A workflow keeps its queue, empty, for as long as it exists.
      const isNews = (): boolean => object.spec?.queue === undefined || queueIn(object).steps.length > 0;
      this.#see(change, isNews, (pool) => pool.seeTaskSet(object, type === 'deleted' ? 'deletion' : 'watch'));
    });
    pods.onChange((change) =>
      this.#see(
        change,
        () => true,
        (pool) => pool.seePod(change.object, change.type === 'deleted'),
      ),
    );
    void taskSets.run(signal);
    void pods.run(signal);
    await Promise.all([taskSets.synced, pods.synced]);
  }

  run(): Promise<void> {
    return this.#queue.run(this.#options.signal);
  }

  find(workflowUid: string | undefined): Pool | undefined {
    return this.#pools.get(workflowUid)?.pool;
  }

  of(workflow: WorkflowIdentity): Pool {
    const known = this.find(workflow.uid);
    if (known) return known;
    const wakeAfter = (delayMs: number): void => this.#queue.addAfter(workflow.uid, delayMs);
    const pool: Pool = new Pool({ ...this.#options, workflow, wakeAfter, reread: () => pool.reread() }, (change) => {
      for (const handler of this.#handlers) handler(change);
    });
    this.#pools.set(workflow.uid, { workflow, pool });
    const queue = this.#taskSets?.get({ namespace: workflow.namespace, name: queueNameOf(workflow) });
    if (queue) pool.seeTaskSet(queue, 'watch');
    wakeAfter(0);
    return pool;
  }

  /** The pods that stand for warm steps: all, or those of the workflows that have this key. */
  pods(workflowKey?: string): Pod[] {
    const pools = this.#pools.values().filter(({ workflow }) => (workflowKey ?? keyOf(workflow)) === keyOf(workflow));
    return pools.flatMap(({ pool }) => pool.pods).toArray();
  }

  onChange(handler: (change: Change<Pod>) => unknown): void {
    this.#handlers.push(handler);
  }

  /** Deletes the workers that have ended, and that pod GC kept only because the workflow had failed. */
  async collect({ namespace, name, uid }: WorkflowIdentity, signal: AbortSignal): Promise<void> {
    const { client } = this.#options;
    const selection = { namespace, labelSelector: workersSelector(name), signal };
    for await (const { items } of listPages(client, resources.pods, selection)) {
      const own = items.filter((pod) => owningWorkflow(pod)?.uid === uid && hasWorkerEnded(pod));
      for (const { metadata } of own.filter((pod) => workerFactsOf(pod).collects === 'OnWorkflowSuccess'))
        await unlessGone(client.delete(resources.pods, metadata, { preconditions: { uid: metadata.uid }, signal }));
    }
  }

  #see({ type, object, old }: Change<KubernetesObject>, isNews: () => boolean, show: (pool: Pool) => void): void {
    const workflow = owningWorkflow(old ?? object);
    if (!workflow || (!this.find(workflow.uid) && (type === 'deleted' || !isNews()))) return;
    const pool = this.of(workflow);
    show(pool);
    pool.refresh();
    this.#queue.add(workflow.uid);
    if (type === 'added') this.#listeners.onWorker(workflow);
  }

  async #sync(uid: string): Promise<void> {
    const { workflow, pool } = this.#pools.get(uid) ?? {};
    if (!workflow || !pool) return;
    await pool.sync();
    if (!pool.isIdle(this.#listeners.isLive(workflow))) return;
    pool.close();
    this.#pools.delete(uid);
    this.#queue.forget(uid);
  }
}
