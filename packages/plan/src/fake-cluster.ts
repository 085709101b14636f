import { annotations, labels, type ArtifactRepository, type ConfigMap, type Pod } from '@tiphys/core';
import {
  type TaskRequest,
  InMemoryDriver,
  type Backend,
  defaultRepositoryAnnotation,
  factsOf,
  type ConfigMapNeed,
  type Effect,
  type StepPod,
  type StepPodRequest,
  buildStep,
} from '@tiphys/engine/offline';
import type { ContainerExit } from '@tiphys/step-protocol';
import { endedPod, overduePod, readyPod } from './pods.ts';
import type { StandIns } from './stand-ins.ts';
import type { Surroundings } from './surroundings.ts';

/** How a step's pod or task is to end. */
export interface Fate {
  exits: ContainerExit[];
  /** The kubelet's, for a container that fails. */
  reason?: string;
  takesMs: number;
}

/** Runs the steps that a plan is told to run. */
export interface RealSteps {
  /** Whether the time must stand still for one. */
  readonly isAtWork: boolean;
  buildPod(request: StepPodRequest): StepPod;
  carryOut(effect: Effect): unknown;
}

const atOnce: Fate = { exits: [], takesMs: 0 };

/** A cluster in which nothing runs. Pods and tasks end as they are told, in rounds: those that take no time, together. */
export class FakeCluster implements Backend {
  readonly driver = new InMemoryDriver(this);
  /** Every pod that the engine has asked for. */
  readonly created: Pod[] = [];
  /** The pod of each shape of worker. */
  readonly workers = new Map<string, Pod>();
  /** By node ID. */
  readonly fates = new Map<string, Fate>();
  /** The IDs of the nodes that `real` runs, and the names of their pods. */
  readonly reallyRun = new Set<string>();
  real: RealSteps | undefined;
  now = 0;
  readonly #surroundings: Surroundings;
  readonly #standIns: StandIns;
  readonly #pods = new Map<string, Pod>();
  readonly #caches = new Map<string, ConfigMap>();
  readonly #starting: Pod[] = [];
  readonly #assigned: TaskRequest[] = [];
  /** By the name of a pod, or the ID of a task's node. */
  readonly #running = new Map<string, { endsAt: number; end: (now: number) => void }>();

  constructor(surroundings: Surroundings, standIns: StandIns) {
    this.#surroundings = surroundings;
    this.#standIns = standIns;
  }

  /** When the next pod or task that takes time ends. */
  get nextEndAt(): number {
    return this.#running.values().reduce((first, { endsAt }) => Math.min(first, endsAt), Infinity);
  }

  /** Ends all whose time has come. A daemon becomes ready instead, unless it is to fail. */
  playRound(now: number): void {
    for (const pod of this.#starting.splice(0))
      if (this.#pods.get(pod.metadata.name ?? '') === pod) this.#run(pod, now);
    for (const { nodeId, attempt } of this.#assigned.splice(0)) {
      const { exits, takesMs } = this.fates.get(nodeId) ?? atOnce;
      const phase = exits.some(({ code }) => code !== 0) ? 'Failed' : 'Succeeded';
      const end = (): void => this.driver.observe({ kind: 'task', nodeId, entry: { attempt, result: { phase } } });
      this.#running.set(nodeId, { endsAt: now + takesMs, end });
    }
    for (const [key, { endsAt, end }] of this.#running) if (endsAt <= now && this.#running.delete(key)) end(now);
  }

  #run(pod: Pod, startedAt: number): void {
    const { name = '', annotations: notes } = pod.metadata;
    const { exits, reason, takesMs } = this.fates.get(notes?.[annotations.nodeId] ?? '') ?? atOnce;
    const { daemon } = factsOf(pod);
    const limitMs = (pod.spec?.activeDeadlineSeconds ?? Infinity) * 1000;
    if (takesMs > 0 && !daemon) this.#store(name, readyPod(pod));
    const end = (now: number): void => {
      if (takesMs > limitMs) this.#store(name, overduePod(pod, now));
      else if (daemon && exits.every(({ code }) => code === 0)) this.#store(name, readyPod(pod));
      else this.#store(name, endedPod(pod, exits, now, reason));
    };
    this.#running.set(name, { endsAt: startedAt + Math.min(takesMs, limitMs), end });
  }

  buildPod(request: StepPodRequest): ReturnType<typeof buildStep> {
    if (!this.real || !this.reallyRun.has(request.nodeId)) return buildStep(request);
    this.reallyRun.add(request.podName);
    return this.real.buildPod(request);
  }

  carryOut(effect: Effect, now: number): unknown {
    if (this.real && this.reallyRun.has(subjectOf(effect) ?? '')) return this.real.carryOut(effect);
    const { kind, input } = effect;
    switch (kind) {
      case 'getTemplate':
        return this.#surroundings.getTemplate(input);
      case 'getConfigMap':
        return this.#configMap(input.name) ?? (input.needs && this.#assumedConfigMap(input.name, input.needs));
      case 'saveMemo':
        return this.#saveMemo(input);
      case 'getEntrypoint':
        return { entrypoint: [this.#standIns.for(`entrypoint of ${input.query.image}`)] };
      case 'createClaim':
        return input.claim;
      case 'createPod':
        if (input.warm) this.workers.set(input.warm.worker.shape, input.warm.worker.pod);
        return this.#create(input.pod);
      case 'getPod':
        return this.#pods.get(input.name);
      case 'listPods':
        return [];
      case 'expirePod': {
        const pod = this.#pods.get(input.name);
        return pod && this.#store(input.name, endedPod(pod, [], now));
      }
      case 'deletePod':
      case 'releasePod':
        return this.#store(input.name, undefined);
      case 'assignTask':
        return this.#assigned.push(input.request);
      case 'dropTask':
        return void this.#running.delete(input.nodeId);
      default:
        return undefined;
    }
  }

  #configMap(name: string): ConfigMap | undefined {
    return this.#caches.get(name) ?? this.#surroundings.getConfigMap(name);
  }

  /** One that the files do not hold may well be in the real cluster, and have what the step needs. */
  #assumedConfigMap(name: string, { key = '', as }: ConfigMapNeed): ConfigMap {
    const metadata = { name, annotations: { [defaultRepositoryAnnotation]: 'default' } };
    if (as === 'parameter') return { metadata, data: { [key]: this.#standIns.for(`key ${key} of ConfigMap ${name}`) } };
    if (as === 'limit') return { metadata, data: { [key]: '1' } };
    const repository = this.#surroundings.config.artifactRepository ?? assumedRepository(this.#standIns);
    return { metadata, data: { [key || 'default']: JSON.stringify(repository) } };
  }

  #saveMemo({ name, key, entry }: { name: string; key: string; entry: string }): void {
    const metadata = { name, labels: { [labels.configMapType]: 'Cache' } };
    this.#caches.set(name, { metadata, data: { ...this.#configMap(name)?.data, [key]: entry } });
  }

  #create(wanted: Pod): Pod {
    const pod = { ...wanted, metadata: { ...wanted.metadata, uid: String(this.created.push(wanted)) } };
    this.#starting.push(pod);
    this.#store(pod.metadata.name ?? '', pod);
    return pod;
  }

  #store(name: string, pod: Pod | undefined): void {
    this.#running.delete(name);
    if (pod) this.#pods.set(name, pod);
    else this.#pods.delete(name);
    this.driver.observe({ kind: 'pod', name, pod });
  }
}

function subjectOf({ kind, input }: Effect): string | undefined {
  if (kind === 'createPod') return input.pod.metadata.name;
  if (kind === 'assignTask') return input.request.nodeId;
  if (kind === 'dropTask') return input.nodeId;
  return kind.endsWith('Pod') && 'name' in input ? input.name : undefined;
}

export function assumedRepository(standIns: StandIns): ArtifactRepository {
  return { s3: { endpoint: standIns.for('endpoint'), bucket: standIns.for('bucket') } };
}
