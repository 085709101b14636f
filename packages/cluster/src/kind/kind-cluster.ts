import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtempDisposable, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { capture, program, repositoryRoot, step } from '@tiphys/scripts';
import type { App } from '../apps.ts';
import { type Cluster, type ExposedService, clusterFolder, exposedPorts } from '../cluster.ts';
import { compact, killArguments } from '../faults.ts';
import { imageArchive } from '../images/archive.ts';
import { type Image, contentTag } from '../images/image.ts';
import { kubectl } from '../kubectl.ts';
import { retry } from '../wait.ts';

export const kindConfig = join(repositoryRoot, 'e2e/kind.yaml');

const etcdCredentials = [
  '--cacert=/etc/kubernetes/pki/etcd/ca.crt',
  '--cert=/etc/kubernetes/pki/etcd/server.crt',
  '--key=/etc/kubernetes/pki/etcd/server.key',
];

/** Kubernetes in a Docker container. */
export class KindCluster implements Cluster {
  readonly provider = 'kind';
  readonly folder: string;
  readonly kubeconfig: string;
  readonly #name: string;

  constructor(name: string) {
    this.#name = name;
    this.folder = clusterFolder(name);
    this.kubeconfig = join(this.folder, 'kubeconfig');
  }

  async isRunning(): Promise<boolean> {
    if (!existsSync(this.kubeconfig)) return false;
    const nodes = await capture('docker', ['ps', '--quiet', '--filter', `label=io.x-k8s.kind.cluster=${this.#name}`]);
    return nodes.trim() !== '';
  }

  async start(): Promise<void> {
    if (!(await this.isRunning())) {
      await step('Starting a kind cluster', async () => {
        await this.stop();
        await mkdir(this.folder, { recursive: true, mode: 0o700 });
        await writeFile(join(this.folder, 'kind.json'), '{}');
        await this.#kind(['create', 'cluster', '--config', kindConfig, '--kubeconfig', this.kubeconfig]);
      });
    }
    await retry(180_000, () => kubectl(this, ['get', '--raw', '/readyz']));
  }

  async stop(): Promise<void> {
    // Without our record, a kind cluster of this name is somebody else's.
    if (existsSync(join(this.folder, 'kind.json')))
      await this.#kind(['delete', 'cluster', '--kubeconfig', this.kubeconfig]);
    await rm(this.folder, { recursive: true, force: true });
  }

  async address(service: ExposedService): Promise<string> {
    return `127.0.0.1:${exposedPorts[service].hostPort}`;
  }

  /** The node pulls the real ones. */
  async provideStockImages(): Promise<void> {}

  async provideAppImage(app: App): Promise<string> {
    // Provenance would give every build a new ID, and make the image an index that kind cannot import in part.
    const build = ['build', '--quiet', '--provenance=false', '--target', app, repositoryRoot];
    const id = (await capture('docker', build)).trim();
    const name = `tiphys/${app}:${contentTag(id)}`;
    const receipt = join(this.folder, `image-${contentTag(id)}`);
    if (existsSync(receipt)) return name;
    await step(`Loading ${name}`, async () => {
      await capture('docker', ['tag', id, name]);
      await this.#loadWritten((file) => capture('docker', ['save', '--output', file, name]));
    });
    await writeFile(receipt, '');
    return name;
  }

  async loadImage(image: Image): Promise<void> {
    await this.#loadWritten((file) => pipeline(imageArchive([image]), createWriteStream(file)));
  }

  async loadArchive(file: string): Promise<void> {
    await this.#kind(['load', 'image-archive', file]);
  }

  async killContainer(containerId: string): Promise<void> {
    await this.#onNode(['ctr', '--namespace=k8s.io', ...killArguments(containerId)]);
  }

  /** It is a static pod, which the kubelet starts again. */
  async restartApiServer(): Promise<void> {
    const killed = await this.#runningContainer('kube-apiserver');
    await this.killContainer(killed);
    await retry(180_000, async () => {
      if ((await this.#runningContainer('kube-apiserver')) === killed) throw new Error('The API server did not end.');
      await kubectl(this, ['get', '--raw', '/readyz']);
    });
  }

  async compactEtcd(): Promise<void> {
    const etcd = await this.#runningContainer('etcd');
    await compact((args) => this.#onNode(['crictl', 'exec', etcd, 'etcdctl', ...etcdCredentials, ...args]));
  }

  async #runningContainer(name: string): Promise<string> {
    const id = (await this.#onNode(['crictl', 'ps', '--quiet', `--name=^${name}$`])).trim();
    if (!id) throw new Error(`No container named ${name} runs on the node.`);
    return id;
  }

  #onNode(command: string[]): Promise<string> {
    return capture('docker', ['exec', `${this.#name}-control-plane`, ...command]);
  }

  async #loadWritten(write: (file: string) => Promise<unknown>): Promise<void> {
    await using scratch = await mkdtempDisposable(join(this.folder, 'archive-'));
    const file = join(scratch.path, 'image.tar');
    await write(file);
    await this.loadArchive(file);
  }

  async #kind(args: string[]): Promise<void> {
    await capture(await program('kind'), [...args, '--name', this.#name]);
  }
}
