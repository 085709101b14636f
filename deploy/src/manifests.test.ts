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
  expect(Object.fromEntries(checkedIn), 'run `pnpm --filter @tiphys/deploy generate`').toEqual(generated);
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

test.each([
  [{ controler: {} }, 'controler'],
  [{ managedNamespace: 'a' }, 'managedNamespace needs namespaced: true'],
])('the chart refuses %o', async (values, message) => {
  await expect(renderChart(values)).rejects.toThrow(message);
});
