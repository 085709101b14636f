import { containerdSocket, stateMount } from '../sealed/layout.ts';
import { containerdSettings, corefile, everyRegistryIs, guestKubelet } from '../sealed/settings.ts';
import { busyKubelet } from '../tuning.ts';
import { nodeAddress, podRange } from './layout.ts';

const pki = `${stateMount}/pki`;
const config = `${stateMount}/config`;

/** The configuration files of the node's programs, by path under the cluster's `config` folder. */
export function nodeSettings(cniPlugins: string): Record<string, string> {
  return {
    'containerd.toml': containerdSettings({ cniPlugins, cni: `${config}/cni`, registries: `${config}/registries` }),
    'registries/_default/hosts.toml': everyRegistryIs(nodeAddress),
    'cni/bridge.conflist': JSON.stringify(network),
    'kubelet.json': JSON.stringify(kubelet),
    Corefile: corefile(nodeAddress, {
      everywhere: `bind ${nodeAddress}`,
      forKubernetes: `kubeconfig ${config}/admin.kubeconfig tiphys`,
    }),
  };
}

const network = {
  cniVersion: '0.4.0',
  name: 'pods',
  plugins: [
    {
      type: 'bridge',
      bridge: 'cni0',
      hairpinMode: true,
      ipam: {
        type: 'host-local',
        dataDir: '/run/cni',
        ranges: [[{ subnet: podRange, gateway: nodeAddress }]],
        routes: [{ dst: '0.0.0.0/0', gw: nodeAddress }],
      },
    },
  ],
};

const kubelet = {
  apiVersion: 'kubelet.config.k8s.io/v1beta1',
  kind: 'KubeletConfiguration',
  authentication: {
    anonymous: { enabled: false },
    webhook: { enabled: true },
    x509: { clientCAFile: `${pki}/ca.crt` },
  },
  authorization: { mode: 'Webhook' },
  tlsCertFile: `${pki}/kubelet.crt`,
  tlsPrivateKeyFile: `${pki}/kubelet.key`,
  containerRuntimeEndpoint: `unix://${containerdSocket}`,
  clusterDNS: [nodeAddress],
  clusterDomain: 'cluster.local',
  volumePluginDir: '/run/volume-plugins',
  maxPods: 500,
  ...guestKubelet,
  ...busyKubelet,
};
