import { createReadStream } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { step } from '@tiphys/scripts';
import type { App } from '../apps.ts';
import { type Cluster, type ExposedService, clusterFolder } from '../cluster.ts';
import { compact, killArguments } from '../faults.ts';
import type { Image } from '../images/image.ts';
import { kubectl } from '../kubectl.ts';
import { retry } from '../wait.ts';
import { appImage } from './app-images.ts';
import { boot } from './boot.ts';
import { destroyCgroups, planCgroups } from './cgroups.ts';
import { ImageStore } from './image-store.ts';
import { ctr, etcdctl, killComponent } from './inside.ts';
import { checkApiServer } from './readiness.ts';
import { type ClusterRecord, cgroupName, readLiveRecord, readRecord } from './record.ts';
import { sandbox, standIns } from './stand-ins.ts';
import { storageClass } from './volumes.ts';

const canRunHere = (): boolean => process.platform === 'linux' && process.getuid?.() === 0;

/** Real Kubernetes components, run as root in Linux namespaces that have no way out. */
export class NativeCluster implements Cluster {
  readonly provider = 'native';
  readonly folder: string;
  readonly kubeconfig: string;

  constructor(name: string) {
    this.folder = clusterFolder(name);
    this.kubeconfig = join(this.folder, 'kubeconfig');
  }

  async isRunning(): Promise<boolean> {
    return (await readLiveRecord(this.folder)) !== undefined;
  }

  async start(): Promise<void> {
    if (await this.isRunning()) await this.#waitForApiServer();
    else await this.#startAfresh();
    await kubectl(this, ['apply', '--server-side', '--validate=false', '--filename=-'], JSON.stringify(storageClass));
    await this.loadImage(await sandbox());
  }

  async #startAfresh(): Promise<void> {
    if (!canRunHere()) {
      throw new Error(
        'No container engine answers, and the native cluster needs root on Linux. Start Docker, or run as root.',
      );
    }
    await step('Starting a native cluster', async () => {
      await this.stop();
      await boot(this.folder);
      await this.#waitForApiServer();
    });
  }

  async stop(): Promise<void> {
    const record = await readRecord(this.folder);
    // Without a record, somebody may have deleted the folder of a running cluster.
    if (record) await destroyCgroups(record.cgroups);
    else if (canRunHere()) await destroyCgroups(await planCgroups(cgroupName(this.folder)));
    // The cluster's PID 1 is dead by now, and its parent follows by itself.
    await retry(30_000, async () => {
      if (await this.isRunning()) throw new Error(`The cluster in ${this.folder} did not stop.`);
    });
    await rm(this.folder, { recursive: true, force: true });
  }

  async address(service: ExposedService): Promise<string> {
    return `127.0.0.1:${(await this.#record()).ports[service]}`;
  }

  async provideStockImages(): Promise<void> {
    const [store, images] = await Promise.all([this.#images(), standIns()]);
    await store.add(images);
  }

  async provideAppImage(app: App): Promise<string> {
    const image = await appImage(app);
    await this.loadImage(image);
    return image.name;
  }

  async loadImage(image: Image): Promise<void> {
    await (await this.#images()).add([image]);
  }

  async loadArchive(file: string): Promise<void> {
    await (await this.#images()).import(() => createReadStream(file));
  }

  async killContainer(containerId: string): Promise<void> {
    await ctr((await this.#record()).pid, killArguments(containerId));
  }

  async restartApiServer(): Promise<void> {
    await killComponent((await this.#record()).pid, 'kube-apiserver');
    await this.#waitForApiServer();
  }

  async compactEtcd(): Promise<void> {
    const { pid } = await this.#record();
    await compact((args) => etcdctl(pid, args));
  }

  async #images(): Promise<ImageStore> {
    return new ImageStore((await this.#record()).pid, this.folder);
  }

  async #record(): Promise<Required<ClusterRecord>> {
    const record = await readLiveRecord(this.folder);
    if (!record) throw new Error('The cluster is not running. Start it with `tiphys up`.');
    return record;
  }

  async #waitForApiServer(): Promise<void> {
    const logs = join(this.folder, 'logs');
    const alive = await retry(180_000, async () => {
      const record = await readLiveRecord(this.folder);
      if (record) await checkApiServer(record.ports.api, join(this.folder, 'pki'));
      return record !== undefined;
    }).catch((cause: unknown) => {
      throw new Error(`The API server did not become ready. The cluster's logs are in ${logs}.`, { cause });
    });
    if (!alive)
      throw new Error(`The cluster could not start:\n${await readFile(join(logs, 'supervisor.log'), 'utf8')}`);
  }
}
