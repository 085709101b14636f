import type { ContainerStatus, Pod } from '@tiphys/core';
import { resources, type Selection } from '@tiphys/kube';
import { expect } from 'vitest';
import { client, cluster } from '../cluster.ts';
import { watchUntil } from '../wait.ts';

const killedExitCode = 137;

function statusOf(pod: Pod | undefined, container: string): ContainerStatus | undefined {
  return pod?.status?.containerStatuses?.find(({ name }) => name === container);
}

function selectionOf({ metadata }: Pod): Selection {
  return { namespace: metadata.namespace, fieldSelector: `metadata.name=${metadata.name}` };
}

/** Sends SIGKILL to a container once it runs, and returns its ID. */
export async function sendKill(victim: Pod, container: string): Promise<string> {
  const id = await watchUntil(resources.pods, selectionOf(victim), ([pod]) => {
    const status = statusOf(pod, container);
    return status?.state?.running && status.containerID;
  });
  await cluster.killContainer(id);
  return id;
}

/** As `sendKill`, and waits until the kubelet reports that the container died of it. */
export async function kill(victim: Pod, container: string): Promise<void> {
  const id = await sendKill(victim, container);
  const ending = await watchUntil(resources.pods, selectionOf(victim), ([pod]) => {
    const { state, lastState } = statusOf(pod, container) ?? {};
    return [state?.terminated, lastState?.terminated].find((ended) => ended?.containerID === id);
  });
  expect(ending.exitCode).toBe(killedExitCode);
}

/** As `kubectl drain` does. */
export async function evict({ metadata: { namespace, name } }: Pod): Promise<void> {
  const body = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { namespace, name } };
  await client.request({ method: 'POST', path: `/api/v1/namespaces/${namespace}/pods/${name}/eviction`, body });
}
