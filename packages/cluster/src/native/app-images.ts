import { type App, appFiles } from '../apps.ts';
import { type Image, contentTag, manifestOf } from '../images/image.ts';
import { layerOf } from '../images/layers.ts';
import { appUser, debianLayer, nodeEnvironment, nodeLayers, skeletonLayer } from './base-layers.ts';

const variables: Partial<Record<App, Record<string, string>>> = {
  controller: {
    ARGO_EXECUTOR_IMAGE: 'tiphys/executor:latest',
    ARGO_AGENT_IMAGE: 'tiphys/agent:latest',
    NODE_OPTIONS: '--max-semi-space-size=8',
  },
  executor: { NODE_OPTIONS: '--max-semi-space-size=1' },
};

/** What the app's stage in the Dockerfile gives, put together without a container engine. */
export async function appImage(name: App): Promise<Image> {
  const files = await appFiles(name);
  const own = await layerOf(Object.fromEntries(files.map(([path, content, mode]) => [path, { content, mode }])));
  const git = name === 'executor' ? [await debianLayer('git-root')] : [];
  const image = {
    layers: [await skeletonLayer(), ...(await nodeLayers()), ...git, own],
    entrypoint: ['node', '/app/main.mjs'],
    env: { ...nodeEnvironment, NODE_ENV: 'production', ...variables[name] },
    user: `${appUser}:${appUser}`,
  };
  return { ...image, name: `tiphys/${name}:${contentTag(manifestOf(image).manifest.digest)}` };
}
