import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { labels, type Pod, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { client } from '../cluster.ts';
import type { Sandbox } from '../sandbox.ts';
import { restricted } from '../specs.ts';
import { watchUntil } from '../wait.ts';

const nodeContainer = {
  image: 'node:24-slim',
  imagePullPolicy: 'IfNotPresent',
  resources: { requests: { cpu: '10m', memory: '16Mi' }, limits: { memory: '256Mi' } },
  ...restricted,
};

export interface TestPlugin {
  name: string;
  port: number;
  /** The template keys that it takes, if not just its name. */
  keys?: string[];
  /** What it reports as where it came from. */
  origin?: string;
  wantsToken?: boolean;
  container?: object;
}

/** The container of plugin.mjs. */
export function pluginContainer({ name, port, keys = [name], origin = name, wantsToken, container }: TestPlugin) {
  const source = readFileSync(join(import.meta.dirname, 'plugin.mjs'), 'utf8');
  const trust = wantsToken && { NODE_EXTRA_CA_CERTS: '/var/run/secrets/kubernetes.io/serviceaccount/ca.crt' };
  const variables = { KEYS: keys.join(','), PORT: String(port), ORIGIN: origin, ...trust };
  return {
    ...nodeContainer,
    name,
    command: ['node', '--input-type=module', '--eval', source],
    env: Object.entries(variables).map(([key, value]) => ({ name: key, value })),
    ports: [{ containerPort: port }],
    ...container,
  };
}

/** As `argo executor-plugin build` writes it. */
export function pluginConfigMap(plugin: TestPlugin, namespace?: string) {
  return {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: {
      name: `${plugin.name}-executor-plugin`,
      namespace,
      labels: { [labels.configMapType]: 'ExecutorPlugin' },
    },
    data: {
      'sidecar.container': JSON.stringify(pluginContainer(plugin)),
      'sidecar.automountServiceAccountToken': String(plugin.wantsToken ?? false),
    },
  };
}

const echoServer = `
  let calls = 0;
  process.on('SIGTERM', () => process.exit());
  require('http').createServer(async (request, response) => {
    const { method, url, headers } = request;
    console.log(url, headers['idempotency-key']);
    if (url === '/hang') return;
    const body = await require('stream/consumers').text(request);
    response.statusCode = url === '/flaky' ? (++calls < 3 ? 503 : 200) : Number(url.slice(1)) || 200;
    response.end(JSON.stringify({ method, headers, body }));
  }).listen(8080);`;

/**
 * Starts the pod `echo`, which echoes each request and logs its path and idempotency key, and returns its URL. It answers
 * `/404` with 404, `/flaky` with 503 twice, and `/hang` never.
 */
export function startEchoServer(sandbox: Sandbox): Promise<string> {
  return startServer(sandbox, 'echo', echoServer);
}

/** Starts a pod that runs the script, which listens on port 8080, and returns its URL. */
export async function startServer({ name: namespace }: Sandbox, name: string, script: string): Promise<string> {
  const readinessProbe = { tcpSocket: { port: 8080 }, periodSeconds: 1 };
  const container = { ...nodeContainer, name: 'main', command: ['node', '--eval', script], readinessProbe };
  const spec = { automountServiceAccountToken: false, containers: [container] };
  await client.create(resources.pods, { metadata: { namespace, name }, spec });
  const address = await watchUntil(
    resources.pods,
    { namespace, fieldSelector: `metadata.name=${name}` },
    ([pod]) => pod?.status?.containerStatuses?.[0]?.ready && pod.status.podIP,
  );
  return `http://${address}:8080`;
}

/** A workflow whose chains run side by side. In each, a step runs after the one before it, however that ended. */
export function chains(given: Record<string, object[]>, spec: object = {}) {
  const steps = Object.entries(given).flatMap(([chain, templates]) =>
    templates.map((template, index) => ({
      name: `${chain}-${index}`,
      after: index > 0 && `${chain}-${index - 1}`,
      template,
    })),
  );
  const tasks = steps.map(({ name, after }) => ({
    name,
    template: name,
    ...(after && { depends: `${after}.Succeeded || ${after}.Failed || ${after}.Errored` }),
  }));
  const templates = [
    { name: 'main', dag: { tasks, failFast: false } },
    ...steps.map(({ name, template }) => ({ name, ...template })),
  ];
  return { spec: { entrypoint: 'main', templates, ...spec } };
}

export function single(template: object, spec: object = {}) {
  return { spec: { entrypoint: 'main', templates: [{ name: 'main', ...template }], ...spec } };
}

/** A template that acts on the given objects. */
export function acting(action: string, objects: object | object[], more: object = {}) {
  const manifest = [objects].flat().map((object) => JSON.stringify(object));
  return { resource: { action, manifest: manifest.join('\n---\n'), ...more } };
}

export function configMap(name: string, data: object = {}, metadata: object = {}) {
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, ...metadata }, data };
}

export function runningAgent(sandbox: Sandbox, workflow: Workflow, other?: Pod): Promise<Pod> {
  return sandbox.waitForPods(workflow, (pods) =>
    pods.find(
      ({ metadata, status }) =>
        metadata.labels?.[labels.component] === 'agent' &&
        metadata.uid !== other?.metadata.uid &&
        status?.phase === 'Running',
    ),
  );
}

/** Waits until no agent pod is left, and no task or result is in any of the workflow's TaskSets. */
export async function agentsGone(sandbox: Sandbox, workflow: Workflow): Promise<void> {
  await sandbox.waitForPods(workflow, (pods) =>
    pods.every(({ metadata }) => metadata.labels?.[labels.component] !== 'agent'),
  );
  const selection = { namespace: sandbox.name, labelSelector: `${labels.workflow}=${workflow.metadata.name}` };
  await watchUntil(resources.workflowTaskSets, selection, (taskSets) =>
    taskSets.every(({ spec, status }) => Object.keys({ ...spec?.tasks, ...status?.nodes }).length === 0),
  );
}
