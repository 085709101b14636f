import { createReadStream } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { type Image, imageArchive } from '@tiphys/images';
import { step, tool } from '@tiphys/scripts';
import { type Cluster, type ExposedService, clusterFolder, exposedPorts } from '../cluster.ts';
import { compact, killArguments } from '../faults.ts';
import { kubectl } from '../kubectl.ts';
import { listenOnLoopback } from '../ports.ts';
import { loadChanged, oneLoadAtATime } from '../receipts.ts';
import { type HostPlan, boot } from '../sealed/boot.ts';
import { stateMount } from '../sealed/layout.ts';
import { checkApiServer } from '../sealed/readiness.ts';
import { pushImported, storeInRegistry } from '../sealed/registry.ts';
import { SealedHost } from '../sealed/sealed-host.ts';
import { sandbox, standIns } from '../sealed/stand-ins.ts';
import { storageClass } from '../sealed/volumes.ts';
import { within } from '../wait.ts';
import { components } from './components.ts';
import { createCredentials, kubeconfigFor } from './credentials.ts';
import { ctr, etcdctl, killComponent } from './inside.ts';
import { apiPort, nodeAddress, nodeName, serviceRange } from './layout.ts';
import { nodeSettings } from './node-settings.ts';

/** One node of real Kubernetes components, run straight on a sealed host. */
export class NativeCluster implements Cluster {
  readonly provider = 'native';
  readonly isSealed = true;
  readonly name: string;
  readonly folder: string;
  readonly kubeconfig: string;
  readonly #host: SealedHost;

  constructor(name: string) {
    this.name = name;
    this.folder = clusterFolder(name);
    this.kubeconfig = join(this.folder, 'kubeconfig');
    this.#host = new SealedHost(this.folder, this.provider);
  }

  isRunning(): Promise<boolean> {
    return this.#host.isRunning();
  }

  async start({ nodes = 1 }: { nodes?: number } = {}): Promise<void> {
    if (nodes !== 1)
      throw new Error('The native cluster has one node. For more, use the provider kind or kind-offline.');
    if (await this.isRunning()) await this.#waitForApiServer();
    else await step('Starting a native cluster', () => this.#startAfresh());
    await kubectl(this, ['apply', '--server-side', '--validate=false', '--filename=-'], JSON.stringify(storageClass));
    await this.loadImages([await sandbox()]);
    // A kubelet may not give its node this label, which deploy/dev selects.
    await within(60_000, () => kubectl(this, ['label', 'node', nodeName, 'node-role.kubernetes.io/control-plane=']));
  }

  async #startAfresh(): Promise<void> {
    this.#host.refuseUnlessPossible();
    await this.stop();
    const [kubernetes, runtime] = await Promise.all([tool('kubernetes'), tool('container-runtime')]);
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const pki = join(this.folder, 'pki');
    await createCredentials(pki);
    const plan: HostPlan = {
      provider: this.provider,
      address: nodeAddress,
      routes: [serviceRange],
      overlays: [],
      iptables: 'nft',
      path: [join(kubernetes, 'bin')],
      files: {
        ...nodeSettings(join(runtime, 'root/usr/lib/cni')),
        'admin.kubeconfig': await kubeconfigFor(pki, 'admin', `https://127.0.0.1:${apiPort}`),
        'kubelet.kubeconfig': await kubeconfigFor(pki, 'kubelet', `https://127.0.0.1:${apiPort}`),
      },
      programs: components,
      relays: {
        host: nodeAddress,
        ports: { api: apiPort, server: exposedPorts.server.nodePort, s3: exposedPorts.s3.nodePort },
      },
    };
    {
      using listeners = await listenOnLoopback();
      const kubeconfig = await kubeconfigFor(pki, 'admin', `https://127.0.0.1:${listeners.ports.api}`);
      await writeFile(this.kubeconfig, kubeconfig, { mode: 0o600 });
      await boot(this.folder, plan, listeners);
    }
    await this.#waitForApiServer();
  }

  stop(): Promise<void> {
    return this.#host.remove();
  }

  async address(service: ExposedService): Promise<string> {
    return `127.0.0.1:${(await this.#host.record()).ports[service]}`;
  }

  async provideStockImages(): Promise<void> {
    await this.loadImages(await standIns());
  }

  loadImages(images: Image[]): Promise<void> {
    return loadChanged(this.folder, images, async (changed) => {
      await storeInRegistry(this.folder, changed);
      const present = await within(60_000, () => this.#ctr(['content', 'list', '--quiet']));
      await this.#ctr(['images', 'import', '-'], imageArchive(changed, new Set(present.split('\n'))));
    });
  }

  loadArchive(file: string): Promise<void> {
    return oneLoadAtATime(this.folder, async () => {
      const report = await this.#ctr(['images', 'import', '-'], createReadStream(file));
      const registry = { clusterFolder: this.folder, address: nodeAddress, authority: `${stateMount}/pki/ca.crt` };
      await pushImported(report, registry, (args) => this.#ctr(args));
    });
  }

  async killContainer(containerId: string): Promise<void> {
    await this.#ctr(killArguments(containerId));
  }

  async restartApiServer(): Promise<void> {
    await killComponent((await this.#host.record()).pid, 'kube-apiserver');
    await this.#waitForApiServer();
  }

  async compactEtcd(): Promise<void> {
    const { pid } = await this.#host.record();
    await compact((args) => etcdctl(pid, args));
  }

  async #ctr(args: string[], input?: Readable): Promise<string> {
    return ctr((await this.#host.record()).pid, args, input);
  }

  #waitForApiServer(): Promise<void> {
    return this.#host.waitFor('The API server', ({ ports }) => checkApiServer(ports.api, join(this.folder, 'pki')));
  }
}
