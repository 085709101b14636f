import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { capture, step, tool } from '@tiphys/scripts';
import { imageArchive } from '../images/archive.ts';
import { type Image, digestOf, fullName, manifestOf } from '../images/image.ts';
import { retry } from '../wait.ts';
import { containerdSocket, nodeAddress, stateMount } from './layout.ts';

/**
 * Puts images both into containerd and into the cluster's registry: a pod whose pull policy is Always, and a look-up of
 * an entrypoint, ask the registry even when the node has the image.
 */
export class ImageStore {
  readonly #pid: number;
  readonly #receipts: string;

  constructor(pid: number, clusterFolder: string) {
    this.#pid = pid;
    this.#receipts = join(clusterFolder, 'images');
  }

  /** Adds those of the images that the cluster does not have yet. */
  async add(images: Image[]): Promise<void> {
    const missing = images.filter((image) => !existsSync(this.#receipt(image)));
    if (missing.length === 0) return;
    await step(`Loading ${missing.map((image) => image.name).join(', ')}`, async () => {
      const present = await retry(60_000, () => this.#ctr(['content', 'list', '--quiet']));
      await this.import(imageArchive(missing, new Set(present.split('\n'))));
      await mkdir(this.#receipts, { recursive: true });
      for (const image of missing) await writeFile(this.#receipt(image), '');
    });
  }

  async import(archive: Readable): Promise<void> {
    const report = await this.#ctr(['images', 'import', '-'], archive);
    const names = [...report.matchAll(/^(?:unpacking )?(\S+?\/\S+)\s/gm)].flatMap(([, name]) => name ?? []);
    if (names.length === 0)
      throw new Error('The archive holds no named image. Save it by name: `docker save NAME:TAG`.');
    for (const name of names) {
      const inRegistry = `${nodeAddress}${name.slice(name.indexOf('/'))}`;
      await this.#ctr(['images', 'push', '--tlscacert', `${stateMount}/pki/ca.crt`, inRegistry, name]);
    }
  }

  #receipt(image: Image): string {
    return join(this.#receipts, digestOf(fullName(image.name) + manifestOf(image).manifest.digest));
  }

  async #ctr(args: string[], input?: Readable): Promise<string> {
    const ctr = join(await tool('container-runtime'), 'root/usr/bin/ctr');
    const enter = ['--target', String(this.#pid), '--mount', '--net', 'env', '-i'];
    return capture('nsenter', [...enter, ctr, '--address', containerdSocket, '--namespace', 'k8s.io', ...args], {
      input,
    });
  }
}
