import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import tar from 'tar-stream';
import { type Image, descriptor, fullName, manifestOf, manifestType } from './image.ts';

/** An OCI archive of the images. Blobs whose digests are in `omitted` are left out, for a reader that has them. */
export function imageArchive(images: Image[], omitted: ReadonlySet<string> = new Set()): Readable {
  const pack = tar.pack();
  const described = images.map((image) => ({ image, ...manifestOf(image) }));
  const blobs = described.flatMap(({ image, manifest, config }) => [manifest, config, ...image.layers]);
  const manifests = described.map(({ image, manifest }) => ({
    ...descriptor(manifestType, manifest),
    annotations: { 'io.containerd.image.name': fullName(image.name) },
  }));

  async function fill(): Promise<void> {
    pack.entry({ name: 'oci-layout' }, JSON.stringify({ imageLayoutVersion: '1.0.0' }));
    pack.entry({ name: 'index.json' }, JSON.stringify({ schemaVersion: 2, manifests }));
    for (const [digest, blob] of new Map(blobs.map((each) => [each.digest, each]))) {
      if (omitted.has(digest)) continue;
      const content =
        'file' in blob ? createReadStream(blob.file, { highWaterMark: 2 ** 20 }) : Readable.from([blob.bytes]);
      await pipeline(content, pack.entry({ name: `blobs/${digest.replace(':', '/')}`, size: blob.size }));
    }
    pack.finalize();
  }
  fill().catch((error: Error) => pack.destroy(error));
  return Readable.from(pack);
}
