/** Development clusters: kind, kind with no image to pull, and Kubernetes with no container engine. All get deploy/dev. */
export { chooseCluster, findRunningCluster, runningCluster } from './choose.ts';
export { type Cluster, type ExposedService, type ProviderName, providers } from './cluster.ts';
export { clientEnvironment, clientPrograms, serverEnvironment, shellExports } from './environment.ts';
export { KindCluster } from './kind/kind-cluster.ts';
export { kubectl } from './kubectl.ts';
export { down, up } from './lifecycle.ts';
export { standIns } from './sealed/stand-ins.ts';
