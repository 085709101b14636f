import { join } from 'node:path';
import { resources, rosterOf } from '@tiphys/kube';
import { repositoryRoot } from '@tiphys/scripts';
import { expect, onTestFinished, test } from 'vitest';
import { isArchived } from '../database/support.ts';
import { images, serverOf } from '../install/support.ts';
import { cluster, kubectlIn, nodeOf, outputOf, phasesOf, systemNamespace, watchUntil } from '../support/index.ts';
import { openResources } from '../support/survive/resources.ts';
import { Installation } from './installation.ts';
import { buildRelease, releases } from './released.ts';
import { expectEachStepOnce, gate, leaveWorkflows, noise } from './workflows.ts';

const today = join(repositoryRoot, 'deploy');
const kubectl = kubectlIn(systemNamespace);
const applyCrds = (deploy) =>
  kubectl(['apply', '--server-side', '--force-conflicts', '--kustomize', join(deploy, 'base/crds')]);

test.for(releases)('what the release $commit left goes on, and opens whole', { timeout: 900_000 }, async (release) => {
  const old = await buildRelease(release);
  await cluster.loadImages(Object.values(old.images));
  await using installation = await Installation.prepare('upgrade');
  const { home, ledger } = installation;
  onTestFinished(() => applyCrds(today));
  await kubectl(['delete', 'validatingadmissionpolicybinding', 'fields.argoproj.io']);
  await applyCrds(old.deploy);
  await installation.install(
    old.deploy,
    Object.fromEntries(Object.entries(old.images).map(([app, { name }]) => [app, name])),
  );
  const { failed, archived } = await leaveWorkflows(installation);

  const live = (name) => `/api/v1/workflows/${home.name}/${name}`;
  const record = (uid) => `GET /api/v1/archived-workflows/${uid}?namespace=${home.name}`;
  const file = `GET /artifact-files/${home.name}/archived-workflows/${archived.metadata.uid}/${nodeOf(archived, 'make').id}/outputs/folder/deep/file`;
  async function readAll() {
    using server = await serverOf(home, 'http');
    const stored = await Promise.all(['suspended', 'failed'].map((name) => server.json(`GET ${live(name)}`)));
    const offloaded = await server.json(`GET ${live('offloaded')}`);
    return {
      nodes: stored.map(({ status }) => status.nodes),
      offloaded: nodeOf(offloaded, 'fill(19:19)'),
      record: await server.json(record(archived.metadata.uid)),
      artifact: (await server.call(file)).text,
    };
  }
  const before = await readAll();
  expect(before).toMatchObject({ offloaded: { inputs: { parameters: [{ value: noise }] } }, artifact: 'loose\n' });

  await applyCrds(today);
  await installation.install(today, images, 3);
  await untilOnlyNewPods(home);
  await watchUntil(resources.leases, { namespace: home.name }, ([lease]) => rosterOf(lease).members.length === 3);
  expect(await readAll()).toEqual(before);

  using server = await serverOf(home, 'http');
  await Promise.all([ledger.open(gate), openResources(home, gate)]);
  await server.json(`PUT ${live('suspended')}/resume`, {});
  await server.json(`PUT ${live('failed')}/retry`, { parameters: ['want=made'] });
  const done = {};
  for (const name of ['running', 'offloaded', 'suspended', 'failed']) {
    const { metadata } = await home.waitFor(name, (latest) => latest.status.phase !== 'Running' && isArchived(latest));
    done[name] = await server.json(`GET ${live(name)}`);
    expect(new Set(Object.values(phasesOf(done[name]))), name).toEqual(new Set(['Succeeded']));
    expect((await server.json(record(metadata.uid))).status.nodes, name).toEqual(done[name].status.nodes);
  }
  await expectEachStepOnce(installation);
  expect(['first', 'held', 'next'].map((step) => outputOf(done.running, step, 'reply'))).toEqual([
    'running.first',
    'running.held',
    'running.next',
  ]);
  expect(nodeOf(done.failed, 'make').finishedAt).toBe(nodeOf(failed, 'make').finishedAt);
  expect(nodeOf(done.offloaded, 'fill(19:19)')).toEqual(before.offloaded);
});

/** Helm returns while the old pods are still ending, and a forwarded port could lead to one of them. */
function untilOnlyNewPods({ name: namespace }) {
  const current = new Set(Object.values(images));
  return watchUntil(resources.pods, { namespace, labelSelector: 'app in (argo-server, workflow-controller)' }, (pods) =>
    pods.every(({ spec }) => current.has(spec.containers[0].image)),
  );
}
