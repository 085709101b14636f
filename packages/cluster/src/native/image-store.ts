import { existsSync, readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { step, withLock } from '@tiphys/scripts';
import { imageArchive } from '../images/archive.ts';
import { type Image, architecture, fullName, manifestOf } from '../images/image.ts';
import { retry } from '../wait.ts';
import { ctr } from './inside.ts';
import { nodeAddress, stateMount } from './layout.ts';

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

  /** Adds those of the images that are new or have changed since they were added. */
  async add(images: Image[]): Promise<void> {
    const changed = images.filter((image) => !this.#hasReceipt(image));
    if (changed.length === 0) return;
    const title = changed.length > 4 ? `${changed.length} images` : changed.map((image) => image.name).join(', ');
    await step(`Loading ${title}`, async () => {
      const present = await retry(60_000, () => this.#ctr(['content', 'list', '--quiet']));
      await this.import(() => imageArchive(changed, new Set(present.split('\n'))));
      await mkdir(this.#receipts, { recursive: true });
      for (const image of changed) await writeFile(this.#receipt(image), manifestOf(image).manifest.digest);
    });
  }

  /** Leaves no receipt, so a real image that the user loads over its stand-in stays. */
  import(openArchive: () => Readable): Promise<void> {
    // The registry rewrites a repository's files in place, so a push fails when it reads what another is writing.
    // Imports that share a layer hold each other up for seconds.
    return withLock(this.#receipts, async () => {
      const report = await this.#ctr(['images', 'import', '-'], openArchive());
      const names = [...report.matchAll(/^(?:unpacking )?(\S+?\/\S+)\s/gm)].flatMap(([, name]) => name ?? []);
      if (names.length === 0) {
        throw new Error('The archive holds no named image. Save it by name: `docker save NAME:TAG`.');
      }
      for (const name of names) await this.#push(name);
    });
  }

  async #push(name: string): Promise<void> {
    const options = ['--platform', `linux/${architecture}`, '--tlscacert', `${stateMount}/pki/ca.crt`];
    await this.#ctr(['images', 'push', ...options, name.replace(/^[^/]+/, nodeAddress), name]);
  }

  #receipt(image: Image): string {
    return join(this.#receipts, encodeURIComponent(fullName(image.name)));
  }

  #hasReceipt(image: Image): boolean {
    const file = this.#receipt(image);
    return existsSync(file) && readFileSync(file, 'utf8') === manifestOf(image).manifest.digest;
  }

  #ctr(args: string[], input?: Readable): Promise<string> {
    return ctr(this.#pid, args, input);
  }
}
