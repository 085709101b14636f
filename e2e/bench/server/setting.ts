import { formatTime, labels, nodeId, type NodeStatus, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { client, systemNamespace } from '../../support/cluster.ts';
import { kubectlIn } from '../../support/programs.ts';
import type { Sandbox } from '../../support/sandbox.ts';
import { apiUserRights, installedApi, type Api } from '../../support/server.ts';

const kubectl = kubectlIn(systemNamespace);

export async function apiFor(sandbox: Sandbox): Promise<Api> {
  return installedApi.as(await sandbox.account('user', await apiUserRights()));
}

/** Stores a workflow that has already succeeded, so the controller leaves it alone. */
export function storeFinished(sandbox: Sandbox, name: string, steps: number): Promise<Workflow> {
  const times = { startedAt: formatTime(Date.now()), finishedAt: formatTime(Date.now()) };
  const nodes = Array.from({ length: steps }, (_, index): NodeStatus => {
    const nodeName = `${name}.step-${index}`;
    const outcome = { phase: 'Succeeded', outputs: { exitCode: '0' }, progress: '1/1', ...times } as const;
    return {
      id: nodeId(name, nodeName),
      name: nodeName,
      type: 'Pod',
      templateName: 'step',
      boundaryID: name,
      ...outcome,
    };
  });
  return client.create(resources.workflows, {
    metadata: { namespace: sandbox.name, name, labels: { [labels.completed]: 'true', [labels.phase]: 'Succeeded' } },
    spec: { entrypoint: 'step', templates: [{ name: 'step', container: { image: 'busybox', command: ['true'] } }] },
    status: { phase: 'Succeeded', ...times, nodes: Object.fromEntries(nodes.map((node) => [node.id, node])) },
  });
}

/** A number from one of the installed server's files in /proc. */
export async function serverCounter(file: 'status' | 'io', field: string): Promise<number> {
  const read = `fs.readFileSync("/proc/1/${file}", "utf8")`;
  const report = await kubectl(['exec', 'deployment/argo-server', '--', 'node', '--print', read]);
  return Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(report)?.[1]);
}
