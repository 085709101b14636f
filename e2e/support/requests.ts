import { annotations, answerTo, pendingRequests, requestKeys, type RequestKind, type Workflow } from '@tiphys/core';
import { allNodes } from './nodes.ts';
import type { Sandbox } from './sandbox.ts';

export interface Request {
  kind: RequestKind;
  value?: string;
  /** Text goes into the annotation as it is. */
  options?: object | string;
}

/** Makes requests with plain kubectl, all in one patch, and returns the workflow once none is pending. */
export async function askByLabel(sandbox: Sandbox, workflow: Workflow, ...requests: Request[]): Promise<Workflow> {
  const metadata = { labels: {} as Record<string, string>, annotations: {} as Record<string, string> };
  for (const { kind, value = 'true', options } of requests) {
    const keys = requestKeys(kind);
    metadata.labels[keys.label] = value;
    if (options) metadata.annotations[keys.options] = typeof options === 'string' ? options : JSON.stringify(options);
  }
  const { name = '' } = workflow.metadata;
  await sandbox.kubectl(
    requests.some(({ options }) => options)
      ? ['patch', 'wf', name, '--type=merge', `--patch=${JSON.stringify({ metadata })}`]
      : ['label', 'wf', name, ...Object.entries(metadata.labels).map((label) => label.join('='))],
  );
  return sandbox.waitFor(workflow, (latest) => pendingRequests(latest).length === 0);
}

export interface RetryOptions {
  parameters?: string[];
  restartSuccessful?: boolean;
  nodeFieldSelector?: string;
}

/** One way to ask something of a workflow. Each call throws if the request is refused. */
export interface Asker {
  by: string;
  retry(workflow: Workflow, options?: RetryOptions): Promise<unknown>;
  stop(workflow: Workflow): Promise<unknown>;
  terminate(workflow: Workflow): Promise<unknown>;
}

export function labelAsker(sandbox: Sandbox): Asker {
  async function ask(workflow: Workflow, request: Request): Promise<void> {
    const answer = answerTo(await askByLabel(sandbox, workflow, request), request.kind);
    if (!answer?.applied) throw new Error(answer?.message ?? 'The request got no answer.');
  }
  return {
    by: 'label',
    retry: (workflow, options) => ask(workflow, { kind: 'retry', options }),
    stop: (workflow) => ask(workflow, { kind: 'stop', value: 'Stop' }),
    terminate: (workflow) => ask(workflow, { kind: 'stop', value: 'Terminate' }),
  };
}

/** With no server, the stock CLI rewrites the workflow by itself. */
export function stockCliAsker(sandbox: Sandbox): Asker {
  const { argo } = sandbox;
  return {
    by: 'the stock CLI',
    async retry({ metadata: { name = '' } }, { parameters = [], restartSuccessful, nodeFieldSelector } = {}) {
      await sandbox.archived(name);
      return argo([
        'retry',
        name,
        ...parameters.map((parameter) => `--parameter=${parameter}`),
        ...(restartSuccessful ? ['--restart-successful'] : []),
        ...(nodeFieldSelector ? [`--node-field-selector=${nodeFieldSelector}`] : []),
      ]);
    },
    stop: ({ metadata: { name = '' } }) => argo(['stop', name]),
    terminate: ({ metadata: { name = '' } }) => argo(['terminate', name]),
  };
}

export interface Retried {
  workflow: Workflow;
  /** Display names of the steps that have the very pod and start time that they had before, sorted. */
  kept: string[];
  /** Likewise those that have a new pod. */
  ran: string[];
}

/** Retries a completed workflow, waits for its end, and tells by their pods which steps really ran. */
export async function retryToEnd(
  sandbox: Sandbox,
  asker: Asker,
  before: Workflow,
  options?: RetryOptions,
): Promise<Retried> {
  const oldPods = new Set((await sandbox.pods(before)).map(({ metadata }) => metadata.uid));
  await asker.retry(before, options);
  const workflow = await sandbox.completed(before);

  const pods = await sandbox.pods(workflow);
  const uids = new Map(pods.map(({ metadata }) => [metadata.annotations?.[annotations.nodeId], metadata.uid]));
  const starts = new Map(allNodes(before).map(({ id, startedAt }) => [id, startedAt]));
  const retried: Retried = { workflow, kept: [], ran: [] };
  for (const { id, displayName = '', startedAt } of allNodes(workflow).filter((node) => uids.has(node.id))) {
    const shown = displayName.replace(workflow.metadata.name ?? '', 'WF');
    if (!oldPods.has(uids.get(id))) retried.ran.push(shown);
    else if (startedAt === starts.get(id)) retried.kept.push(shown);
  }
  return { workflow, kept: retried.kept.toSorted(), ran: retried.ran.toSorted() };
}
