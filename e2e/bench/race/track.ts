import {
  isChunk,
  labels,
  nodesOf,
  stepsInChunk,
  type NodeStatus,
  type Workflow,
  type WorkflowSpec,
} from '@tiphys/core';
import {
  isAlreadyExists,
  isTransient,
  listPages,
  metadataOf,
  resources,
  systemClock,
  unlessNotFound,
  type Resource,
} from '@tiphys/kube';
import pLimit from 'p-limit';
import { client } from '../../support/cluster.ts';
import { agentRights, allow, executorRights } from '../../support/rights.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { Controller } from './controller.ts';
import { concurrency, runStandIn } from './stand-in.ts';
import { untilCounted } from './waiting.ts';

const batchLabel = 'batch';
const rights = [...executorRights, ...agentRights, allow('create get list watch', 'argoproj.io', 'workflows')];

/** The namespace in which one sample is taken. */
export class Track {
  readonly sandbox = new Sandbox('bench', { rights });
  readonly namespace = this.sandbox.name;
  /** Of the controller that serves it. */
  instanceId = this.namespace;
  readonly controller = new Controller(this.sandbox);
  readonly #ended = new AbortController();

  async open(): Promise<void> {
    await this.sandbox.create();
    // Argo's agent needs it.
    const annotations = { 'kubernetes.io/service-account.name': 'default' };
    await client.create(resources.secrets, {
      metadata: { namespace: this.namespace, name: 'default.service-account-token', annotations },
      type: 'kubernetes.io/service-account-token',
    });
  }

  startStandIn(phase: 'Running' | 'Succeeded'): void {
    runStandIn(this.namespace, phase, this.#ended.signal).catch((error) =>
      console.error('The stand-in failed:', error),
    );
  }

  /** Creates the workflows BATCH-0, BATCH-1 and so on. */
  async submit(batch: string, spec: WorkflowSpec, count = 1): Promise<void> {
    const { namespace } = this;
    await pLimit(concurrency).map(Array.from({ length: count }).keys(), (index) => {
      const own = { [labels.instanceId]: this.instanceId, [batchLabel]: batch };
      const workflow: Workflow = { metadata: { namespace, name: `${batch}-${index}`, labels: own }, spec };
      return insistOn(() => client.create(metadataOf(resources.workflows), workflow));
    });
  }

  /** Submits a batch, and waits until all of it has completed. */
  async run(batch: string, spec: WorkflowSpec, count = 1): Promise<void> {
    const selection = { namespace: this.namespace, labelSelector: `${batchLabel}=${batch},${labels.completed}=true` };
    await Promise.all([untilCounted(resources.workflows, selection, count), this.submit(batch, spec, count)]);
  }

  /** Runs a small workflow of the same kind, so that the controller is known to be ready and its images unpacked. */
  warmUp(spec: WorkflowSpec): Promise<void> {
    return this.run('warm-up', spec);
  }

  /** Throws unless each workflow of the batch succeeded with so many steps, all successful. Returns those of the last. */
  async check(batch: string, expectedSteps: number): Promise<NodeStatus[]> {
    const selection = { namespace: this.namespace, labelSelector: `${batchLabel}=${batch}` };
    let steps: NodeStatus[] = [];
    for await (const { items } of listPages(client, resources.workflows, selection)) {
      for (const { metadata, status } of items) {
        steps = stepsOf({ status }).filter(({ phase }) => phase === 'Succeeded');
        const inChunks = Object.values(nodesOf(status)).filter(isChunk);
        const count = inChunks.reduce((sum, node) => sum + stepsInChunk(node), steps.length);
        if (status?.phase === 'Succeeded' && count === expectedSteps) continue;
        const progress = `${count} of ${expectedSteps} steps succeeded`;
        throw new Error(`${metadata.name} is ${status?.phase}, and ${progress}. ${status?.message ?? ''}`);
      }
    }
    return steps;
  }

  /** Waits until the controller has labelled every pod as complete. */
  tidied(): Promise<void> {
    const labelSelector = `${labels.completed}=false,!${labels.component}`;
    return untilCounted(resources.pods, { namespace: this.namespace, labelSelector }, 0);
  }

  /** Returns once the bulk has gone, so that the next sample does not meet the deletion of this one. */
  async close(): Promise<void> {
    this.#ended.abort();
    if (process.env.TIPHYS_E2E_KEEP) return;
    await this.controller.stop();
    await this.#removeAll(resources.pods);
    await this.#removeAll(resources.workflows);
    await this.sandbox.delete();
  }

  async #removeAll(resource: Resource): Promise<void> {
    const { namespace } = this;
    const brief = metadataOf(resource);
    const release = { type: 'merge', body: { metadata: { finalizers: null } } } as const;
    await insistOn(() => client.deleteCollection(brief, { namespace }));
    const { items } = await client.list(brief, { namespace });
    const held = items.filter(({ metadata }) => metadata.finalizers?.length);
    await pLimit(concurrency).map(held, ({ metadata }) => unlessNotFound(client.patch(brief, metadata, release)));
  }
}

/** The nodes that do work. */
export function stepsOf({ status }: Pick<Workflow, 'status'>): NodeStatus[] {
  return Object.values(nodesOf(status)).filter(({ type }) => ['Pod', 'HTTP', 'Plugin'].includes(type ?? ''));
}

/** A long run outlasts a restart of the API server, and deleting thousands of objects outlasts a request's time limit. */
async function insistOn(write: () => Promise<unknown>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await write();
      return;
    } catch (error) {
      if (attempt > 1 && isAlreadyExists(error)) return;
      if (!isTransient(error) || attempt === 120) throw error;
      await systemClock.sleep(1000);
    }
  }
}
