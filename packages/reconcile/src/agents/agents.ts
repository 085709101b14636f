import { instanceSelector, labels, owningWorkflow, workerComponent } from '@tiphys/core';
import type { KubernetesObject, Pod, WorkflowIdentity, WorkflowTaskSet } from '@tiphys/core';
import type { TaskEntry, TaskRequest } from '@tiphys/engine';
import { resources, WatchCache, withoutManagedFields, WorkQueue, type Change, type Resource } from '@tiphys/kube';
import { withinShare } from '../replicas/share.ts';
import type { AgentsOptions } from './options.ts';
import { WorkflowAgents } from './workflow-agents.ts';

const noEntries: ReadonlyMap<string, TaskEntry> = new Map();

/** Gets HTTP, plugin and resource tasks to their agents and their results back. Calls return at once; the work follows. */
export class Agents {
  readonly #options: AgentsOptions;
  readonly #queue: WorkQueue;
  /** By workflow UID, and only while a workflow has a task or an agent pod. */
  readonly #workflows = new Map<string, WorkflowAgents>();
  #taskSets: WatchCache<WorkflowTaskSet, 'workflow'> | undefined;

  constructor(options: AgentsOptions) {
    this.#options = options;
    const { clock, logger } = options;
    this.#queue = new WorkQueue({
      name: 'agents',
      concurrency: 16,
      work: (uid, signal) => this.#sync(uid, signal),
      clock,
      logger,
    });
  }

  /** Resolves once every TaskSet and agent pod has been seen. The work goes on until the signal aborts. */
  async start(signal: AbortSignal): Promise<void> {
    const instance = instanceSelector(this.#options.config().instanceID);
    const taskSets = this.#cache(resources.workflowTaskSets, `${labels.component}!=${workerComponent},${instance}`);
    const pods = this.#cache(resources.pods, `${labels.component}=agent,${instance}`);
    this.#taskSets = taskSets;
    taskSets.onChange((change) => this.#taskSetChanged(change));
    pods.onChange((change) => this.#podChanged(change));
    void taskSets.run(signal);
    void pods.run(signal);
    await Promise.all([taskSets.synced, pods.synced]);
    void this.#queue.run(signal);
  }

  /** By node ID. It shows the effect of `assign`, `drop` and `dismiss` when `onTask` does. */
  entries(workflow: WorkflowIdentity): ReadonlyMap<string, TaskEntry> {
    return this.#workflows.get(workflow.uid)?.entries ?? noEntries;
  }

  /** Has the task run, in place of any earlier attempt of its node. Repeating the call changes nothing. */
  assign(request: TaskRequest): void {
    if (this.#of(request.workflow).assign(request)) this.#queue.add(request.workflow.uid);
  }

  /** Prunes a task whose node's end is stored, or cancels one that is still running. */
  drop(workflow: WorkflowIdentity, nodeId: string, attempt: string): void {
    if (this.#workflows.get(workflow.uid)?.drop(nodeId, attempt)) this.#queue.add(workflow.uid);
  }

  /** Deletes the agent pods of a workflow that has completed or is gone, and drops its tasks up to `lastAttempt`. */
  dismiss(workflow: WorkflowIdentity, lastAttempt?: string): void {
    const agents = this.#workflows.get(workflow.uid);
    agents?.dismiss(lastAttempt);
    if (agents) this.#queue.add(workflow.uid);
  }

  async #sync(uid: string, signal: AbortSignal): Promise<void> {
    const agents = this.#workflows.get(uid);
    await agents?.sync(signal);
    if (!agents?.isIdle) return;
    this.#workflows.delete(uid);
    this.#queue.forget(uid);
  }

  #of(workflow: WorkflowIdentity): WorkflowAgents {
    const known = this.#workflows.get(workflow.uid);
    if (known) return known;
    const agents = new WorkflowAgents(workflow, this.#options, (delayMs) =>
      this.#queue.addAfter(workflow.uid, delayMs),
    );
    this.#workflows.set(workflow.uid, agents);
    for (const taskSet of this.#taskSets?.byIndex('workflow', workflow.uid) ?? []) agents.seeTaskSet(taskSet);
    return agents;
  }

  #taskSetChanged({ type, object, old }: Change<WorkflowTaskSet>): void {
    const workflow = owningWorkflow(old ?? object);
    if (!workflow) return;
    const isEmpty = Object.keys({ ...object.spec?.tasks, ...object.status?.nodes }).length === 0;
    if (!this.#workflows.has(workflow.uid) && (type === 'deleted' || isEmpty)) return;
    const agents = this.#of(workflow);
    agents.seeTaskSet(object, type === 'deleted');
    this.#queue.add(workflow.uid);
    agents.publish();
  }

  #podChanged({ type, object, old }: Change<Pod>): void {
    const workflow = owningWorkflow(old ?? object);
    if (!workflow || (type === 'deleted' && !this.#workflows.has(workflow.uid))) return;
    this.#of(workflow).seePod(object, type === 'deleted');
    this.#queue.add(workflow.uid);
    if (type === 'added') this.#options.onPod(workflow);
  }

  #cache<T extends KubernetesObject>(resource: Resource<T>, labelSelector: string): WatchCache<T, 'workflow'> {
    const { client, clock, logger, namespace, share } = this.#options;
    const indexes = { workflow: (object: T) => [owningWorkflow(object)?.uid ?? ''] };
    return new WatchCache<T, 'workflow'>({
      client,
      clock,
      logger,
      resource,
      namespace,
      ...withinShare(share, labelSelector),
      indexes,
      transform: withoutManagedFields,
    });
  }
}
