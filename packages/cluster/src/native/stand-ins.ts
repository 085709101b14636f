import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { tool } from '@tiphys/scripts';
import type { Image } from '../images/image.ts';
import { layerOf, packedLayer } from '../images/layers.ts';
import {
  busyboxLayer,
  debianLayer,
  nodeEnvironment,
  nodeLayers,
  postgresLayers,
  skeletonLayer,
} from './base-layers.ts';
import { sandboxImage } from './layout.ts';

/** What holds a pod's namespaces open. */
export async function sandbox(): Promise<Image> {
  const layers = await Promise.all([skeletonLayer(), busyboxLayer()]);
  return { name: sandboxImage, layers, entrypoint: ['sh', '-c', 'trap exit TERM INT; sleep 2147483647 & wait'] };
}

/**
 * Stand-ins for public images, which a sealed cluster cannot pull. Each has the name and the main programs of the real
 * image, and is made of Debian's and conda-forge's packages.
 */
export async function standIns(): Promise<Image[]> {
  const [skeleton, busybox, bash, python, node, weed, argosayScript] = await Promise.all([
    skeletonLayer(),
    busyboxLayer(),
    debianLayer('bash-root'),
    debianLayer('python-root'),
    nodeLayers(),
    tool('seaweedfs').then((folder) => packedLayer(folder, ['--transform=s,^,usr/,', 'bin/weed'])),
    readFile(join(import.meta.dirname, 'argosay.sh')),
  ]);
  const shell = [skeleton, busybox];
  // Alpine has these empty folders, and examples write in them.
  const alpine = [
    ...shell,
    await layerOf({ '/mnt': { folder: true }, '/opt': { folder: true }, '/srv': { folder: true } }),
  ];
  const argosay = await layerOf({
    // As in Debian.
    '/run': { folder: true },
    '/var/run': { linkTo: '/run' },
    '/argosay': { content: argosayScript, mode: 0o755 },
    '/usr/local/bin/cowsay': { content: '#!/bin/sh\necho "$@"\n', mode: 0o755 },
  });
  return [
    { name: 'busybox', layers: shell, cmd: ['sh'] },
    ...['alpine', 'alpine:3.23'].map((name) => ({ name, layers: alpine, cmd: ['sh'] })),
    { name: 'python:alpine3.23', layers: [...alpine, python], cmd: ['python3'] },
    { name: 'argoproj/argosay:v1', layers: [...shell, bash, argosay], entrypoint: ['cowsay'] },
    { name: 'argoproj/argosay:v2', layers: [...shell, bash, argosay], entrypoint: ['/argosay'] },
    { name: 'node:24-slim', layers: [skeleton, ...node, busybox], cmd: ['node'], env: nodeEnvironment },
    { name: 'postgres:18-alpine', layers: [...shell, ...(await postgresLayers())], cmd: ['postgres'] },
    {
      name: 'chrislusf/seaweedfs:4.18',
      layers: [...shell, await debianLayer('libc-root'), weed],
      entrypoint: ['weed'],
    },
  ];
}
