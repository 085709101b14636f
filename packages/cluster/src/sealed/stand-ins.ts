import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Blob,
  type Image,
  busyboxLayer,
  debianLayer,
  layerOf,
  nodeEnvironment,
  nodeLayers,
  packedLayer,
  skeletonLayer,
} from '@tiphys/images';
import { tool } from '@tiphys/scripts';
import { asset } from '../assets.ts';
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
  const [skeleton, busybox, bash, python, node, weed, argosayScript, postgres] = await Promise.all([
    skeletonLayer(),
    busyboxLayer(),
    debianLayer('bash-root'),
    debianLayer('python-root'),
    nodeLayers(),
    tool('seaweedfs').then((folder) => packedLayer(folder, ['--transform=s,^,usr/,', 'bin/weed'])),
    asset('argosay.sh'),
    postgresLayers(),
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
    { name: 'postgres:18-alpine', layers: [...shell, ...postgres], cmd: ['postgres'] },
    {
      name: 'chrislusf/seaweedfs:4.18',
      layers: [...shell, await debianLayer('libc-root'), weed],
      entrypoint: ['weed'],
    },
  ];
}

/** PostgreSQL in /usr/local. It looks for its files in the folder that it was installed in, hence the link. */
async function postgresLayers(): Promise<Blob[]> {
  const folder = await tool('postgresql');
  const libraries = (await readdir(join(folder, 'lib'))).filter((name) => /\.so(\.|$)/.test(name)).sort();
  const programs = ['postgres', 'initdb', 'psql', 'pg_isready'].map((name) => `bin/${name}`);
  const paths = ['--exclude=share/man', '--exclude=share/doc', 'share', ...programs];
  return Promise.all([
    debianLayer('libc-root'),
    packedLayer(folder, ['--transform=s,^,usr/local/,S', ...paths, ...libraries.map((name) => `lib/${name}`)]),
    layerOf({ [`/${folder.split('/')[1]}`]: { folder: true }, [folder]: { linkTo: '/usr/local' } }),
  ]);
}
