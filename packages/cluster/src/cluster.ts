import { join } from 'node:path';
import type { Image } from '@tiphys/images';
import { cacheFolder } from '@tiphys/scripts';

export const providers = ['kind', 'kind-offline', 'native'] as const;

export type ProviderName = (typeof providers)[number];

/** Services that the host reaches on its loopback. deploy/dev names the same node ports. */
export const exposedPorts = {
  server: { nodePort: 32746, preferredPort: 2746 },
  s3: { nodePort: 32747, preferredPort: 2747 },
} as const;

export type ExposedService = keyof typeof exposedPorts;

/** A development cluster. Callers hold the lock on `folder` while they start or stop it. */
export interface Cluster {
  readonly name: string;
  readonly provider: ProviderName;
  /** It has no route out, and a registry of its own that answers for the public ones. */
  readonly isSealed: boolean;
  /** Everything that the host keeps about this cluster. Its `logs` outlive a start that fails. */
  readonly folder: string;
  readonly kubeconfig: string;
  isRunning(): Promise<boolean>;
  /** Resolves when the API server is ready. Reuses a running cluster, and replaces one that was killed. */
  start(options?: { nodes?: number }): Promise<void>;
  /** Removes the cluster and everything in it, whatever state it is in, and never a cluster that another has made. */
  stop(): Promise<void>;
  /** `127.0.0.1:PORT` of a service. */
  address(service: ExposedService): Promise<string>;
  /** Makes the public images of the examples and of deploy/dev available to pods. */
  provideStockImages(): Promise<void>;
  /** Gives the nodes images that were put together in this process, unless they have them. */
  loadImages(images: Image[]): Promise<void>;
  /** Gives the nodes the images in a Docker or OCI archive. */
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
