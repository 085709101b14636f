import { stateMount } from '../../sealed/layout.ts';
import { guestKubelet } from '../../sealed/settings.ts';
import { volumeFolder } from '../../sealed/volumes.ts';
import type { KindSettings } from '../config.ts';

export const authorityOnNode = '/etc/ssl/certs/ca-certificates.crt';

/** What kind is told beside the usual. A mount's source is a path on the sealed host. */
export const offlineSettings: Omit<KindSettings, 'nodes' | 'ports'> = {
  hasOwnNetwork: true,
  mounts: [
    { hostPath: `${stateMount}/pki/ca.crt`, containerPath: authorityOnNode, readOnly: true },
    // With no provisioner in the image, kind falls back on the controller manager's. All nodes share its volumes.
    { hostPath: volumeFolder, containerPath: volumeFolder },
  ],
  // kubeadm keeps an authority that it finds, so pods trust the registry.
  controlPlaneMounts: ['ca.crt', 'ca.key'].map((name) => ({
    hostPath: `${stateMount}/pki/${name}`,
    containerPath: `/etc/kubernetes/pki/${name}`,
    readOnly: true,
  })),
  patches: [
    { kind: 'KubeletConfiguration', ...guestKubelet },
    {
      kind: 'KubeProxyConfiguration',
      oomScoreAdj: 0,
      conntrack: { tcpEstablishedTimeout: '0s', tcpCloseWaitTimeout: '0s' },
    },
    {
      kind: 'ClusterConfiguration',
      controllerManager: {
        extraArgs: { 'pvclaimbinder-sync-period': '2s' },
        extraVolumes: [{ name: 'volumes', hostPath: volumeFolder, mountPath: volumeFolder }],
      },
    },
  ],
};
