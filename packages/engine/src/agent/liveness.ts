import { agentContainer, agentHealthPortVariable, type PodSpec } from '@tiphys/core';

const usualPort = 27_460;

/**
 * Has the kubelet restart an agent that hangs, since all its steps would wait for ever. On the host's network it gets
 * no probe: agents on one node would fight over the port.
 */
export function withLivenessProbe(spec: PodSpec): PodSpec {
  if (spec.hostNetwork) return spec;
  const taken = new Set(spec.containers.flatMap(({ ports = [] }) => ports.map(({ containerPort }) => containerPort)));
  let port = usualPort;
  while (taken.has(port)) port++;
  const livenessProbe = {
    httpGet: { path: '/healthz', port },
    initialDelaySeconds: 30,
    periodSeconds: 30,
    timeoutSeconds: 10,
    failureThreshold: 4,
  };
  const variable = { name: agentHealthPortVariable, value: String(port) };
  const containers = spec.containers.map((container) =>
    container.name === agentContainer
      ? { livenessProbe, ...container, env: [...(container.env ?? []), variable] }
      : container,
  );
  return { ...spec, containers };
}
