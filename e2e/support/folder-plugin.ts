import { join } from 'node:path';
import { layerOf, nodeEnvironment, nodeLayers, skeletonLayer } from '@tiphys/images';
import { nodeBundle, repositoryRoot } from '@tiphys/scripts';
import { build } from 'esbuild';
import { cluster } from './cluster.ts';

/** Gives the node the image of the artifact driver `folder`, which the development configuration names. */
export async function loadFolderPlugin(): Promise<void> {
  const { outputFiles } = await build({
    ...nodeBundle,
    entryPoints: [join(repositoryRoot, 'packages/artifacts/src/testing/plugin-main.ts')],
    write: false,
  });
  const program = await layerOf({ '/plugin.mjs': { content: outputFiles[0]!.contents } });
  const layers = [await skeletonLayer(), ...(await nodeLayers()), program];
  await cluster.loadImages([
    {
      name: 'tiphys/folder-plugin:e2e',
      layers,
      entrypoint: ['node', '/plugin.mjs'],
      env: nodeEnvironment,
    },
  ]);
}
