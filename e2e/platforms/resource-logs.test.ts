import { podName } from '@tiphys/core';
import { beforeAll, expect, test } from 'vitest';
import { single } from '../steps/templates.ts';
import { agentRights, allow, apiUserRights, eventually, installedApi, nodeOf, useSandbox } from '../support/index.ts';

const sandbox = useSandbox('resource-logs', {
  rights: [...agentRights, allow('create get list watch', '', 'configmaps')],
});
let argo;

beforeAll(async () => {
  const rights = [...(await apiUserRights()), allow('get', '', 'secrets')];
  argo = installedApi.as(await sandbox.account('user', rights)).argo(sandbox.name);
});

test.each([false, true])('a resource step has a log, live and afterwards, with archiveLogs %s', async (archiveLogs) => {
  const name = `made-${archiveLogs}`;
  const manifest = JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });
  const submitted = await sandbox.submit(
    single({ resource: { action: 'create', manifest, successCondition: 'data.done == yes' } }, { archiveLogs }),
  );
  const workflow = await sandbox.waitForNode(submitted, 'WF', 'Running');
  const logs = ['logs', workflow.metadata.name];
  const ofStep = [...logs, podName(workflow, nodeOf(workflow, 'WF'))];
  const following = argo([...ofStep, '--follow']);
  await eventually(async () => {
    for (const printed of [await sandbox.argo(logs), await argo(logs), await argo(ofStep)])
      expect(printed).toContain(`${name} created`);
  });
  expect(await argo(ofStep)).not.toContain('The agent has started');

  await sandbox.kubectl(['patch', 'configmap', name, '--patch={"data":{"done":"yes"}}']);
  expect((await following).match(/ created|Waiting for/g)).toEqual([' created', 'Waiting for']);
  await sandbox.completed(workflow);
  await sandbox.waitForPods(workflow, (pods) => pods.length === 0);
  for (const args of [logs, ofStep])
    expect(await argo(args)).toMatch(archiveLogs ? / created.*\n.*\n.* Succeeded/ : / Succeeded/);
});
