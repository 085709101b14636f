/**
 * Puts OCI images together with no container engine, on any host and for either architecture. `definitions.ts` is the
 * one place that says what an image of Tiphys holds: the development cluster, a release and the Dockerfile all follow it.
 */
export { appImage, contentsOf, type ImageOptions } from './app-image.ts';
export { imageArchive, indexArchive } from './archive.ts';
export { busyboxLayer, debianLayer, nodeEnvironment, nodeLayers, skeletonLayer } from './base-layers.ts';
export { type App, apps } from './definitions.ts';
export {
  type Architecture,
  architectures,
  type Blob,
  contentTag,
  digestOf,
  fullName,
  type Image,
  manifestOf,
} from './image.ts';
export { buildLauncher } from './launcher.ts';
export { compressed, type LayerEntry, layerOf, packedLayer } from './layers.ts';
