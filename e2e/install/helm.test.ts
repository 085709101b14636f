import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { finalizers, labels, readYaml } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { installed } from '../database/support.ts';
import { sequence, sh, single, untilStopped } from '../steps/templates.ts';
import { client, eventually, nodeOf, phasesOf, watchUntil } from '../support/index.ts';
import { restricted } from '../support/specs.ts';
import { chart, deleteWithPods, helm, images, ofInstance, restrictedSandbox, serverOf } from './support.ts';

// Some of Argo's examples, which run meanwhile, need every CPU to be unclaimed.
const noCpu = { resources: { requests: { cpu: null } } };

/** Installs or upgrades a release whose instance ID is its namespace's name. */
function release(home, { config, server, ...values }) {
  const input = JSON.stringify({
    images,
    installCRDs: false,
    config: { instanceID: home.name, ...config },
    controller: noCpu,
    server: { ...noCpu, ...server },
    ...values,
  });
  const args = ['--install', 'tiphys', chart, `--namespace=${home.name}`, '--values=-', '--wait', '--timeout=200s'];
  return helm(['upgrade', ...args], { input });
}

test("the check after installing passes under the chart's account, and Kubernetes takes the optional objects", async () => {
  await using home = await restrictedSandbox('helm-check');
  const ingress = { enabled: true, hosts: ['argo.example.com'], className: 'none' };
  await release(home, {
    namespaced: true,
    server: { ingress, disruptionBudget: { maxUnavailable: 1 }, podLabels: { team: 'a' } },
    workflows: { namespaces: [home.name] },
  });
  const check = readYaml(readFileSync(join(chart, '../check.yaml'), 'utf8'));
  expect(phasesOf(await home.run(ofInstance(home.name, check)))).toEqual({
    WF: 'Succeeded',
    executor: 'Succeeded',
    agent: 'Succeeded',
  });
  await helm(['uninstall', 'tiphys', `--namespace=${home.name}`, '--timeout=200s']);
});

test('a release runs all our containers at the restricted level, and is uninstalled with a step in flight', async () => {
  await using home = await restrictedSandbox('helm');
  await using team = await restrictedSandbox('helm-team');
  await release(home, {
    namespaced: true,
    managedNamespace: team.name,
    config: { artifactRepository: installed.artifactRepository },
    server: { secure: false, authModes: ['server'] },
  });
  using server = await serverOf(home, 'http');
  const submit = (name, workflow) =>
    server.json('POST /api/v1/workflows/', { workflow: { metadata: { name }, ...workflow } });

  const collected = (strategy) => ({ artifacts: [{ name: 'a', path: '/tmp/a', artifactGC: { strategy } }] });
  const steps = {
    executor: {
      container: sh('cp /in /tmp/a', restricted),
      inputs: { artifacts: [{ name: 'in', path: '/in', raw: { data: 'a\n' } }] },
      outputs: collected('OnWorkflowCompletion'),
    },
    agent: { resource: { action: 'get', flags: ['workflowtasksets', 'all-kinds'] } },
  };
  const seen = new Map();
  const allKinds = watchUntil(
    resources.pods,
    { namespace: team.name, labelSelector: `${labels.workflow}=all-kinds` },
    (pods) => {
      for (const { metadata, spec } of pods) seen.set(metadata.labels[labels.component] ?? 'step', spec.containers[0]);
      return seen.size === 3;
    },
  );
  const inFlight = await submit(
    'in-flight',
    single(
      { container: { ...untilStopped(), ...restricted }, outputs: collected('OnWorkflowDeletion') },
      { podSpecPatch: 'containers: [{name: wait, resources: {requests: {memory: 64Mi}}}]' },
    ),
  );
  const completed = await team.completed(await submit('all-kinds', sequence(steps)));
  expect(phasesOf(completed)).toEqual({ WF: 'Succeeded', executor: 'Succeeded', agent: 'Succeeded' });
  await team.waitFor(completed, (workflow) => nodeOf(workflow, 'executor').outputs.artifacts[0].deleted);
  await allKinds;
  const requesting = { resources: { requests: { cpu: '10m', memory: '64Mi' } } };
  expect(Object.fromEntries(seen)).toMatchObject({ step: requesting, agent: requesting, 'artifact-gc': requesting });

  const { metadata } = await team.waitForNode(inFlight, 'WF', 'Running');
  expect(metadata.finalizers).toEqual([finalizers.artifactGC]);
  expect(await team.pods(inFlight)).toMatchObject([{ metadata: { finalizers: [finalizers.podStatus] } }]);
  await helm(['uninstall', 'tiphys', `--namespace=${home.name}`, '--timeout=200s']);
  await deleteWithPods(inFlight);
});

test('an edited configuration applies at once, and an invalid one is reported and changes nothing', async () => {
  await using home = await restrictedSandbox('config');
  const values = { namespaced: true, server: { enabled: false } };
  const run = () => home.run(ofInstance(home.name, single({ suspend: { duration: '0' } })));
  const logged = (pattern) =>
    eventually(async () => expect(await home.kubectl(['logs', 'deployment/workflow-controller'])).toMatch(pattern), {
      intervalMs: 1000,
    });
  await release(home, values);
  const before = await run();
  expect(before.metadata.labels.team).toBeUndefined();

  const workflowDefaults = { metadata: { labels: { team: 'blue' } } };
  await release(home, { ...values, config: { workflowDefaults, initialDelay: '5s' } });
  await logged(/"initialDelay".*does not act on[^]*Loaded the edited configuration/);
  expect((await run()).metadata.labels.team).toBe('blue');

  const edit = (data) =>
    client.patch(
      resources.configMaps,
      { namespace: home.name, name: 'workflow-controller-configmap' },
      { type: 'merge', body: { data } },
    );
  await edit({ workflowDefaults: 'metadata: {lables: {}}' });
  const selection = { namespace: home.name, fieldSelector: 'reason=InvalidConfiguration' };
  const { message } = await watchUntil(resources.events, selection, ([event]) => event);
  expect(message).toContain('Did you mean "labels"?');
  await logged(/keeping the last good configuration/);
  expect((await run()).metadata.labels.team).toBe('blue');

  await edit({ workflowDefaults: null, retentionPolicy: 'completed: 1', resourceRateLimit: 'limit: 0.0001' });
  await watchUntil(resources.workflows, { namespace: home.name }, (left) => left.length === 1);

  const steps = [['first', 'second'].map((name) => ({ name, template: 'ok' }))];
  const templates = [
    { name: 'main', steps },
    { name: 'ok', container: sh('true', restricted) },
  ];
  const limited = await home.submit(ofInstance(home.name, { spec: { entrypoint: 'main', templates } }));
  await home.waitForNode(limited, 'first', 'Succeeded');
  expect(await home.pods(limited)).toHaveLength(1);
  await deleteWithPods(limited);
  expect(await home.kubectl(['get', 'pods', '--output=jsonpath={..restartCount}'])).toBe('0');
});
