import { randomBytes } from 'node:crypto';
import {
  decode,
  formatProblems,
  isKind,
  kinds,
  labels,
  messageOf,
  podName,
  readManifests,
  readYaml,
  type KubernetesObject,
  type NodePhase,
  type Pod,
  type Workflow,
} from '@tiphys/core';
import { Discovery, resources, unlessNotFound } from '@tiphys/kube';
import { client, systemNamespace } from './cluster.ts';
import { diagnose, logOf, podsOf } from './diagnostics.ts';
import { findNode, isCompleted, nodeOf } from './nodes.ts';
import { argoIn, kubectlIn, type Program } from './programs.ts';
import { agentRights, createAccount, executorRights, tokenOf, type Rule } from './rights.ts';
import { watchUntil, type Truthy, type WaitOptions } from './wait.ts';

export const sandboxLabel = 'tiphys-e2e';

export interface SandboxOptions {
  /** What the account `default` may do. Unless given, what the executor and the agent need and nothing else. */
  rights?: Rule[];
  labels?: Record<string, string>;
  /** Told of each workflow that is submitted or looked at. */
  onWorkflow?: (name: string, wasSubmitted: boolean) => void;
}

/** A workflow or its name. */
export type Named = Workflow | string;

const nameOf = (workflow: Named): string => (typeof workflow === 'string' ? workflow : (workflow.metadata.name ?? ''));
const discovery = new Discovery(client);

/** A namespace of its own for a suite or a benchmark, with the credentials of the artifact store. */
export class Sandbox {
  readonly name: string;
  readonly kubectl: Program;
  readonly argo: Program;
  readonly #options: SandboxOptions;

  constructor(purpose: string, options: SandboxOptions = {}) {
    this.name = `e2e-${purpose}-${randomBytes(3).toString('hex')}`;
    this.kubectl = kubectlIn(this.name);
    this.argo = argoIn(this.name);
    this.#options = options;
  }

  async create(): Promise<this> {
    const { name: namespace } = this;
    const { rights = [...executorRights, ...agentRights], labels: own } = this.#options;
    await client.create(resources.namespaces, {
      metadata: { name: namespace, labels: { ...own, [sandboxLabel]: '' } },
    });
    await createAccount(namespace, 'default', rights);
    const { data } = await client.get(resources.secrets, { namespace: systemNamespace, name: 'my-minio-cred' });
    await client.create(resources.secrets, { metadata: { namespace, name: 'my-minio-cred' }, data });
    // Every pod mounts this, and the kubelet would back off.
    await watchUntil(
      resources.configMaps,
      { namespace, fieldSelector: 'metadata.name=kube-root-ca.crt' },
      ([ca]) => ca,
    );
    return this;
  }

  /** Does not wait for the namespace to go. With TIPHYS_E2E_KEEP set it stays, to be looked at. */
  async delete(): Promise<void> {
    if (!process.env.TIPHYS_E2E_KEEP) await unlessNotFound(client.delete(resources.namespaces, { name: this.name }));
  }

  /** Makes a further service account, and returns a token for it. */
  async account(name: string, rights: Rule[]): Promise<string> {
    await createAccount(this.name, name, rights);
    return tokenOf(this.name, name);
  }

  /** Creates or updates objects of any kind, given as YAML documents or as objects, in this namespace. */
  async apply(...sources: (string | object)[]): Promise<void> {
    for (const object of sources.flatMap(objectsIn).map(decoded)) {
      const resource = await discovery.byKind(object.apiVersion ?? '', object.kind ?? '');
      if (!resource) throw new Error(`The cluster serves no ${object.kind} in ${object.apiVersion}`);
      const metadata = { ...object.metadata, namespace: resource.namespaced ? this.name : undefined };
      const patch = { type: 'apply', body: { ...object, metadata }, force: true } as const;
      await client.patch(resource, metadata, patch, { fieldManager: 'tiphys-e2e' });
    }
  }

  /** Creates a workflow from YAML or an object, as it is and unchecked. All but `spec` may be left out. */
  async submit(source: string | object): Promise<Workflow> {
    const given = (typeof source === 'string' ? readYaml(source) : source) as Workflow;
    const generateName = given.metadata?.name ? undefined : 'test-';
    const metadata = { generateName, ...given.metadata, namespace: this.name };
    const created = await client.create(resources.workflows, { ...given, metadata });
    this.#options.onWorkflow?.(nameOf(created), true);
    return created;
  }

  /** Submits a workflow and returns it completed, in any phase. */
  async run(source: string | object, options?: WaitOptions): Promise<Workflow> {
    return this.completed(await this.submit(source), options);
  }

  get(workflow: Named): Promise<Workflow> {
    this.#options.onWorkflow?.(nameOf(workflow), false);
    return client.get(resources.workflows, { namespace: this.name, name: nameOf(workflow) });
  }

  /** Waits until `check` holds, and returns the workflow as it was then. */
  waitFor(workflow: Named, check: (workflow: Workflow) => unknown, options?: WaitOptions): Promise<Workflow> {
    const selection = { namespace: this.name, fieldSelector: `metadata.name=${nameOf(workflow)}` };
    const waiting = watchUntil(
      resources.workflows,
      selection,
      ([live], deleted) => {
        const latest = live ?? deleted;
        if (latest && check(latest)) return latest;
        if (deleted) throw new Error('The workflow was deleted.');
        return undefined;
      },
      options,
    );
    return this.#explained(workflow, check, waiting);
  }

  completed(workflow: Named, options?: WaitOptions): Promise<Workflow> {
    return this.waitFor(workflow, isCompleted, options);
  }

  /** Waits out the label patch that follows archiving, with which the stock CLI's own retry would conflict. */
  archived(workflow: Named): Promise<Workflow> {
    return this.waitFor(workflow, ({ metadata }) => metadata.labels?.[labels.archivingStatus] !== 'Pending');
  }

  /** Waits until a node has a phase, and gives up as soon as the workflow completes without that. */
  waitForNode(workflow: Named, node: string, phase: NodePhase, options?: WaitOptions): Promise<Workflow> {
    const hasPhase = (latest: Workflow): boolean => {
      if (findNode(latest, node)?.phase === phase) return true;
      if (isCompleted(latest)) throw new Error(`The workflow completed, and "${node}" is not ${phase}.`);
      return false;
    };
    return this.waitFor(workflow, hasPhase, options);
  }

  pods(workflow: Named): Promise<Pod[]> {
    return podsOf(this.name, nameOf(workflow));
  }

  /** Waits until `check` returns something truthy for the workflow's pods, and returns that. */
  waitForPods<R>(workflow: Named, check: (pods: Pod[]) => R, options?: WaitOptions): Promise<Truthy<R>> {
    const selection = { namespace: this.name, labelSelector: `${labels.workflow}=${nameOf(workflow)}` };
    return this.#explained(workflow, check, watchUntil(resources.pods, selection, check, options));
  }

  podOf(workflow: Workflow, node: string): Promise<Pod> {
    return client.get(resources.pods, { namespace: this.name, name: podName(workflow, nodeOf(workflow, node)) });
  }

  async logs(workflow: Workflow, node: string, container = 'main'): Promise<string> {
    return logOf(await this.podOf(workflow, node), { container });
  }

  async #explained<R>(workflow: Named, check: (...args: never) => unknown, waiting: Promise<R>): Promise<R> {
    this.#options.onWorkflow?.(nameOf(workflow), false);
    try {
      return await waiting;
    } catch (error) {
      const wanted = check.name || check.toString();
      throw new Error(`${messageOf(error)}\nWanted: ${wanted}\n${await diagnose(this.name, nameOf(workflow))}`);
    }
  }
}

function objectsIn(source: string | object): KubernetesObject[] {
  const values: unknown[] = typeof source === 'string' ? readManifests(source).map(({ value }) => value) : [source];
  return values as KubernetesObject[];
}

/** Server-side apply checks an Argo object against its CRD, which wants text where people write numbers. */
function decoded(object: KubernetesObject): KubernetesObject {
  if (!isKind(object.kind)) return object;
  const { value, problems } = decode<KubernetesObject>(kinds[object.kind].schema, object);
  if (problems.length > 0) throw new Error(`${object.kind} ${object.metadata.name}: ${formatProblems(problems)}`);
  return value;
}
