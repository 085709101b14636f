import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readConfig } from '@tiphys/core';
import { capture, program } from '@tiphys/scripts';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { deployFolder, manifestFiles, overlayValues, renderChart } from './manifests.ts';

function byName(yaml) {
  const objects = parseAllDocuments(yaml).flatMap((document) => document.toJS() ?? []);
  return Object.fromEntries(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object]));
}

const chart = async (values) => byName(await renderChart(values));
const overlay = async (path) =>
  byName(await capture(await program('clients', 'kubectl'), ['kustomize', join(deployFolder, 'overlays', path)]));
const podOf = (objects, name) => objects[`Deployment/${name}`].spec.template.spec;

test('the checked-in manifests are what the chart generates', async () => {
  const generated = await manifestFiles();
  const checkedIn = Object.keys(generated).map((path) => [path, readFileSync(join(deployFolder, path), 'utf8')]);
  expect(Object.fromEntries(checkedIn), 'run `npm run generate`').toEqual(generated);
});

test.each(['cluster', 'namespace'])('the overlay %s installs what the chart does', async (name) => {
  // Helm makes the namespace itself, and needs telling to keep the CRDs.
  const { 'Namespace/argo': _, ...kustomized } = await overlay(name);
  const rendered = await chart(overlayValues[name]);
  for (const { kind, metadata } of Object.values(rendered)) {
    if (kind !== 'CustomResourceDefinition') continue;
    expect(metadata.annotations).toEqual({ 'helm.sh/resource-policy': 'keep' });
    delete metadata.annotations;
  }
  expect(kustomized).toEqual(rendered);
});

test.each([
  ['controller', { server: { enabled: false } }],
  ['server', { controller: { enabled: false }, createConfigMap: false }],
])('the %s alone is the same in both', async (service, values) => {
  expect(await overlay(`namespace/${service}`)).toEqual(await chart({ ...overlayValues.namespace, ...values }));
});

test('one namespace needs nothing cluster-wide', async () => {
  const namespaces = Object.values(await overlay('namespace')).map(({ metadata }) => metadata.namespace);
  expect(new Set(namespaces)).toEqual(new Set(['argo']));
});

test.each(['workflow-controller', 'argo-server'])('%s has probes and requests', async (name) => {
  const probe = { httpGet: expect.any(Object) };
  const requests = { cpu: expect.any(String), memory: expect.any(String) };
  expect(podOf(await overlay('cluster'), name).containers).toMatchObject([
    { startupProbe: probe, readinessProbe: probe, livenessProbe: probe, resources: { requests } },
  ]);
});

test("the chart's config is read back as it was given", async () => {
  const config = { parallelism: 2_000_000, nodeEvents: { enabled: false }, links: [{ url: 'http://a/?b=${c}&d' }] };
  const asText = { namespaceParallelism: '5', retentionPolicy: 'failed: 3\n' };
  const { data } = (await chart({ config: { ...config, ...asText } }))['ConfigMap/workflow-controller-configmap'];
  expect(readConfig(data).config).toEqual({ ...config, namespaceParallelism: 5, retentionPolicy: { failed: 3 } });
});

test("the chart's values reach the pods", async () => {
  const [extraEnv, tolerations] = [[{ name: 'A', value: 'b' }], [{ key: 'k', operator: 'Exists' }]];
  const objects = await chart({
    images: { repository: 'example.com/t', tag: 20_261_225, agent: 'other/agent@sha256:0', pullSecrets: ['pull'] },
    controller: { extraArgs: ['--executor-plugins'], extraEnv, podSpec: { tolerations } },
    server: { secure: false, authModes: ['server'] },
  });
  expect(podOf(objects, 'workflow-controller')).toMatchObject({
    tolerations,
    imagePullSecrets: [{ name: 'pull' }],
    containers: [
      {
        image: 'example.com/t/controller:20261225',
        args: ['--executor-plugins'],
        env: [{ value: 'example.com/t/executor:20261225' }, { value: 'other/agent@sha256:0' }, ...extraEnv],
      },
    ],
  });
  expect(podOf(objects, 'argo-server').containers).toMatchObject([
    { args: ['--secure=false', '--auth-mode=server'], livenessProbe: { httpGet: { scheme: 'HTTP' } } },
  ]);
  expect(objects['ClusterRoleBinding/argo-api-user'].subjects).toMatchObject([{ name: 'argo-server' }]);
});

test('the server is reached through an Ingress, an HTTPRoute or its Service', async () => {
  const [hosts, annotations, parentRefs] = [['argo.example.com'], { 'example.com/a': 'b: "c"' }, [{ name: 'gateway' }]];
  const ingress = { enabled: true, hosts, className: 'alb', tlsSecret: 'tls', annotations };
  const httpRoute = { enabled: true, hosts, parentRefs };
  const objects = await chart({ server: { baseHref: '/argo/', serviceAnnotations: annotations, ingress, httpRoute } });
  const paths = [{ path: '/argo/', backend: { service: { name: 'argo-server' } } }];
  const rules = [{ matches: [{ path: { value: '/argo/' } }], backendRefs: [{ name: 'argo-server', port: 2746 }] }];
  expect(objects).toMatchObject({
    'Service/argo-server': { metadata: { annotations } },
    'Ingress/argo-server': {
      metadata: { annotations },
      spec: {
        ingressClassName: 'alb',
        tls: [{ secretName: 'tls', hosts }],
        rules: [{ host: hosts[0], http: { paths } }],
      },
    },
    'HTTPRoute/argo-server': { spec: { parentRefs, hostnames: hosts, rules } },
  });
  expect(podOf(objects, 'argo-server').containers[0].args).toEqual(['--base-href=/argo/']);
});

test("a pod's labels cannot replace the one that selects it, and a budget selects it too", async () => {
  const objects = await chart({
    controller: { podLabels: { team: 'a', app: 'other' }, disruptionBudget: { maxUnavailable: 1 } },
  });
  const app = 'workflow-controller';
  expect(objects[`Deployment/${app}`].spec.template.metadata.labels).toEqual({ app, team: 'a' });
  expect(objects[`PodDisruptionBudget/${app}`].spec).toEqual({ selector: { matchLabels: { app } }, maxUnavailable: 1 });
  expect(objects).not.toHaveProperty(['PodDisruptionBudget/argo-server']);
});

test.each([
  {
    metricsConfig: undefined,
    port: 9090,
    want: { path: '/metrics', scheme: 'https', tlsConfig: { insecureSkipVerify: true } },
  },
  { metricsConfig: 'secure: false\nport: 8080\npath: /m', port: 8080, want: { path: '/m' } },
])('the ServiceMonitor follows the metricsConfig $metricsConfig', async ({ metricsConfig, port, want }) => {
  const objects = await chart({ config: { metricsConfig }, controller: { serviceMonitor: { enabled: true } } });
  expect(objects['Service/workflow-controller-metrics'].spec.ports).toEqual([{ name: 'metrics', port }]);
  expect(objects['ServiceMonitor/workflow-controller'].spec.endpoints).toEqual([
    { port: 'metrics', honorLabels: true, ...want },
  ]);
});

test('the dashboard asks only for metrics that the manual lists', async () => {
  const { data } = (await chart({ controller: { dashboard: { enabled: true } } }))['ConfigMap/tiphys-dashboard'];
  const queries = JSON.parse(data['tiphys.json']).panels.map(({ targets: [{ expr }] }) => expr);
  const names = queries.map((query) => /argo_workflows_(\w+?)(_bucket)?\b/.exec(query)[1]);
  const manual = readFileSync(join(deployFolder, '../docs/observability.md'), 'utf8');
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test('sign-on may read only its own Secrets', async () => {
  const sso = { clientId: { name: 'client', key: 'id' }, clientSecret: { name: 'client', key: 'secret' } };
  const { rules } = (await chart({ config: { sso }, server: { authModes: ['sso'] } }))['Role/argo-server-sign-on'];
  expect(rules.filter(({ verbs }) => verbs.includes('get'))).toMatchObject([{ resourceNames: ['sso', 'client'] }]);
});

test("the workflows' account has the pull secrets, its annotations and the further rules", async () => {
  const [annotations, rule] = [{ role: 'a' }, { apiGroups: ['batch'], resources: ['jobs'], verbs: ['create'] }];
  const workflows = { namespaces: ['team'], serviceAccountAnnotations: annotations, extraRules: [rule] };
  const objects = await chart({ images: { pullSecrets: ['pull'] }, workflows });
  expect(objects['ServiceAccount/argo-workflow']).toMatchObject({
    metadata: { namespace: 'team', annotations },
    imagePullSecrets: [{ name: 'pull' }],
  });
  expect(objects['Role/argo-workflow'].rules).toContainEqual(rule);
});

test.each([
  [{ server: { ingress: { enabled: true } } }, 'server.ingress needs hosts'],
  [{ server: { httpRoute: { enabled: true } } }, 'server.httpRoute needs parentRefs'],
  [{ server: { podLabels: { version: 1 } } }, 'podLabels'],
  [{ controler: {} }, 'controler'],
  [{ managedNamespace: 'a' }, 'managedNamespace needs namespaced: true'],
])('the chart refuses %o', async (values, message) => {
  await expect(renderChart(values)).rejects.toThrow(message);
});
