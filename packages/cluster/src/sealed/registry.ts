/**
 * The registry of a sealed host. Every image goes there too: a pod whose pull policy is Always, and a look-up of an
 * entrypoint, ask the registry even when the node has the image.
 */
import { existsSync } from 'node:fs';
import { link, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Blob, type Image, fullName, manifestOf } from '@tiphys/images';
import { hostArchitecture } from '@tiphys/scripts';
import { stateMount } from './layout.ts';
import type { Program } from './supervisor.ts';

export const registryProgram: Program = {
  command: 'docker-registry',
  args: ['serve', `${stateMount}/config/registry.json`],
};

export function registrySettings(address: string): string {
  const tls = { certificate: `${stateMount}/pki/registry.crt`, key: `${stateMount}/pki/registry.key` };
  return JSON.stringify({
    version: '0.1',
    log: { level: 'error', accesslog: { disabled: true } },
    storage: { filesystem: { rootdirectory: `${stateMount}/registry` } },
    http: { addr: `${address}:443`, tls },
  });
}

/** Writes images straight into the registry's storage. A layer costs a hard link, where a push would copy it. */
export async function storeInRegistry(clusterFolder: string, images: Image[]): Promise<void> {
  for (const image of images) {
    const { storage, repository, tag } = placesOf(clusterFolder, image.name);
    const refer = (folder: string, { digest }: Blob): Promise<void> => writeWhole(join(folder, 'link'), digest);
    const { manifest, config } = manifestOf(image);
    for (const blob of [...image.layers, config, manifest]) {
      const hash = blob.digest.replace('sha256:', '');
      await storeBlob(join(storage, 'blobs/sha256', hash.slice(0, 2), hash, 'data'), blob);
      await refer(join(repository, blob === manifest ? '_manifests/revisions' : '_layers', 'sha256', hash), blob);
    }
    await refer(join(tag, 'current'), manifest);
  }
}

function placesOf(clusterFolder: string, image: string): { storage: string; repository: string; tag: string } {
  const storage = join(clusterFolder, 'registry/docker/registry/v2');
  const [, name = '', tag = ''] = /^[^/]+\/(.+):([^:]+)$/.exec(fullName(image)) ?? [];
  const repository = join(storage, 'repositories', name);
  return { storage, repository, tag: join(repository, '_manifests/tags', tag) };
}

async function storeBlob(file: string, blob: Blob): Promise<void> {
  if (existsSync(file)) return;
  if ('bytes' in blob) return writeWhole(file, blob.bytes);
  await mkdir(dirname(file), { recursive: true });
  await link(blob.file, file);
}

async function writeWhole(file: string, content: string | Uint8Array): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(`${file}.new`, content);
  await rename(`${file}.new`, file);
}

/** Pushes the images that `ctr images import` has just reported. */
export async function pushImported(
  report: string,
  { clusterFolder, address, authority }: { clusterFolder: string; address: string; authority: string },
  ctr: (args: string[]) => Promise<string>,
): Promise<void> {
  const names = [...report.matchAll(/^(?:unpacking )?(\S+?\/\S+)\s/gm)].flatMap(([, name]) => name ?? []);
  if (names.length === 0) throw new Error('The archive holds no named image. Save it by name: `docker save NAME:TAG`.');
  const options = ['--platform', `linux/${hostArchitecture}`, '--tlscacert', authority];
  for (const name of names) {
    // ctr first asks for the tag in the new image's format, and the registry answers 400 if it has it in another.
    await rm(placesOf(clusterFolder, name).tag, { recursive: true, force: true });
    await ctr(['images', 'push', ...options, name.replace(/^[^/]+/, address), name]);
  }
}
