import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { type Image, imageArchive } from '@tiphys/images';
import { step } from '@tiphys/scripts';
import { type Cluster, type ExposedService, type ProviderName, clusterFolder } from '../cluster.ts';
import { compact, killArguments } from '../faults.ts';
import { kubectl } from '../kubectl.ts';
import { type Ports, listenOnLoopback } from '../ports.ts';
import { loadChanged, oneLoadAtATime } from '../receipts.ts';
import { within } from '../wait.ts';
import { type Engine, Kind } from './kind.ts';

const mostNodes = 8;
const etcdCredentials = [
  '--cacert=/etc/kubernetes/pki/etcd/ca.crt',
  '--cert=/etc/kubernetes/pki/etcd/server.crt',
  '--key=/etc/kubernetes/pki/etcd/server.key',
];

/** Kubernetes in containers of the user's Docker engine. Images go straight to the nodes, and never into the engine. */
export class KindCluster implements Cluster {
  readonly provider: ProviderName = 'kind';
  readonly isSealed: boolean = false;
  readonly name: string;
  readonly folder: string;
  readonly kubeconfig: string;
  protected readonly kind: Kind;

  constructor(name: string, engine: () => Promise<Engine | undefined> = async () => undefined) {
    this.name = name;
    this.folder = clusterFolder(name);
    this.kubeconfig = join(this.folder, 'kubeconfig');
    this.kind = new Kind(this, engine);
  }

  async isRunning(): Promise<boolean> {
    if (!existsSync(this.kubeconfig)) return false;
    // An engine that does not answer runs no cluster.
    const nodes = await this.kind.runningNodes().catch((): string[] => []);
    return nodes.includes(this.kind.controlPlane);
  }

  async start({ nodes }: { nodes?: number } = {}): Promise<void> {
    if (nodes !== undefined && nodes > mostNodes)
      throw new Error(`A kind cluster has at most ${mostNodes} nodes here.`);
    if (!(await this.isRunning())) await step(`Starting a ${this.provider} cluster`, () => this.create(nodes ?? 1));
    else if (nodes && nodes !== (await this.kind.runningNodes()).length) {
      throw new Error(`The cluster is running, but not with ${nodes} nodes. Remove it first, with \`tiphys down\`.`);
    }
    await within(180_000, () => kubectl(this, ['get', '--raw', '/readyz']));
  }

  protected async create(nodes: number): Promise<void> {
    await this.kind.delete();
    await rm(this.folder, { recursive: true, force: true });
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const listeners = await listenOnLoopback();
    listeners[Symbol.dispose]();
    await writeFile(this.#recordFile, JSON.stringify({ ports: listeners.ports }));
    await this.kind.create({ nodes, ports: listeners.ports, mounts: [] });
  }

  /** The folder goes even if the engine does not answer, so that the next cluster can have another provider. */
  async stop(): Promise<void> {
    await this.kind.delete().catch((error: Error) => {
      if (existsSync(this.kubeconfig))
        console.error(`The nodes may remain, until the next \`up\` or \`down\`: ${error.message}`);
    });
    await rm(this.folder, { recursive: true, force: true });
  }

  async address(service: ExposedService): Promise<string> {
    const { ports } = JSON.parse(await readFile(this.#recordFile, 'utf8')) as { ports: Ports };
    return `127.0.0.1:${ports[service]}`;
  }

  /** The nodes pull the real ones. */
  async provideStockImages(): Promise<void> {}

  loadImages(images: Image[]): Promise<void> {
    return loadChanged(this.folder, images, (changed) => this.import(() => imageArchive(changed)));
  }

  loadArchive(file: string): Promise<void> {
    return oneLoadAtATime(this.folder, () => this.import(() => createReadStream(file)));
  }

  /**
   * Returns what ctr reports. `kind load` would ask for every platform, but an archive from Docker's containerd image
   * store names many and holds one.
   */
  protected async import(openArchive: () => Readable): Promise<string> {
    const nodes = await this.kind.runningNodes();
    const reports = await Promise.all(
      nodes.map((node) => this.kind.ctr(node, ['images', 'import', '-'], openArchive())),
    );
    return reports[0] ?? '';
  }

  async killContainer(containerId: string): Promise<void> {
    const nodes = await this.kind.runningNodes();
    await Promise.any(nodes.map((node) => this.kind.ctr(node, killArguments(containerId))));
  }

  /** Cuts a node's power. Kubernetes is not told. */
  async killNode(node: string): Promise<void> {
    await this.kind.docker(['kill', node]);
  }

  async restartNode(node: string): Promise<void> {
    await this.kind.docker(['start', node]);
  }

  /** It is a static pod, which the kubelet starts again. */
  async restartApiServer(): Promise<void> {
    const pod = ['get', '--namespace=kube-system', `pod/kube-apiserver-${this.kind.controlPlane}`];
    const id = await kubectl(this, [...pod, '--output=jsonpath={.status.containerStatuses[0].containerID}']);
    await this.kind.ctr(this.kind.controlPlane, killArguments(id));
    await within(180_000, async () => {
      const tasks = await this.kind.ctr(this.kind.controlPlane, ['tasks', 'list', '--quiet']);
      if (tasks.includes(id.replace('containerd://', ''))) throw new Error('The API server did not end.');
      await kubectl(this, ['get', '--raw', '/readyz']);
    });
  }

  async compactEtcd(): Promise<void> {
    const exec = ['exec', '--namespace=kube-system', `etcd-${this.kind.controlPlane}`, '--', 'etcdctl'];
    await compact((args) => kubectl(this, [...exec, ...etcdCredentials, '--command-timeout=60s', ...args]));
  }

  get #recordFile(): string {
    return join(this.folder, `${this.provider}.json`);
  }
}
