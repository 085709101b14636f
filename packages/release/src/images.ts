import { createWriteStream } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type App, type Architecture, type Image, appImage, compressed, indexArchive } from '@tiphys/images';
import { capture, program } from '@tiphys/scripts';
import type { Release } from './options.ts';

function archiveOf({ folder, version }: Release, app: App): string {
  return join(folder, `tiphys-${app}-${version}.oci.tar`);
}

/** One archive, with the image for each architecture. */
export async function writeImage(release: Release, app: App): Promise<void> {
  const { repository, version } = release;
  async function imageFor(architecture: Architecture): Promise<Image> {
    const image = await appImage(app, { architecture, repository, tag: version });
    const labels = {
      'org.opencontainers.image.title': `tiphys-${app}`,
      'org.opencontainers.image.version': version,
      'org.opencontainers.image.licenses': 'Apache-2.0',
    };
    return { ...image, labels, layers: await Promise.all(image.layers.map(compressed)) };
  }
  const images = await Promise.all([imageFor('amd64'), imageFor('arm64')]);
  await pipeline(indexArchive(images), createWriteStream(archiveOf(release, app)));
}

/** Publishes the archive as it is, with the credentials of Docker's configuration. Returns the image's name and digest. */
export async function pushImage(release: Release, app: App): Promise<string> {
  const name = `${release.repository}/${app}:${release.version}`;
  await using layout = await mkdtempDisposable(join(tmpdir(), 'tiphys-image-'));
  await capture(await program('archivers', 'tar'), ['-xf', archiveOf(release, app), '-C', layout.path]);
  const pushed = await capture(await program('crane'), ['push', layout.path, name]).catch((cause: Error) => {
    const remedy = 'If the registry wants credentials, sign in with `docker login` or `crane auth login`.';
    throw new Error(`Could not push ${name}. ${remedy}\n${cause.message}`, { cause });
  });
  return `${name}@${pushed.trim().split('@')[1]}`;
}
