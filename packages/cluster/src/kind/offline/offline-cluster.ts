import { createReadStream } from 'node:fs';
import { type Image, imageArchive } from '@tiphys/images';
import { type ProviderName, clusterFolder } from '../../cluster.ts';
import { loadChanged, oneLoadAtATime } from '../../receipts.ts';
import { pushImported, storeInRegistry } from '../../sealed/registry.ts';
import { SealedHost } from '../../sealed/sealed-host.ts';
import { sandbox, standIns } from '../../sealed/stand-ins.ts';
import { KindCluster } from '../kind-cluster.ts';
import { controlPlaneImages } from './control-plane-images.ts';
import { engineAddress, engineIn, nodeRange, startEngine } from './engine.ts';
import { offlineNodeImage } from './node-image.ts';
import { authorityOnNode, offlineSettings } from './settings.ts';

/**
 * kind for a machine that can pull no image. A Docker engine runs on a sealed host, and the node image and the control
 * plane's images are put together from Debian's and conda-forge's packages.
 */
export class OfflineKindCluster extends KindCluster {
  override readonly provider: ProviderName = 'kind-offline';
  override readonly isSealed = true;
  readonly #host = new SealedHost(this.folder, this.provider);

  constructor(name: string) {
    super(name, () => engineIn(clusterFolder(name)));
  }

  override async isRunning(): Promise<boolean> {
    return (await this.#host.isRunning()) && super.isRunning();
  }

  protected override async create(nodes: number): Promise<void> {
    this.#host.refuseUnlessPossible();
    await this.stop();
    const [node, images] = await Promise.all([offlineNodeImage(), controlPlaneImages(), startEngine(this.folder)]);
    await storeInRegistry(this.folder, [await sandbox(), ...images]);
    await this.kind.docker(['load'], imageArchive([node]));
    // kind would make it with IPv6, and in any free range.
    await this.kind.docker(['network', 'create', `--subnet=${nodeRange}`, 'kind']);
    await this.kind.create({ nodes, ports: (await this.#host.record()).ports, ...offlineSettings });
  }

  override stop(): Promise<void> {
    return this.#host.remove();
  }

  /** A node pulls each when it first needs it, as on any kind cluster. */
  override async provideStockImages(): Promise<void> {
    await loadChanged(this.folder, await standIns(), (changed) => storeInRegistry(this.folder, changed));
  }

  override loadImages(images: Image[]): Promise<void> {
    return loadChanged(this.folder, images, async (changed) => {
      await storeInRegistry(this.folder, changed);
      await this.import(() => imageArchive(changed));
    });
  }

  override loadArchive(file: string): Promise<void> {
    return oneLoadAtATime(this.folder, async () => {
      const report = await this.import(() => createReadStream(file));
      const registry = { clusterFolder: this.folder, address: engineAddress, authority: authorityOnNode };
      await pushImported(report, registry, (args) => this.kind.ctr(this.kind.controlPlane, args));
    });
  }
}
