import { join } from 'node:path';
import { cacheFolder } from '@tiphys/scripts';
import type { App } from './apps.ts';
import type { Image } from './images/image.ts';

export type ProviderName = 'kind' | 'native';

/** Services that the host reaches on its loopback. deploy/dev and the kind config name the same ports. */
export const exposedPorts = {
  server: { nodePort: 32746, hostPort: 2746 },
  s3: { nodePort: 32747, hostPort: 2747 },
} as const;

export type ExposedService = keyof typeof exposedPorts;

/** A one-node development cluster. Callers hold the lock on `folder` while they start or stop it. */
export interface Cluster {
  readonly provider: ProviderName;
  /** Everything that the host keeps about this cluster. */
  readonly folder: string;
  readonly kubeconfig: string;
  isRunning(): Promise<boolean>;
  /** Resolves when the API server is ready. Reuses a running cluster, and replaces one that was killed. */
  start(): Promise<void>;
  /** Removes the cluster and everything in it, whatever state it is in. */
  stop(): Promise<void>;
  /** `127.0.0.1:PORT` of a service. */
  address(service: ExposedService): Promise<string>;
  /** Makes the public images of the examples and of deploy/dev available to pods. */
  provideStockImages(): Promise<void>;
  /** Builds an app's image and gives it to the node. Returns its name, whose tag follows its content. */
  provideAppImage(app: App): Promise<string>;
  /** Gives the node an image that was put together in this process. */
  loadImage(image: Image): Promise<void>;
  /** Gives the node the images in a Docker or OCI archive. */
  loadArchive(file: string): Promise<void>;
  /** Sends SIGKILL to a container, named by the `containerID` in its pod's status. Kubernetes is not told. */
  killContainer(containerId: string): Promise<void>;
  /** Kills the API server, and resolves when the next one is ready. */
  restartApiServer(): Promise<void>;
  /** Discards all history in etcd, so that no earlier resource version can be read. */
  compactEtcd(): Promise<void>;
}

export function clusterFolder(name: string): string {
  return join(cacheFolder, 'clusters', name);
}
