import { kubernetesVersion } from '@tiphys/scripts';
import { exposedPorts } from '../cluster.ts';
import type { Ports } from '../ports.ts';
import { busyControlLoop, busyKubelet, patientWithNodes } from '../tuning.ts';

export const nodeImage = `kindest/node:v${kubernetesVersion}`;

export interface Mount {
  hostPath: string;
  containerPath: string;
  readOnly?: boolean;
}

export interface KindSettings {
  nodes: number;
  ports: Ports;
  /** For every node, and for the control plane alone. */
  mounts: Mount[];
  controlPlaneMounts?: Mount[];
  /** Merged into kubeadm's configuration of the same kind. */
  patches?: object[];
  hasOwnNetwork?: boolean;
}

/** The configuration for `kind create cluster`. Every port is on the loopback alone. */
export function kindConfig(settings: KindSettings): object {
  const { nodes, ports, mounts, controlPlaneMounts = [], patches = [], hasOwnNetwork = false } = settings;
  const controlPlane = {
    role: 'control-plane',
    image: nodeImage,
    extraMounts: [...mounts, ...controlPlaneMounts],
    extraPortMappings: (['server', 's3'] as const).map((service) => ({
      listenAddress: '127.0.0.1',
      hostPort: ports[service],
      containerPort: exposedPorts[service].nodePort,
    })),
  };
  const workers = Array.from({ length: nodes - 1 }, () => ({ role: 'worker', image: nodeImage, extraMounts: mounts }));
  const tuning = [
    { kind: 'KubeletConfiguration', maxPods: 250, ...busyKubelet },
    {
      kind: 'ClusterConfiguration',
      scheduler: { extraArgs: asText(busyControlLoop) },
      controllerManager: { extraArgs: asText({ ...busyControlLoop, ...(nodes === 1 && patientWithNodes) }) },
    },
  ];
  return {
    kind: 'Cluster',
    apiVersion: 'kind.x-k8s.io/v1alpha4',
    networking: { apiServerAddress: '127.0.0.1', apiServerPort: ports.api, disableDefaultCNI: hasOwnNetwork },
    nodes: [controlPlane, ...workers],
    kubeadmConfigPatches: [...tuning, ...patches].map((patch) => JSON.stringify(patch)),
  };
}

function asText(flags: object): Record<string, string> {
  return Object.fromEntries(Object.entries(flags).map(([name, value]) => [name, String(value)]));
}
