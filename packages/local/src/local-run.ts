import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { annotations, labels, type ConfigMap, type Workflow, type WorkflowRequest } from '@tiphys/core';
import { applyRequest, heldLocks, LockTable } from '@tiphys/engine';
import {
  clusterKinds,
  defaultRepositoryAnnotation,
  InMemoryDriver,
  later,
  type Backend,
  type Effect,
  type InputOf,
  type Kind,
  type Observation,
  type Settings,
} from '@tiphys/engine/offline';
import { substituteDeep } from '@tiphys/expr';
import { localRepository } from './artifact-store.ts';
import { replaceFile, type Folders } from './folders.ts';
import { longestTimerMs } from './local-pod.ts';
import { Machine, type LogLine } from './machine.ts';
import type { Mocks } from './mocks.ts';
import type { Runtime } from './runtimes/contract.ts';
import type { Sources } from './sources.ts';

export interface LocalRunOptions {
  runtime: Runtime;
  sources: Sources;
  folders: Folders;
  mocks: Mocks;
  onLine: (line: LogLine) => void;
  /** The workflow may have changed. */
  onChange?: () => void;
}

/** One run of a workflow, in real time. */
export class LocalRun implements Backend {
  /** The IDs of the suspend steps that have no duration, and so wait for a person. */
  readonly gates = new Set<string>();
  readonly #options: LocalRunOptions;
  readonly #driver = new InMemoryDriver(this);
  readonly #machine: Machine;
  readonly #locks = new LockTable();
  readonly #secret = randomUUID();
  readonly #name: string;
  #wake: () => void = () => {};

  constructor(workflow: Workflow, options: LocalRunOptions) {
    this.#options = options;
    this.#name = workflow.metadata.name ?? '';
    this.#machine = new Machine({ ...options, now: Date.now, observe: (observation) => this.#observe(observation) });
    // Nobody could repair a held run, and `retry --local` does as much for one that has ended.
    const { [annotations.onFailure]: _hold, ...kept } = workflow.metadata.annotations ?? {};
    this.#start({ ...workflow, metadata: { ...workflow.metadata, annotations: kept } });
  }

  get workflow(): Workflow {
    return this.#driver.workflow;
  }

  /** Gives the workflow once it has completed, and no process of it is left. */
  async run(): Promise<Workflow> {
    try {
      for (;;) {
        const { state, wakeAt = Infinity } = this.#driver.settle(Date.now());
        this.#options.onChange?.();
        if (state === 'finished') return this.workflow;
        const { promise, resolve } = Promise.withResolvers<void>();
        this.#wake = resolve;
        const timer = setTimeout(resolve, Math.min(Math.max(0, wakeAt - Date.now()), longestTimerMs));
        await promise;
        clearTimeout(timer);
      }
    } finally {
      await this.#machine.close();
    }
  }

  /** Throws the refusal that the controller would give. */
  request(request: WorkflowRequest): void {
    this.#driver.settle(Date.now());
    this.#start(applyRequest(this.workflow, request, Date.now(), { config: {} }).workflow);
    this.#wake();
  }

  /** Ends every process at once, with no grace period. */
  kill(): void {
    this.#machine.kill();
  }

  carryOut(effect: Effect): unknown {
    const { sources, folders } = this.#options;
    const { kind, input, id } = effect;
    switch (kind) {
      case 'getTemplate':
        return sources.getTemplate(input);
      case 'getConfigMap':
        return this.#configMap(input);
      case 'saveMemo': {
        const data = { ...this.#cache(input.name), [input.key]: input.entry };
        replaceFile(folders.cache(input.name), JSON.stringify(data));
        return 0;
      }
      // No local run deletes artifacts, so those of a memoized step are still there.
      case 'hasWorkflow':
        return true;
      case 'createClaim':
        return input.claim;
      case 'deleteClaim':
        return removeIfAllowed(folders.ownClaim(this.#name, input.name));
      case 'acquireLocks': {
        const onGrant = (): void => this.#observe({ kind: 'done', id: id ?? 0, result: undefined });
        this.#locks.apply({ ...input, owner: this.#name, rank: { priority: 0, createdAt: 0, key: '' }, onGrant });
        return later;
      }
      case 'releaseLocks':
        return this.#locks.release(this.#name, input.holder);
      default:
        return this.#machine.carryOut(effect);
    }
  }

  #start(workflow: Workflow): void {
    this.#driver.start(workflow, this.#settings());
    this.#locks.reset(this.#name, heldLocks(workflow.status?.synchronization));
    this.#machine.showAll();
  }

  #settings(): Settings {
    const { sources, mocks } = this.#options;
    const config = {
      artifactRepository: localRepository,
      ...sources.config,
      // The nodes go to a file, so the size of an object does not limit them.
      persistence: { nodeStatusOffLoad: true },
      workflowRestrictions: undefined,
    };
    const suspend: Kind = {
      ...clusterKinds.suspend,
      perform: (work) => {
        if (!substituteDeep(work.template.suspend?.duration, work.env)) this.gates.add(work.node.id);
        return clusterKinds.suspend.perform(work);
      },
    };
    return {
      config: () => config,
      kinds: mocks.around({ ...clusterKinds, suspend }),
      buildPod: (request) => this.#machine.buildPod(request),
      runtime: { executorImage: '', architecture: '', launchers: {}, secret: this.#secret },
      controllerNamespace: 'argo',
    };
  }

  #observe(observation: Observation): void {
    this.#driver.observe(observation);
    this.#wake();
  }

  #configMap({ name, needs }: InputOf<'getConfigMap'>): ConfigMap | undefined {
    const data = this.#cache(name);
    if (data) return { metadata: { name, labels: { [labels.configMapType]: 'Cache' } }, data };
    const found = this.#options.sources.getConfigMap(name);
    if (found || needs?.as !== 'repository') return found;
    // Outputs would go to the local folder whatever it said.
    const metadata = { name, annotations: { [defaultRepositoryAnnotation]: 'default' } };
    return { metadata, data: { [needs.key || 'default']: JSON.stringify(localRepository) } };
  }

  #cache(name: string): Record<string, string> | undefined {
    const file = this.#options.folders.cache(name);
    return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Record<string, string>) : undefined;
  }
}

/** What a container has written as root may be beyond the user's rights. */
function removeIfAllowed(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch (error) {
    if (!['EACCES', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}
