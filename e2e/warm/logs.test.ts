import { podName } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { beforeAll, expect, test } from 'vitest';
import { sequence, sh } from '../steps/templates.ts';
import { apiUserRights, client, installedApi, nodeOf, tiphys, useSandbox } from '../support/index.ts';
import { askByLabel } from '../support/requests.ts';
import { mended } from '../support/specs.ts';
import { isUp, warmly } from './support.ts';

const ns = useSandbox('warm-logs');
let api;

beforeAll(async () => {
  api = installedApi.as(await ns.account('reader', await apiUserRights()));
});

const pathOf = (workflow) => `/api/v1/workflows/${ns.name}/${workflow.metadata.name}`;
const podOf = (workflow, step) => podName(workflow, nodeOf(workflow, step));

async function linesOf(workflow, query = {}) {
  const search = new URLSearchParams({ 'logOptions.container': 'main', ...query });
  const messages = await Array.fromAsync(await api.stream(`GET ${pathOf(workflow)}/log?${search}`));
  return messages.map(({ result }) => result);
}
const contentOf = async (...given) => (await linesOf(...given)).map(({ content }) => content);

const talking = {
  a: { container: sh('echo one; echo two; printf "[b-1] open"') },
  b: { container: sh('echo three >&2') },
};

test.for([false, true])('each step has its own log, with archiveLogs: %s', async (archiveLogs) => {
  const workflow = await ns.run(warmly(sequence(talking, { archiveLogs })));
  const [a, b] = ['a', 'b'].map((step) => podOf(workflow, step));
  const all = [
    ...['one', 'two', '[b-1] open'].map((content) => ({ content, podName: a })),
    { content: 'three', podName: b },
  ];
  expect(await linesOf(workflow)).toEqual(all);
  expect(await linesOf(workflow, { 'logOptions.follow': 'true' })).toEqual(all);
  expect(await contentOf(workflow, { podName: b })).toEqual(['three']);
  expect(await contentOf(workflow, { podName: a, 'logOptions.tailLines': '2', grep: 'o$' })).toEqual(['two']);
  expect(await api.argo(ns.name)(['logs', '--no-color', workflow.metadata.name, b])).toBe(`${b}: three\n`);

  await ns.waitForPods(workflow, (pods) => !pods.some(isUp));
  await client.deleteCollection(resources.pods, {
    namespace: ns.name,
    labelSelector: `workflows.argoproj.io/workflow=${workflow.metadata.name}`,
  });
  await ns.waitForPods(workflow, (pods) => pods.length === 0);
  expect(await linesOf(workflow)).toEqual(archiveLogs ? all : []);
});

test('following one step gives its lines as they come, and ends with it while its worker runs the next', async () => {
  const submitted = await ns.submit(
    warmly(
      sequence({ a: { container: sh('echo one; sleep 4; echo two') }, b: { container: sh('echo three; sleep 300') } }),
    ),
  );
  const running = await ns.waitForNode(submitted, 'a', 'Running');
  expect(await contentOf(running, { podName: podOf(running, 'a'), 'logOptions.follow': 'true' })).toEqual([
    'one',
    'two',
  ]);
});

test('following the workflow from its start gives every line once', async () => {
  const submitted = await ns.submit(warmly(sequence(talking, { archiveLogs: true })));
  expect(await contentOf(submitted, { 'logOptions.follow': 'true' })).toEqual(
    expect.arrayContaining(['one', 'two', '[b-1] open', 'three']),
  );
  expect(await contentOf(await ns.completed(submitted))).toHaveLength(4);
});

test('after a retry a step has the new log, and the history the old', async () => {
  const gate = { container: sh('echo code {{workflow.parameters.code}}; exit {{workflow.parameters.code}}') };
  const failed = await ns.run(
    warmly(sequence({ a: talking.b, gate }, { arguments: { parameters: [{ name: 'code', value: '1' }] } })),
  );
  expect(await tiphys(['why', failed.metadata.name, '--namespace', ns.name])).toContain('code 1');
  await askByLabel(ns, failed, { kind: 'retry', options: mended });
  const workflow = await ns.completed(failed);
  expect(await contentOf(workflow)).toEqual(['three', 'code 0']);
  const { text } = await api.call(`GET ${pathOf(workflow)}/history/${nodeOf(workflow, 'gate').id}/1/log`);
  expect(JSON.parse(text)).toEqual({ containers: { main: 'code 1\n' } });
  expect(await tiphys(['attempts', workflow.metadata.name, '--logs', '--namespace', ns.name])).toContain('code 1');
});
