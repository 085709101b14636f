import { labels, requestPatch } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { bucket, openKey, storedText } from './steps/store.ts';
import { client, eventually, nodeOf, useSandbox, watchUntil } from './support/index.ts';

const ns = useSandbox('artifact-gc', { rights: [] });

const output = (name, more) => ({ name, path: '/tmp/file', archive: { none: {} }, ...more });
const writing = (artifacts) => ({
  spec: {
    entrypoint: 'main',
    artifactGC: { strategy: 'OnWorkflowDeletion' },
    templates: [
      {
        name: 'main',
        container: { image: 'busybox', command: ['sh', '-c', 'printf hi > /tmp/file'] },
        outputs: { artifacts },
      },
    ],
  },
});
const untilGone = ({ metadata }) =>
  watchUntil(
    resources.workflows,
    { namespace: ns.name, fieldSelector: `metadata.name=${metadata.name}` },
    (left) => left.length === 0,
  );

test('artifacts go on completion or on deletion, or stay, under an account with no right', async () => {
  const artifacts = [
    output('early', { artifactGC: { strategy: 'OnWorkflowCompletion' } }),
    output('late'),
    output('kept', { artifactGC: { strategy: 'Never' } }),
  ];
  const isCollected = (workflow) => nodeOf(workflow, 'WF').outputs.artifacts[0].deleted;
  const workflow = await ns.waitFor(await ns.run(writing(artifacts)), isCollected);
  const stored = () =>
    Promise.all(artifacts.map(({ name }) => storedText(workflow, 'WF', name).catch((error) => error.name)));
  expect(await stored()).toEqual(['ArtifactNotFoundError', 'hi', 'hi']);

  await client.delete(resources.workflows, workflow.metadata);
  await untilGone(workflow);
  expect(await stored()).toEqual(['ArtifactNotFoundError', 'ArtifactNotFoundError', 'hi']);
});

test("deleting a running workflow collects what its steps save as they end, and an earlier run's artifacts", async () => {
  const s3 = { key: `${ns.name}/chosen` };
  const { spec } = writing([
    output('out'),
    output('kept', { artifactGC: { strategy: 'Never' } }),
    output('chosen', { s3 }),
  ]);
  const script = 'printf hi >/tmp/file; echo started; [ {{workflow.parameters.wait}} = yes ] && sleep 600';
  spec.templates[0].container.command = ['sh', '-c', script];
  const parameters = [{ name: 'wait', value: 'no' }];
  const workflow = await ns.run({ spec: { ...spec, archiveLogs: true, arguments: { parameters } } });
  const { name, uid } = workflow.metadata;
  const folder = `${ns.name}/${name}/${uid}`;

  const body = requestPatch({ kind: 'retry', options: { parameters: ['wait=yes'] } });
  await client.patch(resources.workflows, workflow.metadata, { type: 'merge', body });
  await ns.waitFor(workflow, ({ status }) => status.nodes?.[name]?.phase === 'Running');
  await eventually(async () => expect(await ns.logs(workflow, 'WF')).toBe('started\n'));
  await client.delete(resources.workflows, workflow.metadata);
  await untilGone(workflow);
  const left = await (await openKey(folder)).list();
  expect(left.sort()).toEqual([`${folder}/run_1/${name}/kept`, `${folder}/${name}/kept`].sort());
  expect(await (await openKey(s3.key)).list()).toEqual([]);
});

test('a failure holds the workflow and says why, and deleting the pod tries again', async () => {
  const { data } = await client.get(resources.secrets, { namespace: ns.name, name: 'my-minio-cred' });
  const secret = { metadata: { namespace: ns.name, name: 'withdrawn' }, data };
  await client.create(resources.secrets, secret);
  const s3 = { ...bucket, key: `${ns.name}/held`, secretKeySecret: { name: 'withdrawn', key: 'secretkey' } };
  const workflow = await ns.run(writing([output('held', { s3 })]));

  await client.delete(resources.secrets, secret.metadata);
  await client.delete(resources.workflows, workflow.metadata);
  const faultOf = ({ status }) => status.conditions.find(({ type }) => type === 'ArtifactGCError');
  expect(faultOf(await ns.waitFor(workflow, faultOf)).message).toMatch(
    /1 of 1 artifacts could not be deleted.*withdrawn/,
  );

  await client.create(resources.secrets, secret);
  const labelSelector = `${labels.component}=artifact-gc,${labels.workflow}=${workflow.metadata.name}`;
  await client.deleteCollection(resources.pods, { namespace: ns.name, labelSelector });
  await untilGone(workflow);
  await expect(storedText(workflow, 'WF', 'held')).rejects.toMatchObject({ name: 'ArtifactNotFoundError' });
});
