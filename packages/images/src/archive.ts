import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import tar from 'tar-stream';
import { type Blob, type Image, descriptor, fullName, jsonBlob, manifestOf, manifestType } from './image.ts';

const indexType = 'application/vnd.oci.image.index.v1+json';

/**
 * An archive of the images, which both containerd and Docker load. Blobs whose digests are in `omitted` are left out,
 * for a reader that has them.
 */
export function imageArchive(images: Image[], omitted: ReadonlySet<string> = new Set()): Readable {
  const described = images.map((image) => ({ image, ...manifestOf(image) }));
  const manifests = described.map(({ image, manifest }) => named(descriptor(manifestType, manifest), image));
  const forDocker = described.map(({ image, config }) => ({
    Config: pathOf(config),
    RepoTags: [fullName(image.name)],
    Layers: image.layers.map(pathOf),
  }));
  const blobs = images.flatMap(blobsOf).filter(({ digest }) => !omitted.has(digest));
  return layout({ 'index.json': { schemaVersion: 2, manifests }, 'manifest.json': forDocker }, blobs);
}

/** An OCI archive of one image, given once for each of its architectures. */
export function indexArchive(images: [Image, ...Image[]]): Readable {
  const manifests = images.map((image) => ({
    ...descriptor(manifestType, manifestOf(image).manifest),
    platform: { os: 'linux', architecture: image.architecture },
  }));
  const index = jsonBlob({ schemaVersion: 2, mediaType: indexType, manifests });
  const top = { schemaVersion: 2, manifests: [named(descriptor(indexType, index), images[0])] };
  return layout({ 'index.json': top }, [index, ...images.flatMap(blobsOf)]);
}

function named(entry: object, { name }: Image): object {
  const tag = fullName(name).split(':').at(-1);
  return {
    ...entry,
    annotations: { 'io.containerd.image.name': fullName(name), 'org.opencontainers.image.ref.name': tag },
  };
}

function blobsOf(image: Image): Blob[] {
  return [...Object.values(manifestOf(image)), ...image.layers];
}

function pathOf({ digest }: Blob): string {
  return `blobs/${digest.replace(':', '/')}`;
}

function layout(documents: Record<string, object>, blobs: Blob[]): Readable {
  const pack = tar.pack();
  const mtime = new Date(0);
  async function fill(): Promise<void> {
    for (const [name, value] of Object.entries({ 'oci-layout': { imageLayoutVersion: '1.0.0' }, ...documents })) {
      pack.entry({ name, mtime }, JSON.stringify(value));
    }
    for (const [name, blob] of new Map(blobs.map((each) => [pathOf(each), each]))) {
      const content =
        'file' in blob ? createReadStream(blob.file, { highWaterMark: 2 ** 20 }) : Readable.from([blob.bytes]);
      await pipeline(content, pack.entry({ name, mtime, size: blob.size }));
    }
    pack.finalize();
  }
  fill().catch((error: Error) => pack.destroy(error));
  return Readable.from(pack);
}
