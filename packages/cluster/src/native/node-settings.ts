import { containerdSocket, nodeAddress, podRange, registryHosts, sandboxImage, stateMount } from './layout.ts';

const pki = `${stateMount}/pki`;
const config = `${stateMount}/config`;

/** The configuration files of the node's programs, by path under the cluster's `config` folder. */
export function nodeSettings(cniPlugins: string): Record<string, string> {
  return {
    'containerd.toml': containerd(cniPlugins),
    'cni/bridge.conflist': JSON.stringify(network),
    'kubelet.json': JSON.stringify(kubelet),
    'registry.json': JSON.stringify(registry),
    Corefile: coreDns,
  };
}

const containerd = (cniPlugins: string): string => `version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]

[debug]
level = "warn"

[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "${sandboxImage}"
restrict_oom_score_adj = true
disable_apparmor = true
disable_hugetlb_controller = true

[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = ${JSON.stringify(cniPlugins)}
conf_dir = "${config}/cni"

[plugins."io.containerd.grpc.v1.cri".registry.mirrors."*"]
endpoint = ["https://${nodeAddress}"]
`;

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

  // The machine is not the kubelet's own.
  cgroupDriver: 'cgroupfs',
  failSwapOn: false,
  oomScoreAdj: 0,
  maxOpenFiles: 16_384,
  featureGates: { KubeletInUserNamespace: true },
  evictionHard: { 'nodefs.available': '0%', 'imagefs.available': '0%' },
  imageGCHighThresholdPercent: 100,

  // Workflows start many small pods at once.
  maxPods: 500,
  kubeAPIQPS: 500,
  kubeAPIBurst: 1000,
  registryPullQPS: 0,
  serializeImagePulls: false,
};

const registry = {
  version: '0.1',
  log: { level: 'error', accesslog: { disabled: true } },
  storage: { filesystem: { rootdirectory: `${stateMount}/registry` } },
  http: { addr: `${nodeAddress}:443`, tls: { certificate: `${pki}/registry.crt`, key: `${pki}/registry.key` } },
};

const coreDns = `cluster.local in-addr.arpa {
  bind ${nodeAddress}
  kubernetes cluster.local in-addr.arpa {
    kubeconfig ${config}/admin.kubeconfig tiphys
    pods insecure
    ttl 1
  }
}
${registryHosts.join(' ')} {
  bind ${nodeAddress}
  template IN A {
    answer "{{ .Name }} 60 IN A ${nodeAddress}"
  }
  template ANY ANY {
    rcode NOERROR
  }
}
# There is nobody to forward to, so any other name does not exist.
. {
  bind ${nodeAddress}
  template ANY ANY {
    rcode NXDOMAIN
  }
}
`;
