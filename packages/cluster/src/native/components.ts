import { stateMount } from '../sealed/layout.ts';
import type { Program } from '../sealed/supervisor.ts';
import { busyControlLoop, patientWithNodes } from '../tuning.ts';
import { apiPort, nodeAddress, nodeName, podRange, serviceRange } from './layout.ts';

const pki = `${stateMount}/pki`;
const config = `${stateMount}/config`;

type Flags = Record<string, string | number | boolean>;

function component(command: string, flags: Flags, needsApi: boolean): Program {
  return { command, args: Object.entries(flags).map(([name, value]) => `--${name}=${value}`), needsApi };
}

const controlLoop: Flags = {
  kubeconfig: `${config}/admin.kubeconfig`,
  'secure-port': 0,
  ...busyControlLoop,
};

const etcd: Flags = {
  // In memory: a cluster that was stopped or killed starts afresh.
  'data-dir': '/run/etcd',
  'listen-client-urls': 'http://127.0.0.1:2379',
  'advertise-client-urls': 'http://127.0.0.1:2379',
  'quota-backend-bytes': 4 * 2 ** 30,
  'snapshot-count': 5000,
  logger: 'zap',
  'log-level': 'error',
};

const apiServer: Flags = {
  'etcd-servers': 'http://127.0.0.1:2379',
  'etcd-compaction-interval': '1m',
  // This etcd cannot report its progress on request. These features wait for that, and time out while nothing changes:
  // with the first, so would every watch that names no resource version.
  'feature-gates': 'WatchList=false,SizeBasedListCostEstimate=false',
  'advertise-address': nodeAddress,
  'secure-port': apiPort,
  'service-cluster-ip-range': serviceRange,
  'authorization-mode': 'Node,RBAC',
  'enable-admission-plugins': 'NodeRestriction',
  'allow-privileged': true,
  'client-ca-file': `${pki}/ca.crt`,
  'tls-cert-file': `${pki}/apiserver.crt`,
  'tls-private-key-file': `${pki}/apiserver.key`,
  'service-account-issuer': 'https://kubernetes.default.svc.cluster.local',
  'service-account-key-file': `${pki}/tokens.key`,
  'service-account-signing-key-file': `${pki}/tokens.key`,
  'kubelet-preferred-address-types': 'InternalIP',
  'kubelet-certificate-authority': `${pki}/ca.crt`,
  'kubelet-client-certificate': `${pki}/admin.crt`,
  'kubelet-client-key': `${pki}/admin.key`,
};

const controllerManager: Flags = {
  ...controlLoop,
  'feature-gates': 'WatchListClient=false',
  'root-ca-file': `${pki}/ca.crt`,
  'service-account-private-key-file': `${pki}/tokens.key`,
  'flex-volume-plugin-dir': '/run/volume-plugins',
  ...patientWithNodes,
  'enable-hostpath-provisioner': true,
  'pvclaimbinder-sync-period': '2s',
};

const kubelet: Flags = {
  config: `${config}/kubelet.json`,
  kubeconfig: `${config}/kubelet.kubeconfig`,
  'hostname-override': nodeName,
  'node-ip': nodeAddress,
};

const proxy: Flags = {
  kubeconfig: `${config}/admin.kubeconfig`,
  'hostname-override': nodeName,
  'cluster-cidr': podRange,
  // Zero leaves the machine's own settings alone.
  'conntrack-max-per-core': 0,
  'conntrack-tcp-timeout-established': 0,
  'conntrack-tcp-timeout-close-wait': 0,
  'oom-score-adj': 0,
};

export const components: Program[] = [
  component('etcd', etcd, false),
  component('kube-apiserver', apiServer, false),
  component('containerd', { config: `${config}/containerd.toml` }, false),
  component('kube-controller-manager', controllerManager, true),
  component('kube-scheduler', controlLoop, true),
  component('kubelet', kubelet, true),
  component('kube-proxy', proxy, true),
  component('coredns', { conf: `${config}/Corefile` }, true),
];
