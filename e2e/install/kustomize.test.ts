import { join } from 'node:path';
import { finalizers } from '@tiphys/core';
import { repositoryRoot } from '@tiphys/scripts';
import { expect, test } from 'vitest';
import { sh, single, untilStopped } from '../steps/templates.ts';
import { apiUserRights, kubectlIn, systemNamespace } from '../support/index.ts';
import { restricted } from '../support/specs.ts';
import {
  deleteWithPods,
  images,
  install,
  kustomize,
  ofInstance,
  restrictedSandbox,
  serverOf,
  untilReady,
} from './support.ts';

const quick = single({ container: sh('true', restricted) });
const endless = single({ container: { ...untilStopped(), ...restricted } });

/** The first step of uninstalling, as docs/install.md gives it. */
async function removeFinalizers(home) {
  await home.kubectl(['create', 'job', 'uninstall', '--from=cronjob/tiphys-uninstall']);
  await home.kubectl(['wait', '--for=condition=Complete', '--timeout=200s', 'job/uninstall']);
}

test('the cluster overlay serves another namespace, and is uninstalled with a step in flight', async () => {
  await using home = await restrictedSandbox('overlay');
  await using team = await restrictedSandbox('overlay-team');
  let workflow;
  {
    await using _ = await install(home, await kustomize(home, ['cluster/controller', 'cluster/server']));
    await untilReady(home);
    using server = await serverOf(home);
    const api = server.as(await team.account('user', await apiUserRights()));
    const body = { workflow: { metadata: { name: 'endless' }, ...endless } };
    workflow = await api.json(`POST /api/v1/workflows/${team.name}`, body);
    await team.waitForNode(workflow, 'WF', 'Running');
    expect(await team.pods(workflow)).toMatchObject([{ metadata: { finalizers: [finalizers.podStatus] } }]);
    await removeFinalizers(home);
  }
  await deleteWithPods(workflow);
});

test('uninstalling the cluster overlay leaves the CRDs and the namespace', async () => {
  const overlay = join(repositoryRoot, 'deploy/overlays/cluster');
  const documented = ['delete', '--kustomize', overlay, '--selector=!workflows.argoproj.io/keep-on-uninstall'];
  const deleted = await kubectlIn(systemNamespace)([...documented, '--dry-run=client', '--output=name']);
  expect(deleted).toContain('deployment.apps/workflow-controller');
  expect(deleted).not.toMatch(/^(customresourcedefinition|namespace)/m);
});

test('in one namespace the controller runs without a server, and the server without a controller', async () => {
  await using home = await restrictedSandbox('alone');
  {
    await using _ = await install(home, await kustomize(home, ['namespace/controller']));
    expect((await home.run(ofInstance(home.name, quick))).status.phase).toBe('Succeeded');
    const workflow = await home.waitForNode(await home.submit(ofInstance(home.name, endless)), 'WF', 'Running');
    await removeFinalizers(home);
    await deleteWithPods(workflow);
  }
  await using _ = await install(home, await kustomize(home, ['namespace/server']));
  await untilReady(home);
  using server = await serverOf(home);
  const api = server.as(await home.account('user', await apiUserRights()));
  expect(await api.json('GET /api/v1/info')).toEqual({ managedNamespace: home.name });
});

test("the command, flags, variables and probes of Argo's manifests and chart start our images", async () => {
  await using home = await restrictedSandbox('as-argo');
  const sources = ['--configmap', 'workflow-controller-configmap', '--executor-image', images.executor];
  const logging = ['--loglevel', 'info', '--gloglevel', '0', '--log-format', 'text'];
  const fromField = (name, fieldPath) => ({ name, valueFrom: { fieldRef: { fieldPath } } });
  const container = (name, fields) => ({
    target: { kind: 'Deployment', name },
    patch: JSON.stringify(
      Object.entries(fields).map(([key, value]) => ({
        op: 'add',
        path: `/spec/template/spec/containers/0/${key}`,
        value,
      })),
    ),
  });
  const asArgo = [
    container('workflow-controller', {
      command: ['workflow-controller'],
      args: [...sources, ...logging, '--namespaced', '--workflow-workers', '32', '--qps=50'],
      env: [fromField('ARGO_NAMESPACE', 'metadata.namespace'), fromField('LEADER_ELECTION_IDENTITY', 'metadata.name')],
    }),
    container('argo-server', {
      args: ['server', '--configmap=workflow-controller-configmap', '--auth-mode=client', '--namespaced', ...logging],
      env: [fromField('ARGO_NAMESPACE', 'metadata.namespace'), { name: 'ARGO_BASE_HREF', value: '/' }],
      readinessProbe: { httpGet: { path: '/', port: 2746, scheme: 'HTTPS' }, timeoutSeconds: 10 },
    }),
  ];
  await using _ = await install(home, await kustomize(home, ['namespace'], asArgo));
  await untilReady(home);

  const instant = single({ suspend: { duration: '0' } });
  expect((await home.run(ofInstance(home.name, instant))).status.phase).toBe('Succeeded');
  const log = await home.kubectl(['logs', 'deployment/workflow-controller']);
  expect(log.split('\n').find((line) => line.includes('does not act on'))).toMatch(/--qps.*--workflow-workers/);
});
