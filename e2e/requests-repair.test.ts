import { annotations, answerTo, holdOf } from '@tiphys/core';
import { beforeAll, expect, test } from 'vitest';
import { sh, untilStopped } from './steps/templates.ts';
import {
  allow,
  apiUserRights,
  eventually,
  findNode,
  installedApi,
  nodeOf,
  phasesOf,
  readCase,
  tiphys,
  useSandbox,
} from './support/index.ts';
import { askByLabel } from './support/requests.ts';

const ns = useSandbox('repair');
let api;
beforeAll(async () => {
  api = installedApi.as(await ns.account('user', await apiUserRights()));
});

const cli = (verb, { metadata }, ...args) => tiphys([verb, metadata.name, ...args, '-n', ns.name]);
const templates = [
  { name: 'check', container: sh('echo "exiting with $0"; exit $0', { args: ['{{workflow.parameters.code}}'] }) },
  { name: 'long', container: untilStopped('echo told to stop') },
  { name: 'gate', suspend: {} },
];
const dag = (tasks, annotated = {}, more = []) => ({
  metadata: { annotations: annotated },
  spec: {
    entrypoint: 'main',
    arguments: { parameters: [{ name: 'code', value: '3' }] },
    templates: [{ name: 'main', dag: { tasks } }, ...templates, ...more],
  },
});
const inPhases = (phases) => (workflow) =>
  Object.entries(phases).every(([name, phase]) => findNode(workflow, name)?.phase === phase);

test('the stock CLI repairs a running workflow through the server, and the superseded attempts stay readable', async () => {
  const submitted = await ns.submit(
    dag([
      { name: 'check', template: 'check' },
      { name: 'undo', template: 'long', depends: 'check.Failed' },
      { name: 'other', template: 'long' },
    ]),
  );
  const before = await ns.waitFor(submitted, inPhases({ check: 'Failed', undo: 'Running', other: 'Running' }));
  const { name } = before.metadata;
  const other = await ns.podOf(before, 'other');
  await eventually(async () => expect(await ns.logs(before, 'undo')).toContain('started'));
  const why = await cli('why', before);
  expect(why).toMatch(/^check failed: .*exit code 3.*\n {2}exiting with 3\nTo run it again: tiphys retry /m);
  expect(why).toMatch(/^At work: (other, undo|undo, other)\.$/m);
  expect(await cli('retry', before, '--dry-run')).toContain(
    `Steps that would be stopped:\n  ${name}.undo, now Running`,
  );

  await api.argo(ns.name)(['retry', name, '-p', 'code=0']);
  const after = await ns.waitFor(before, inPhases({ check: 'Succeeded', undo: 'Omitted', other: 'Running' }));
  expect((await ns.podOf(after, 'other')).metadata.uid).toBe(other.metadata.uid);
  expect(await api.argo(ns.name)(['get', name, '--no-color'])).toMatch(/✔ check/);

  const path = `/api/v1/workflows/${ns.name}/${name}/history`;
  const { attempts, requests } = await api.json(`GET ${path}`);
  expect(requests).toMatchObject([{ kind: 'retry', applied: true, by: `system:serviceaccount:${ns.name}:user` }]);
  const logs = attempts.map(({ node, run }) => `GET ${path}/${node.id}/${run}/log`);
  expect(await Promise.all(logs.map((route) => api.json(route)))).toEqual([
    { containers: { main: 'started\ntold to stop\n' } },
    { containers: { main: 'exiting with 3\n' } },
  ]);
  const reader = installedApi.as(await ns.account('reader', [allow('get', 'argoproj.io', 'workflows')]));
  expect([(await reader.call(`GET ${path}`)).status, (await reader.call(logs[0])).status]).toEqual([200, 403]);
  expect(await cli('attempts', after, 'check', '--logs')).toMatch(
    /^check Failed: .*\n.*\n {2}output exitCode=3\n {2}log of main:\n {4}exiting with 3$/m,
  );

  await cli('stop', after, 'other', '--message=enough');
  expect(nodeOf(await ns.completed(after), 'other')).toMatchObject({ phase: 'Failed', message: 'enough' });
});

test('a held workflow keeps its daemon, takes a skip, and stops at a breakpoint', async () => {
  const count = {
    name: 'count',
    container: sh('exit 1'),
    outputs: { parameters: [{ name: 'n', valueFrom: { path: '/n' } }] },
  };
  const show = { name: 'show', inputs: { parameters: [{ name: 'n' }] }, container: sh('echo {{inputs.parameters.n}}') };
  const given = { parameters: [{ name: 'n', value: '{{tasks.count.outputs.parameters.n}}' }] };
  const tasks = [
    { name: 'db', template: 'db' },
    { name: 'count', template: 'count', depends: 'db' },
    { name: 'show', template: 'show', depends: 'count', arguments: given },
  ];
  const holds = { [annotations.onFailure]: 'hold', [annotations.breakBefore]: 'step=show' };
  const submitted = await ns.submit(
    dag(tasks, holds, [count, show, { name: 'db', daemon: true, container: untilStopped() }]),
  );
  const held = await ns.waitFor(submitted, ({ status }) => holdOf(status));
  expect(phasesOf(held)).toMatchObject({ db: 'Running', count: 'Failed' });
  expect(await cli('why', held)).toContain('is held for a repair');

  await expect(cli('skip', held, 'count')).rejects.toThrow('step "show" needs outputs.parameters.n');
  await cli('skip', held, 'main.count', '-o', 'n=42');
  const waiting = await ns.waitForNode(held, 'show', 'Pending');
  expect(nodeOf(waiting, 'show').inputs.parameters).toEqual([{ name: 'n', value: '42' }]);
  expect(await cli('why', waiting)).toMatch(
    /^show waits: Waiting at a breakpoint.*\nTo go on: tiphys resume \S+ show /m,
  );
  await cli('resume', waiting, 'show');

  const ended = await ns.completed(waiting);
  expect([ended.status.phase, await ns.logs(ended, 'show')]).toEqual(['Succeeded', '42\n']);
  expect(nodeOf(ended, 'db').startedAt).toBe(nodeOf(held, 'db').startedAt);
});

test('a retry with a mended template keeps the step that succeeded, and its claim', async () => {
  const [template, workflow] = readCase('retry-with-fixed-template').split('\n---\n');
  await ns.apply(template);
  const failed = await ns.run(workflow);
  await ns.apply(template.replace('caat /', 'cat /'));
  expect(await cli('why', failed)).toContain('--refresh-templates');
  expect(answerTo(await askByLabel(ns, failed, { kind: 'retry' }), 'retry').message).toContain('"mend-me" has changed');
  expect((await ns.completed(failed)).status.phase).toBe('Failed');

  await askByLabel(ns, failed, { kind: 'retry', options: { refreshTemplates: true } });
  const ended = await ns.completed(failed);
  expect([ended.status.phase, await ns.logs(ended, 'evaluate')]).toEqual(['Succeeded', 'weights\n']);
  expect(nodeOf(ended, 'train').finishedAt).toBe(nodeOf(failed, 'train').finishedAt);
});
