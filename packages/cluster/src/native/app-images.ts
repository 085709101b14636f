import { type App, appFiles } from '../apps.ts';
import { type Image, contentTag, manifestOf } from '../images/image.ts';
import { layerOf } from '../images/layers.ts';
import { appUser, debianLayer, nodeEnvironment, nodeLayers, skeletonLayer } from './base-layers.ts';

/** What the app's stage in the Dockerfile gives, put together without a container engine. */
export async function appImage(name: App): Promise<Image> {
  const files = await appFiles(name);
  const own = await layerOf(Object.fromEntries(files.map(([path, content]) => [path, { content }])));
  const git = name === 'executor' ? [await debianLayer('git-root')] : [];
  const tuning = name === 'executor' ? { NODE_OPTIONS: '--max-semi-space-size=1' } : undefined;
  const image = {
    layers: [await skeletonLayer(), ...(await nodeLayers()), ...git, own],
    entrypoint: ['node', '/app/main.mjs'],
    env: { ...nodeEnvironment, NODE_ENV: 'production', ...tuning },
    user: `${appUser}:${appUser}`,
  };
  return { ...image, name: `tiphys/${name}:${contentTag(manifestOf(image).manifest.digest)}` };
}
