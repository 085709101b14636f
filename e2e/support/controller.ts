import { text } from 'node:stream/consumers';
import { finalizers, labels, type Pod } from '@tiphys/core';
import { resources, rosterOf, unlessNotFound, type ObjectRef } from '@tiphys/kube';
import { client, systemNamespace } from './cluster.ts';
import { controllerPods, logOf } from './diagnostics.ts';
import type { Sandbox } from './sandbox.ts';
import { watchUntil } from './wait.ts';

export interface ControllerOptions {
  /** Keys of the configuration, over those of the installed controller. */
  config?: Record<string, unknown>;
  /** A memory limit, such as `1G`. */
  memory?: string;
  /** Changes the installed controller's flags. */
  flags?: (installed: string[]) => string[];
}

export interface SecondController {
  /** The labels that give a workflow, or a template, to this controller. */
  labels: Record<string, string>;
  log(): Promise<string>;
  /** Changes keys of its configuration. */
  configure(config: Record<string, unknown>): Promise<unknown>;
  restarts(): Promise<number | undefined>;
  /** Starts a further replica. Gives the call that shuts it down. */
  addReplica(): Promise<() => Promise<void>>;
  /** The metrics of the first replica and of those that were added. */
  scrape(): Promise<string[]>;
  /** Waits until so many replicas have divided the work. */
  untilShared(count: number): Promise<unknown>;
  /** Kills it without warning, and starts it again. */
  crash(): Promise<void>;
  stop(): Promise<void>;
}

/** Runs a copy of the installed controller under an instance ID, for the sandbox's namespace alone. It goes with that namespace. */
export async function startController(sandbox: Sandbox, options: ControllerOptions = {}): Promise<SecondController> {
  const { config = {}, flags = (installed) => installed } = options;
  const instanceID = sandbox.name;
  const { uid = '' } = (await client.get(resources.namespaces, { name: sandbox.name })).metadata;
  const ownerReferences = [{ apiVersion: 'v1', kind: 'Namespace', name: sandbox.name, uid }];
  // The lease has this name too.
  const metadata = { namespace: systemNamespace, name: `workflow-controller-${instanceID}`, ownerReferences };
  const selection = { namespace: systemNamespace, fieldSelector: `metadata.name=${metadata.name}` };

  const shared = await client.get(resources.configMaps, {
    namespace: systemNamespace,
    name: 'workflow-controller-configmap',
  });
  // Two controllers of one name would release each other's database locks.
  const { synchronization: _, ...inherited } = shared.data ?? {};
  await client.create(resources.configMaps, { metadata, data: { ...inherited, ...asData({ ...config, instanceID }) } });

  const [newest] = (await controllerPods()).toSorted(
    (a, b) => Date.parse(b.metadata.creationTimestamp ?? '') - Date.parse(a.metadata.creationTimestamp ?? ''),
  );
  const [container] = newest?.spec?.containers ?? [];
  if (!container) throw new Error('No controller is installed. Run `tiphys up`.');
  const args = [
    ...flags(container.args ?? []),
    `--configmap=${metadata.name}`,
    '--namespaced',
    `--managed-namespace=${sandbox.name}`,
  ];
  const limited = options.memory && { resources: { ...container.resources, limits: { memory: options.memory } } };
  const pod: Pod = { metadata, spec: { ...newest?.spec, containers: [{ ...container, args, ...limited }] } };

  async function start(): Promise<void> {
    await client.create(resources.pods, pod);
    await watchUntil(resources.pods, selection, ([started]) => started?.status?.containerStatuses?.[0]?.ready);
  }
  const kill = (ref: ObjectRef) => unlessNotFound(client.delete(resources.pods, ref, { gracePeriodSeconds: 0 }));

  const replicas: ObjectRef[] = [];
  await start();
  return {
    labels: { [labels.instanceId]: instanceID },
    log: () => logOf(pod, {}),
    configure: (changes) =>
      client.patch(resources.configMaps, metadata, { type: 'merge', body: { data: asData(changes) } }),
    restarts: async () => (await client.get(resources.pods, metadata)).status?.containerStatuses?.[0]?.restartCount,
    async addReplica() {
      const replica = { ...metadata, name: `replica-${replicas.length}-${instanceID}` };
      replicas.push(replica);
      await client.create(resources.pods, { ...pod, metadata: replica });
      return () => client.delete(resources.pods, replica);
    },
    scrape: () =>
      Promise.all(
        [metadata, ...replicas].map(async ({ name }) => {
          const path = `/api/v1/namespaces/${systemNamespace}/pods/https:${name}:9090/proxy/metrics`;
          return text(await client.stream({ path }));
        }),
      ),
    untilShared: (count) =>
      watchUntil(resources.leases, selection, ([lease]) => {
        const { members } = rosterOf(lease);
        return members.length === count && members.every(({ isReady }) => isReady);
      }),
    crash: () => kill(metadata).then(start),
    async stop() {
      // Only this controller would take the finalizers off its pods and workflows.
      await client.deleteCollection(resources.workflows, {
        namespace: sandbox.name,
        labelSelector: `${labels.instanceId}=${instanceID}`,
      });
      await watchUntil(
        resources.pods,
        { namespace: sandbox.name, labelSelector: `${labels.instanceId}=${instanceID}` },
        (pods) => pods.every((each) => !each.metadata.finalizers?.length),
      );
      await watchUntil(
        resources.workflows,
        { namespace: sandbox.name, labelSelector: `${labels.instanceId}=${instanceID}` },
        (workflows) => workflows.every((each) => !each.metadata.finalizers?.includes(finalizers.archive)),
      );
      await Promise.all([metadata, ...replicas].map(kill));
      await unlessNotFound(
        client.delete(resources.configMaps, { ...metadata, name: `workflow-controller-grants-${instanceID}` }),
      );
      await unlessNotFound(client.delete(resources.leases, metadata));
    },
  };
}

function asData(config: Record<string, unknown>): Record<string, string> {
  return Object.fromEntries(Object.entries(config).map(([key, value]) => [key, JSON.stringify(value)]));
}
