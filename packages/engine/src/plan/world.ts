import { annotations, labels, type ConfigMap, type Pod } from '@tiphys/core';
import type { TaskRequest } from '../agent/contract.ts';
import { factsOf } from '../pod/facts.ts';
import type { ContainerExit } from '../pod/protocol.ts';
import type { Effect, Observation } from '../run/effects.ts';
import { endedPod, readyPod } from './pods.ts';
import type { StandIns } from './stand-ins.ts';
import type { Surroundings } from './surroundings.ts';

/** A cluster in which nothing runs. Pods and tasks end as they are told, in rounds, as if each took the same time. */
export class EmptyWorld {
  /** Every pod that the engine has asked for. */
  readonly created: Pod[] = [];
  /** By node ID. */
  readonly exits = new Map<string, ContainerExit[]>();
  readonly #surroundings: Surroundings;
  readonly #standIns: StandIns;
  readonly #pods = new Map<string, Pod>();
  readonly #caches = new Map<string, ConfigMap>();
  readonly #starting: Pod[] = [];
  readonly #assigned: TaskRequest[] = [];
  // Nothing can be lost here, so all that the engine will ever write counts as stored.
  #news: Observation[] = [{ kind: 'saved', revision: Infinity }];

  constructor(surroundings: Surroundings, standIns: StandIns) {
    this.#surroundings = surroundings;
    this.#standIns = standIns;
  }

  get hasNews(): boolean {
    return this.#news.length > 0;
  }

  takeNews(): Observation[] {
    const news = this.#news;
    this.#news = [];
    return news;
  }

  carryOut(effect: Effect, now: number): void {
    const result = this.#resultOf(effect, now);
    if (effect.id !== undefined) this.#news.push({ kind: 'done', id: effect.id, result });
  }

  /** Ends all that has begun. A daemon becomes ready instead, unless it is to fail. */
  playRound(now: number): void {
    for (const pod of this.#starting.splice(0)) {
      const exits = this.exits.get(pod.metadata.annotations?.[annotations.nodeId] ?? '') ?? [];
      const staysUp = factsOf(pod).daemon && exits.every(({ code }) => code === 0);
      const { name = '' } = pod.metadata;
      if (this.#pods.get(name) === pod) this.#store(name, staysUp ? readyPod(pod) : endedPod(pod, exits, now));
    }
    for (const { nodeId, attempt } of this.#assigned.splice(0)) {
      const phase = this.exits.get(nodeId)?.some(({ code }) => code !== 0) ? 'Failed' : 'Succeeded';
      this.#news.push({ kind: 'task', nodeId, entry: { attempt, result: { phase } } });
    }
  }

  #resultOf({ kind, input }: Effect, now: number): unknown {
    switch (kind) {
      case 'getTemplate':
        return this.#surroundings.getTemplate(input);
      case 'getConfigMap':
        return this.#configMap(input.name);
      case 'saveMemo':
        return this.#saveMemo(input);
      case 'getEntrypoint':
        return { entrypoint: [this.#standIns.for(`entrypoint of ${input.query.image}`)] };
      case 'createClaim':
        return input.claim;
      case 'createPod':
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
      default:
        return undefined;
    }
  }

  #configMap(name: string): ConfigMap | undefined {
    return this.#caches.get(name) ?? this.#surroundings.getConfigMap(name);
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
    if (pod) this.#pods.set(name, pod);
    else this.#pods.delete(name);
    this.#news.push({ kind: 'pod', name, pod });
  }
}
