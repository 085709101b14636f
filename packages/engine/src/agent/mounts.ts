import { nameHash, type Container, type Volume, type VolumeMount } from '@tiphys/core';

export interface Mounted {
  volume: Volume;
  mount: VolumeMount;
}

/** A container, and volumes for it that Tiphys provides. */
export interface Member {
  container: Container;
  mounted: Mounted[];
}

const kubernetesTokenFolder = '/var/run/secrets/kubernetes.io/serviceaccount';

/** Names that users choose may be too long for a volume, or hold dots. */
export function volumeName(purpose: string, subject: string): string {
  return `${purpose}-${nameHash(subject)}`;
}

export function emptyFolder(name: string, mountPath: string): Mounted {
  return { volume: { name, emptyDir: {} }, mount: { name, mountPath } };
}

export function secretFolder(name: string, secret: NonNullable<Volume['secret']>, mountPath: string): Mounted {
  return { volume: { name, secret }, mount: { name, mountPath, readOnly: true } };
}

export function tokenFromSecret(secretName: string): Mounted {
  return secretFolder(volumeName('account-token', secretName), { secretName, optional: true }, kubernetesTokenFolder);
}

/**
 * The token of the pod's own account, as the kubelet would mount it. Its `namespace` file would need the downward API, so
 * for containers that expect one it comes from a Secret.
 */
export function projectedToken(namespaceSecret?: string): Mounted {
  const name = namespaceSecret ? 'sidecar-account-token' : 'agent-account-token';
  const sources = [
    { serviceAccountToken: { path: 'token', expirationSeconds: 3600 } },
    { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
    ...(namespaceSecret
      ? [{ secret: { name: namespaceSecret, items: [{ key: 'namespace', path: 'namespace' }] } }]
      : []),
  ];
  return {
    volume: { name, projected: { sources } },
    mount: { name, mountPath: kubernetesTokenFolder, readOnly: true },
  };
}
