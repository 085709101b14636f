/** The settings that the native node and the nodes of an offline kind cluster share. */
import { registryHosts, sandboxImage } from './layout.ts';

export function containerdSettings(folders: { cniPlugins: string; cni: string; registries: string }): string {
  return `version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]

[debug]
level = "warn"

[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "${sandboxImage}"
restrict_oom_score_adj = true
disable_apparmor = true
disable_hugetlb_controller = true

[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = ${JSON.stringify(folders.cniPlugins)}
conf_dir = "${folders.cni}"

[plugins."io.containerd.grpc.v1.cri".registry]
config_path = "${folders.registries}"
`;
}

/** For `_default/hosts.toml` in the folder of registries. */
export function everyRegistryIs(address: string): string {
  return `server = "https://${address}"\n\n[host."https://${address}"]\ncapabilities = ["pull", "resolve"]\n`;
}

/** The machine is not the kubelet's own. */
export const guestKubelet = {
  cgroupDriver: 'cgroupfs',
  failSwapOn: false,
  oomScoreAdj: 0,
  maxOpenFiles: 16_384,
  featureGates: { KubeletInUserNamespace: true },
  evictionHard: { 'nodefs.available': '0%', 'imagefs.available': '0%' },
  imageGCHighThresholdPercent: 100,
};

/** `everywhere` is a line for every zone, and `forCluster` and `forKubernetes` lines for the cluster's. */
export function corefile(registry: string, { everywhere = '', forCluster = '', forKubernetes = '' }): string {
  return `cluster.local in-addr.arpa {
  ${everywhere}
  ${forCluster}
  kubernetes cluster.local in-addr.arpa {
    ${forKubernetes}
    pods insecure
    ttl 1
  }
}
${registryHosts.join(' ')} {
  ${everywhere}
  template IN A {
    answer "{{ .Name }} 60 IN A ${registry}"
  }
  template ANY ANY {
    rcode NOERROR
  }
}
# There is nobody to forward to, so any other name does not exist.
. {
  ${everywhere}
  template ANY ANY {
    rcode NXDOMAIN
  }
}
`;
}
