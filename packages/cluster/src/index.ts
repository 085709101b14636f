export { webFiles } from './apps.ts';
export { chooseCluster, runningCluster } from './choose.ts';
export type { Cluster, ExposedService, ProviderName } from './cluster.ts';
export { clientEnvironment, clientPrograms, serverEnvironment, shellExports } from './environment.ts';
export type { Image } from './images/image.ts';
export { type LayerEntry, layerOf } from './images/layers.ts';
export { kubectl } from './kubectl.ts';
export { down, up } from './lifecycle.ts';
export { busyboxLayer, nodeEnvironment, nodeLayers, skeletonLayer } from './native/base-layers.ts';
