import { identityOf, labels, owningWorkflow, type KubernetesObject, type WorkflowIdentity } from '@tiphys/core';
import { LiveSteps, type Observation } from '@tiphys/engine';
import { keyOf, WorkQueue, type Change } from '@tiphys/kube';
import { Agents } from './agents/index.ts';
import { ArtifactCollector } from './artifact-gc/artifact-collector.ts';
import { sweepAttemptLogs } from './attempt-logs.ts';
import { workflowKeyOf } from './caches.ts';
import { acrossShares, createCaches } from './create-caches.ts';
import { CronWorkflows } from './cron/cron-workflows.ts';
import { Archiver } from './database/archiver.ts';
import { UnsavedRuns } from './database/unsaved-runs.ts';
import { EventRecorder } from './event-recorder.ts';
import { Lanes } from './lanes.ts';
import { MemoCaches } from './memo-caches.ts';
import { Notifier } from './notifications/notifier.ts';
import type { ControllerOptions } from './options.ts';
import { releaseOrphans } from './orphans.ts';
import { PodCreates } from './pod-creates.ts';
import { PodRate } from './pod-rate.ts';
import { Entrypoints, PodFiles } from './pods/index.ts';
import { Reconciler } from './reconciler.ts';
import { leads } from './replicas/share.ts';
import { Strays } from './replicas/strays.ts';
import { enforceRetention } from './retention.ts';
import { Seals } from './seals/seals.ts';
import type { Services } from './services.ts';
import { SharedReads } from './shared-reads.ts';
import { Sharing } from './sharing.ts';
import { StepPods } from './step-pods.ts';
import { mendUndecodable } from './undecodable.ts';
import { Workers } from './workers/index.ts';

/** Runs the workflows of its share until the signal aborts. No other controller may have any of them meanwhile. */
export async function runController(options: ControllerOptions, signal: AbortSignal): Promise<void> {
  try {
    await new Controller(options, signal).run();
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** Wires the caches to the reconciler. */
class Controller {
  readonly #services: Services;
  readonly #reconciler: Reconciler;
  readonly #orphans: WorkQueue;
  readonly #strays: Strays;
  /** Workflows that have an agent, a worker or a task, seen before the workflows themselves were. */
  #early: WorkflowIdentity[] | undefined = [];

  constructor(options: ControllerOptions, signal: AbortSignal) {
    const { clock, logger } = options;
    const events = new EventRecorder(options, signal);
    const seals = new Seals(options, signal);
    this.#strays = new Strays(options);
    const caches = createCaches(options, seals, this.#strays);
    const forPods = {
      podFiles: new PodFiles(options),
      podRate: new PodRate(options),
      reads: new SharedReads(),
      signal,
    };
    const workers = new Workers(
      { ...options, ...forPods },
      {
        onWorker: (workflow) => this.#agentChanged(workflow, { kind: 'agentPod' }, true),
        isLive: (workflow) => this.#isLive(workflow),
      },
    );
    this.#services = {
      ...options,
      ...forPods,
      workers,
      stepPods: new StepPods(caches.pods, workers),
      events,
      seals,
      caches,
      sharing: new Sharing(options),
      memoCaches: new MemoCaches(options, signal),
      podCreates: new PodCreates(options),
      entrypoints: new Entrypoints(options),
      liveSteps: new LiveSteps(options.heapBytes),
      lanes: new Lanes(clock, signal),
      unsavedRuns: new UnsavedRuns(options, events),
      agents: new Agents({
        ...options,
        recordEvent: (workflow, event) => events.record(workflow, event),
        onTask: (workflow, nodeId, entry) =>
          this.#agentChanged(workflow, { kind: 'task', nodeId, entry }, entry !== undefined),
        onPod: (workflow) => this.#agentChanged(workflow, { kind: 'agentPod' }, true),
      }),
    };
    this.#reconciler = new Reconciler(this.#services);
    const work = (key: string): Promise<void> => releaseOrphans(this.#services, key);
    this.#orphans = new WorkQueue({ name: 'orphans', concurrency: 4, work, clock, logger });
  }

  async run(): Promise<void> {
    const { caches, seals, sharing, agents, workers, stepPods, podFiles, databases, share, signal, logger } =
      this.#services;
    caches.workflows.onChange((change) => this.#workflowChanged(change));
    stepPods.onChange(({ type, object }) => {
      const pod = type === 'deleted' ? undefined : object;
      this.#evidenceChanged(object, { kind: 'pod', name: object.metadata.name ?? '', pod }, pod !== undefined);
      if (pod && !this.#isLive(owningWorkflow(pod))) this.#orphans.add(workflowKeyOf(pod));
    });
    caches.taskResults.onChange(({ type, object }) => {
      const result = type === 'deleted' ? undefined : object;
      this.#evidenceChanged(
        object,
        { kind: 'taskResult', nodeId: object.metadata.name ?? '', result },
        result !== undefined,
      );
    });

    const collector = new ArtifactCollector(this.#services);

    await seals.key();
    const all = [caches.workflows, caches.pods, caches.taskResults];
    for (const cache of all) void cache.run(signal);
    podFiles.start(signal);
    await Promise.all([
      ...all.map((cache) => cache.synced),
      agents.start(signal),
      workers.start(),
      sharing.start(signal),
    ]);

    // Every holder must be known before the first lock or place is granted.
    for (const workflow of caches.workflows.list()) {
      if (workflow.metadata.deletionTimestamp) continue;
      try {
        sharing.adopt(workflow);
      } catch (err) {
        logger.warn({ workflow: keyOf(workflow.metadata), err }, 'Could not read which locks the workflow holds');
      }
    }
    sharing.followPods(stepPods, (key) => this.#orphans.add(key));
    for (const workflow of this.#early ?? []) if (!this.#isLive(workflow)) this.#reconciler.drop(workflow);
    this.#early = undefined;
    this.#services.telemetry?.working(caches, share, signal);
    logger.info({ workflows: caches.workflows.health().size }, 'Running workflows');
    await Promise.all([
      this.#reconciler.queue.run(signal),
      this.#orphans.run(signal),
      workers.run(),
      databases && new Archiver(this.#services, databases).run(),
      sharing.run(signal),
      share && this.#strays.queue.run(signal),
      new Notifier(this.#services).run(),
      collector.run(),
      seals.run(caches.workflows),
      mendUndecodable(this.#services),
      leads(share) && this.#lead(),
    ]);
  }

  async #lead(): Promise<void> {
    const services = this.#services;
    const schedule = async (): Promise<void> =>
      new CronWorkflows(services, await acrossShares(services, labels.cronWorkflow)).run();
    await Promise.all([schedule(), enforceRetention(services), sweepAttemptLogs(services)]);
  }

  #workflowChanged({ type, object }: Change<KubernetesObject>): void {
    const key = keyOf(object.metadata);
    this.#reconciler.queue.add(key);
    if (type !== 'deleted' && !object.metadata.deletionTimestamp) return;
    this.#reconciler.drop(identityOf(object));
    this.#orphans.add(key);
  }

  #evidenceChanged(object: KubernetesObject, observation: Observation, isPresent: boolean): void {
    const workflow = owningWorkflow(object);
    if (workflow) this.#reconciler.observe(workflow, observation, isPresent);
  }

  #agentChanged(workflow: WorkflowIdentity, observation: Observation, isPresent: boolean): void {
    this.#early?.push(workflow);
    this.#reconciler.observe(workflow, observation, isPresent);
  }

  #isLive(workflow: WorkflowIdentity | undefined): boolean {
    const cached = workflow && this.#services.caches.workflows.get(workflow)?.metadata;
    return cached !== undefined && cached.uid === workflow?.uid && !cached.deletionTimestamp;
  }
}
