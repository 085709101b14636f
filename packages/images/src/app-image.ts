import { readFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { bundleOf, hostArchitecture, repositoryRoot, tool } from '@tiphys/scripts';
import { debianLayer, nodeLayers, skeletonLayer } from './base-layers.ts';
import { type App, type Definition, definitions, everyImage } from './definitions.ts';
import { type Architecture, type Blob, type Image, architectures } from './image.ts';
import { buildLauncher } from './launcher.ts';
import { type LayerEntry, layerOf } from './layers.ts';

export interface ImageOptions {
  architecture?: Architecture;
  repository?: string;
  tag?: string;
}

const notices = '/usr/share/doc/tiphys';

/** The image of an app as it was last built. */
export async function appImage(app: App, options: ImageOptions = {}): Promise<Image> {
  const { architecture = hostArchitecture, repository = 'tiphys', tag = 'latest' } = options;
  const definition = definitions(repository, tag)[app];
  const layers = await Promise.all([
    skeletonLayer(),
    nodeLayers(architecture),
    ...(definition.packages ?? []).map((name) => debianLayer(name, architecture)),
    ownLayer(definition),
  ]);
  const env = { ...everyImage.env, ...definition.env };
  return { ...everyImage, name: `${repository}/${app}:${tag}`, architecture, layers: layers.flat(), env };
}

async function ownLayer({ bundles, scripts = {}, hasLaunchers }: Definition): Promise<Blob> {
  const entries: Record<string, LayerEntry> = {};
  const copy = async (path: string, file: string): Promise<void> =>
    void (entries[path] = { content: await readFile(file) });
  await copy(`${notices}/LICENSE`, join(repositoryRoot, 'LICENSE'));
  for (const [place, app] of Object.entries(bundles)) {
    const { folder, files } = await bundleOf(app);
    for (const file of files) await copy(`${place}/${file}`, join(folder, file));
    await copy(`${notices}/${app}-NOTICES.txt`, join(folder, 'NOTICES.txt'));
  }
  for (const [path, content] of Object.entries(scripts)) entries[path] = { content, mode: 0o755 };
  if (hasLaunchers) {
    const launchers = await Promise.all(architectures.map(buildLauncher));
    for (const [index, file] of launchers.entries()) await copy(`/launcher/launcher-${architectures[index]}`, file);
    const musl = join(await tool('musl-root'), 'root/usr/share/doc/musl-dev/copyright');
    await copy(`${notices}/launcher-NOTICES.txt`, musl);
  }
  return layerOf(entries);
}

/** What others have made of an image: the records of its Debian packages, and the apps whose libraries it bundles. */
export async function contentsOf(
  app: App,
  architecture: Architecture,
): Promise<{ debian: string[]; bundles: string[] }> {
  const { packages = [], bundles, hasLaunchers } = definitions('', '')[app];
  const debian = [];
  for (const name of ['node-root', ...packages, ...(hasLaunchers ? (['musl-root'] as const) : [])] as const) {
    const records = join(await tool(name, architecture), 'root/var/lib/dpkg/status.d');
    for (const file of await readdir(records)) debian.push(await readFile(join(records, file), 'utf8'));
  }
  return { debian, bundles: Object.values(bundles) };
}
