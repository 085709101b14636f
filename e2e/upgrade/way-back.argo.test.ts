import { join } from 'node:path';
import { resources } from '@tiphys/kube';
import { repositoryRoot } from '@tiphys/scripts';
import { expect, test } from 'vitest';
import { Controller } from '../bench/race/controller.ts';
import { provideEngine } from '../bench/race/engines.ts';
import { isArchived, psql } from '../database/support.ts';
import { images, serverOf } from '../install/support.ts';
import { client, eventually, nodeOf, phasesOf } from '../support/index.ts';
import { openResources } from '../support/survive/resources.ts';
import { Installation } from './installation.ts';
import { expectEachStepOnce, gate, leaveWorkflows, noise } from './workflows.ts';

const { TIPHYS_ARGO_CONTROLLER: controller, TIPHYS_ARGO_EXECUTOR: executor } = process.env;
if (!controller || !executor) {
  throw new Error(
    "Set TIPHYS_ARGO_CONTROLLER and TIPHYS_ARGO_EXECUTOR to Argo's programs, statically linked for the node.",
  );
}

test('Argo takes over what Tiphys has left, by the steps of the manual', async () => {
  await using installation = await Installation.prepare('way-back');
  const { home, ledger } = installation;
  await installation.install(join(repositoryRoot, 'deploy'), images);
  const { failed, archived } = await leaveWorkflows(installation);

  const inFlight = ['running', 'offloaded'];
  const suspend = (name, value) =>
    home.kubectl(['patch', 'wf', name, '--type=merge', `--patch={"spec":{"suspend":${value}}}`]);
  for (const name of inFlight) await suspend(name, true);
  {
    using server = await serverOf(home, 'http');
    await Promise.all([ledger.open(gate), openResources(home, gate)]);
    await eventually(async () => {
      const [running, offloaded] = await Promise.all(
        inFlight.map((name) => server.json(`GET /api/v1/workflows/${home.name}/${name}`)),
      );
      expect(phasesOf(running)).toMatchObject({
        held: 'Succeeded',
        plain: 'Succeeded',
        call: 'Succeeded',
        make: 'Succeeded',
      });
      expect(phasesOf(offloaded)).toMatchObject({ held: 'Succeeded' });
    });
  }
  await installation.uninstall();
  const left = await Promise.all(
    [resources.workflows, resources.pods].map((kind) => client.list(kind, { namespace: home.name })),
  );
  expect(left.flatMap(({ items }) => items).flatMap(({ metadata }) => metadata.finalizers ?? [])).toEqual([]);

  const argo = new Controller(home);
  const engine = await provideEngine('argo-100ms', { argo: { controller, executor } });
  await argo.start({ ...engine, config: { ...engine.config, ...installation.config } });
  const instance = `--instanceid=${home.name}`;
  for (const name of inFlight) await suspend(name, null);
  await home.argo(['resume', 'suspended', instance]);
  await home.argo(['retry', 'failed', instance, '--parameter=want=made']);

  const recordOf = async (uid) => {
    const [text] = await psql(home.name, `select workflow from argo_archived_workflows where uid = '${uid}'`);
    return JSON.parse(text);
  };
  const done = {};
  for (const name of [...inFlight, 'suspended', 'failed']) {
    const { metadata } = await home.waitFor(name, (latest) => latest.status.phase !== 'Running' && isArchived(latest));
    done[name] = await recordOf(metadata.uid);
    expect(new Set(Object.values(phasesOf(done[name]))), name).toEqual(new Set(['Succeeded']));
  }
  await expectEachStepOnce(installation);
  expect(nodeOf(done.failed, 'make').finishedAt).toBe(nodeOf(failed, 'make').finishedAt);
  expect(nodeOf(done.offloaded, 'fill(19:19)').inputs.parameters[0].value).toBe(noise);
  expect((await recordOf(archived.metadata.uid)).status.nodes).toEqual(archived.status.nodes);
  await argo.stop();
});
