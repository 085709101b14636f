import { text } from 'node:stream/consumers';
import { labels, messageOf, type Pod, type Workflow } from '@tiphys/core';
import { resources, unlessNotFound, type PodLogOptions } from '@tiphys/kube';
import { client, systemNamespace } from './cluster.ts';
import { allNodes } from './nodes.ts';

const mostLines = 40;
const mostLogs = 4;

export async function podsOf(namespace: string, workflow: string): Promise<Pod[]> {
  return (await client.list(resources.pods, { namespace, labelSelector: `${labels.workflow}=${workflow}` })).items;
}

export async function logOf(pod: Pod, options: PodLogOptions): Promise<string> {
  return text(await client.podLogs(pod.metadata, options));
}

export async function controllerPods(): Promise<Pod[]> {
  const selection = { namespace: systemNamespace, labelSelector: 'app=workflow-controller' };
  return (await client.list(resources.pods, selection)).items;
}

/** What a person would look at first: the workflow's nodes, its pods and their logs, and the controller's log. */
export async function diagnose(namespace: string, name: string): Promise<string> {
  const sections = {
    [`Workflow ${namespace}/${name}`]: async () => {
      const workflow = await unlessNotFound(client.get(resources.workflows, { namespace, name }));
      return workflow ? describeWorkflow(workflow) : ['It does not exist.'];
    },
    Pods: async () => (await podsOf(namespace, name)).map(describePod),
    'Logs of containers that failed or still run': async () => troubledLogs(await podsOf(namespace, name)),
    Warnings: async () => {
      const { items } = await client.list(resources.events, { namespace, fieldSelector: 'type=Warning' });
      const about = items.filter(({ involvedObject }) => involvedObject.name?.startsWith(name));
      return about.map(({ involvedObject, reason, message }) => `${involvedObject.name} ${reason}: ${message}`);
    },
    Controller: async () =>
      (await Promise.all((await controllerPods()).map((pod) => controllerLines(pod, name)))).flat(),
  };
  const written = Object.entries(sections).map(async ([title, gather]) => {
    const lines = await gather().catch((error: unknown) => [`Could not be read: ${messageOf(error)}`]);
    const shown =
      lines.length > mostLines ? [...lines.slice(0, mostLines), `… ${lines.length - mostLines} more`] : lines;
    return shown.length > 0 ? `${title}:\n${shown.map((line) => `  ${line.slice(0, 1000)}\n`).join('')}` : '';
  });
  return (await Promise.all(written)).join('');
}

function describeWorkflow(workflow: Workflow): string[] {
  const nodes = allNodes(workflow).map(({ phase, type, name, message = '' }) => `${phase} ${type} ${name} ${message}`);
  const succeededLast = nodes.toSorted((a, b) => Number(a.startsWith('Succeeded')) - Number(b.startsWith('Succeeded')));
  return [`phase "${workflow.status?.phase ?? ''}" ${workflow.status?.message ?? ''}`, ...succeededLast];
}

function describePod({ metadata, status }: Pod): string {
  const containers = [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])].map(
    ({ name, state: { waiting, terminated } = {}, restartCount }) => {
      const state = terminated ? `exit ${terminated.exitCode}` : (waiting?.reason ?? 'running');
      return `[${name}: ${state}${restartCount > 0 ? `, ${restartCount} restarts` : ''}]`;
    },
  );
  const deleted = metadata.deletionTimestamp && 'deleted';
  return [metadata.name, status?.phase, status?.reason, deleted, ...containers, ...(metadata.finalizers ?? [])]
    .filter(Boolean)
    .join(' ');
}

async function troubledLogs(pods: Pod[]): Promise<string[]> {
  const troubled = pods.flatMap((pod) =>
    [...(pod.status?.initContainerStatuses ?? []), ...(pod.status?.containerStatuses ?? [])]
      .filter(({ state }) => state?.running || state?.terminated?.exitCode)
      .map(({ name }) => ({ pod, container: name })),
  );
  const logs = troubled.slice(0, mostLogs).map(async ({ pod, container }) => {
    const log = await logOf(pod, { container, tailLines: 8 }).catch(messageOf);
    return log.split('\n').flatMap((line) => (line ? `${pod.metadata.name}/${container}: ${line}` : []));
  });
  return (await Promise.all(logs)).flat();
}

async function controllerLines(pod: Pod, workflow: string): Promise<string[]> {
  const lines = (await logOf(pod, { tailLines: 5000 }).catch(messageOf)).split('\n');
  return [describePod(pod), ...lines.filter((line) => line.includes(workflow)).slice(-10)];
}
