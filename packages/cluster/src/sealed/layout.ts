/** Paths and names as the processes on a sealed host see them. */

/** The cluster's folder on the host, mounted at a path that is short enough for sockets and needs no quoting. */
export const stateMount = '/run/tiphys';
export const containerdSocket = '/run/containerd/containerd.sock';
export const sandboxImage = 'registry.k8s.io/pause:3.10';

/** Names that the cluster's own registry answers to, so that a pod finds an image where its name says it is. */
export const registryHosts = [
  'docker.io',
  'index.docker.io',
  'registry-1.docker.io',
  'gcr.io',
  'ghcr.io',
  'quay.io',
  'registry.k8s.io',
];
