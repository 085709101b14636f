import {
  identityOf,
  labels,
  MissingChunkError,
  owningWorkflow,
  type KubernetesObject,
  type Pod,
  type Workflow,
} from '@tiphys/core';
import {
  attemptOfPod,
  loweredDeadlineSeconds,
  slimPod,
  type EffectKind,
  type InputOf,
  type ResultOf,
} from '@tiphys/engine';
import {
  isAlreadyExists,
  isOverQuota,
  isTransient,
  keyOf,
  listPages,
  metadataOf,
  resources,
  unlessNotFound,
  type ObjectRef,
  type Resource,
} from '@tiphys/kube';
import { keepAttemptLog } from './attempt-logs.ts';
import { latestSuccess } from './baseline.ts';
import { openChunks } from './database/chunks.ts';
import { releasePod, unlessGone } from './pod-writes.ts';
import { inBucket } from './replicas/share.ts';
import type { Services } from './services.ts';
import type { Supplier } from './workers/index.ts';

export type Handlers = { [K in EffectKind]: (input: InputOf<K>) => Promise<ResultOf<K>> | ResultOf<K> };

/** Carries out the effects of one workflow. Each is one attempt: the engine decides whether to try again. */
export function handlersFor(
  services: Services,
  workflow: Workflow,
  { closed: signal, mayHaveWorkers }: Supplier,
  withdrawn: ReadonlySet<string>,
): Handlers {
  const { client, sharing, agents, workers, events, podFiles, podCreates, entrypoints } = services;
  const identity = identityOf(workflow);
  const { namespace } = identity;
  const options = { signal };
  const telemetry = services.telemetry?.forWorkflow(identity, signal);

  const get = <T extends KubernetesObject>(resource: Resource<T>, name: string): Promise<T | undefined> =>
    unlessNotFound(client.get(resource, { namespace, name }, options));
  const getShared = <T extends KubernetesObject>(resource: Resource<T>, ref: ObjectRef): Promise<T | undefined> =>
    services.reads.read(`${resource.plural}/${keyOf(ref)}`, () =>
      unlessNotFound(client.get(resource, ref, { signal: services.signal })),
    );
  const getPod = async (name: string): Promise<Pod | undefined> => {
    const pod = await get(resources.pods, name);
    return pod && slimPod(pod);
  };
  const listPods = async (completed: boolean): Promise<Pod[]> => {
    const labelSelector = `${labels.workflow}=${identity.name},${labels.completed}=${completed},!${labels.component}`;
    const pods: Pod[] = [];
    for await (const { items } of listPages(client, resources.pods, { namespace, labelSelector, signal })) {
      pods.push(...items.filter((pod) => owningWorkflow(pod)?.uid === identity.uid).map(slimPod));
    }
    return pods;
  };
  const warmPods = async (): Promise<Pod[]> => {
    if (mayHaveWorkers) await workers.of(identity).reread();
    return workers.find(identity.uid)?.pods ?? [];
  };
  const createOrGet = <T extends KubernetesObject>(resource: Resource<T>, object: T): Promise<T | undefined> =>
    client.create(resource, object, options).catch((error) => {
      if (!isAlreadyExists(error)) throw error;
      return get(resource, object.metadata.name ?? '');
    });

  return {
    getConfigMap: (ref) => getShared(resources.configMaps, ref),
    getTemplate: ({ name, clusterScope }) =>
      clusterScope
        ? getShared(resources.clusterWorkflowTemplates, { name })
        : getShared(resources.workflowTemplates, { namespace, name }),
    getEntrypoint: ({ query }) => entrypoints.lookUp(query),
    async getBaseline(origin) {
      const name = await latestSuccess(services, namespace, origin);
      return name === undefined ? undefined : get(resources.workflows, name);
    },
    async hasWorkflow({ name, uid }) {
      const found = await getShared(metadataOf(resources.workflows), { namespace, name });
      return found?.metadata.uid === uid && !found.metadata.deletionTimestamp;
    },

    async getPod({ name, attempt }) {
      const warm = (): Pod | undefined => workers.find(identity.uid)?.podOf(name);
      const real = warm() ? undefined : await podCreates.afterCreates(identity.uid, () => getPod(name));
      const known = warm();
      const mayBeStale = !known || (attempt !== undefined && attemptOfPod(known) !== attempt);
      if (!real && mayBeStale && mayHaveWorkers) await workers.of(identity).reread();
      return real ?? warm();
    },
    async listPods({ completed }) {
      const real = await podCreates.afterCreates(identity.uid, () => listPods(completed));
      return completed ? real : [...real, ...(await warmPods())];
    },
    async createPod({ pod, configMaps }) {
      for (const configMap of configMaps) await podFiles.ensure(configMap);
      try {
        signal.throwIfAborted();
        if (withdrawn.has(pod.metadata.name ?? '')) return undefined;
        // Not broken off with the engine, which would leave it in doubt. The watch brings the whole pod in a moment.
        const { metadata } = await podCreates.send(identity.uid, pod.metadata, () =>
          client.create(metadataOf(resources.pods), inBucket(services.share, pod, identity), {
            signal: services.signal,
          }),
        );
        return slimPod({ metadata, spec: pod.spec, status: { phase: 'Pending' } });
      } catch (error) {
        if (isOverQuota(error)) void workers.find(identity.uid)?.rest();
        if (!isAlreadyExists(error)) throw error;
        return getPod(pod.metadata.name ?? '');
      }
    },
    async expirePod({ name, uid }) {
      const body = { metadata: { uid }, spec: { activeDeadlineSeconds: loweredDeadlineSeconds } };
      // If the cluster refuses, the pod is deleted once its grace period has passed.
      await client.patch(resources.pods, { namespace, name }, { type: 'merge', body }, options).catch((error) => {
        if (isTransient(error)) throw error;
      });
    },
    deletePod: ({ name, uid, gracePeriodSeconds }) =>
      unlessGone(
        client.delete(resources.pods, { namespace, name }, { preconditions: { uid }, gracePeriodSeconds, signal }),
      ),
    releasePod: ({ name, uid, completed }) => releasePod(client, { name, uid, namespace }, completed, signal),
    keepLog: (input) => keepAttemptLog(services, identity, input, signal),

    getTaskResult: ({ name }) => get(resources.workflowTaskResults, name),
    deleteTaskResult: ({ name, ...preconditions }) =>
      unlessGone(client.delete(resources.workflowTaskResults, { namespace, name }, { preconditions, signal })),

    assignTask: ({ request }) => agents.assign(request),
    dropTask: ({ nodeId, attempt }) => agents.drop(identity, nodeId, attempt),
    dismissAgents({ attempt, phase }) {
      agents.dismiss(identity, attempt);
      workers.find(identity.uid)?.dismiss(phase);
    },
    expectWorker: ({ worker }) => workers.of(identity).expect(worker),
    collectWorkers: () => workers.collect(identity, signal),
    restWorkers: ({ until }) => workers.find(identity.uid)?.rest(until),

    createClaim: ({ claim }) => createOrGet(resources.persistentVolumeClaims, claim),
    async deleteClaim({ name }) {
      const ref = { namespace, name };
      const claim = await get(resources.persistentVolumeClaims, name);
      if (!claim || owningWorkflow(claim)?.uid !== identity.uid) return;
      const { uid } = claim.metadata;
      await unlessGone(client.delete(resources.persistentVolumeClaims, ref, { preconditions: { uid }, signal }));
      // Kubernetes protects a claim for as long as any pod names it, even one that has ended.
      const body = { metadata: { uid, '$deleteFromPrimitiveList/finalizers': ['kubernetes.io/pvc-protection'] } };
      await unlessGone(client.patch(resources.persistentVolumeClaims, ref, { type: 'strategic', body }, options));
    },
    async createBudget({ budget }) {
      await createOrGet(resources.podDisruptionBudgets, budget);
    },
    deleteBudget: ({ name }) =>
      unlessNotFound(client.delete(resources.podDisruptionBudgets, { namespace, name }, options)),
    saveMemo: (input) => services.memoCaches.save(input, namespace),

    saveChunk: async ({ number, chunk }) =>
      (await openChunks(services)).save(identity, number, chunk, services.clock.now()),
    async getChunk({ key }) {
      const chunk = await (await openChunks(services)).load(identity, key);
      if (!chunk) throw new MissingChunkError(key);
      return chunk;
    },

    admit: ({ priority }) => sharing.admit(workflow, priority),
    acquireLocks: (wanted) => sharing.acquire(workflow, wanted),
    releaseLocks: ({ holder }) => sharing.release(workflow, holder),
    recordEvent: ({ event }) => events.record(identity, event),
    startGauges: (input) => telemetry?.startGauges(input) ?? [],
    recordMetrics: (input) => telemetry?.recordMetrics(input) ?? [],
    recordPodLoss: (input) => telemetry?.recordPodLoss(input),
    recordSpans: (input) => telemetry?.recordSpans(input),
  };
}
