import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { podName } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { afterAll, describe, expect, test } from 'vitest';
import { client, cluster, findNode, nodeOf, phasesOf, tiphys, useSandbox } from './support/index.ts';

const sandbox = useSandbox('cli');
const here = ['-n', sandbox.name];
const folder = await mkdtemp(join(tmpdir(), 'tiphys-cli-'));
afterAll(() => rm(folder, { recursive: true }));

const submitted = /Submitted workflow (\S+)/;

async function fileWith(name, spec) {
  const workflow = { apiVersion: 'argoproj.io/v1alpha1', kind: 'Workflow', metadata: { name }, spec };
  await writeFile(join(folder, name), JSON.stringify(workflow));
  return join(folder, name);
}

const waitsForever = {
  entrypoint: 'wait',
  onExit: 'tidy',
  templates: [
    { name: 'wait', suspend: {} },
    { name: 'tidy', container: { image: 'busybox', command: ['true'] } },
  ],
};

describe('run', () => {
  test('shows each step, prints Succeeded and exits with 0', async () => {
    const printed = await tiphys(['run', 'examples/dag.yaml', '-p', 'project=a=b c', ...here]);
    const name = submitted.exec(printed)[1];
    for (const step of ['fetch', 'build', 'test(0:unit)', 'test(1:integration)', 'publish']) {
      expect(printed).toContain(`Succeeded  ${name}.${step}  `);
    }
    expect(printed).toMatch(/\nSucceeded after \w+\n$/);
    expect(await sandbox.logs(await sandbox.completed(name), 'publish')).toBe('publishing a=b c\n');
  });

  test('passes results between the steps of the fan-out example', async () => {
    const printed = await tiphys([
      'run',
      'examples/fan-out.yaml',
      '-p',
      'count=2',
      '--kubeconfig',
      cluster.kubeconfig,
      ...here,
    ]);
    const { status } = await sandbox.completed(submitted.exec(printed)[1]);
    expect(status.outputs.parameters).toMatchObject([{ name: 'sum', value: '5' }]);
  });

  test('applies the templates of its file first, also when they have changed', async () => {
    const templates = [{ name: 'greet', container: { image: 'busybox', command: ['false'] } }];
    const stale = { metadata: { namespace: sandbox.name, name: 'greeting' }, spec: { entrypoint: 'greet', templates } };
    await client.create(resources.workflowTemplates, stale);
    const printed = await tiphys(['run', 'examples/template.yaml', '-p', 'name=Jason', ...here]);
    expect(await sandbox.logs(await sandbox.completed(submitted.exec(printed)[1]), 'WF')).toBe('hello, Jason\n');
  });

  test('runs a template of its file, and then one of the cluster from another entrypoint', async () => {
    const say = (name) => ({
      name,
      container: { image: 'busybox', command: ['echo', name, '{{workflow.parameters.to}}'] },
    });
    const spec = {
      entrypoint: 'hello',
      arguments: { parameters: [{ name: 'to' }] },
      templates: ['hello', 'bye'].map(say),
    };
    const template = {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'WorkflowTemplate',
      metadata: { name: 'alone' },
      spec,
    };
    await writeFile(join(folder, 'alone'), JSON.stringify(template));
    const logOfRun = async (...args) => {
      const printed = await tiphys(['run', ...args, '-p', 'to=Argus', ...here]);
      return sandbox.logs(await sandbox.completed(submitted.exec(printed)[1]), 'WF');
    };
    expect(await logOfRun(join(folder, 'alone'))).toBe('hello Argus\n');
    expect(await logOfRun('--from', 'workflowtemplate/alone', '--entrypoint', 'bye')).toBe('bye Argus\n');
  });

  test("prints the failed step's last log lines, without their control characters", async () => {
    const script = String.raw`seq 30; printf '  \033[31mbroken\033[0m\a\n'; exit 3`;
    const templates = [{ name: 'main', container: { image: 'busybox', command: ['sh', '-c', script] } }];
    const { stderr } = await tiphys.attempt([
      'run',
      await fileWith('logged', { entrypoint: 'main', templates }),
      ...here,
    ]);
    const numbers = Array.from({ length: 19 }, (_, index) => `  ${index + 12}`);
    expect(stderr.split('\n').slice(1)).toEqual(['Last log lines of logged:', ...numbers, '    broken', '']);
  });

  test('exits with 1 and the message when the controller refuses the workflow, and when its name is taken', async () => {
    const file = await fileWith('refused', { ...waitsForever, entrypoint: 'nowhere' });
    const refused = await tiphys.attempt(['run', file, ...here]);
    expect(refused).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/Failed after \w+: .*entrypoint.*nowhere/),
    });
    const again = await tiphys.attempt(['run', file, ...here]);
    expect(again).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/\ntiphys: workflow "refused" already exists\. Delete it/),
    });
  });

  test('leaves the workflow running on Ctrl-C, and says how to stop it', async () => {
    const running = tiphys.start(['run', await fileWith('interrupted', waitsForever), ...here]);
    await running.printed(/Running +interrupted/);
    running.process.kill('SIGINT');
    const { code, stderr } = await running.ended;
    expect(code).toBe(130);
    expect((await sandbox.get('interrupted')).status.phase).toBe('Running');

    await tiphys(/To stop it: tiphys (.*)/.exec(stderr)[1].split(' '));
    expect(phasesOf(await sandbox.completed('interrupted'))).toEqual({ WF: 'Failed', 'WF.onExit': 'Succeeded' });
  });

  test.runIf(cluster.isSealed)(
    'names tiphys load for a missing image, and exits when the workflow is deleted',
    async () => {
      const templates = [{ name: 'main', container: { image: 'not-loaded:1', command: ['true'] } }];
      const running = tiphys.start(['run', await fileWith('imageless', { entrypoint: 'main', templates }), ...here]);
      await running.printed(/waits for the image not-loaded:1.*`tiphys load ARCHIVE`/);
      await client.delete(resources.workflows, (await sandbox.get('imageless')).metadata);
      expect(await running.ended).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('was deleted before it ended'),
      });
    },
  );
});

test('a failed run exits with 1, and retry runs only what failed', async () => {
  const { code, stdout } = await tiphys.attempt(['run', 'examples/retry.yaml', ...here]);
  expect({ code, stdout }).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /\nFailed after \w+: child '.*' failed: step 'check': main: Error \(exit code 1\)\n$/,
    ),
  });
  const failed = await sandbox.completed(submitted.exec(stdout)[1]);
  const { name } = failed.metadata;
  const kept = await sandbox.podOf(failed, 'roll-out');

  const pods = ['check(0)', 'check(1)', 'WF.onExit'].map((node) => podName(failed, nodeOf(failed, node)));
  expect((await tiphys(['retry', name, '--dry-run', ...here])).split('\n')).toEqual([
    'Steps that would run again:',
    `  ${name}[1].check, now Failed`,
    `  ${name}[1].check(0), now Failed`,
    `  ${name}[1].check(1), now Failed`,
    `  ${name}.onExit, now Succeeded`,
    'Pods that would be deleted:',
    ...pods.toSorted().map((pod) => `  ${pod}`),
    'Steps that have not started would follow. Nothing was changed.',
    '',
  ]);
  expect((await sandbox.get(name)).status).toEqual(failed.status);

  expect(await tiphys(['retry', name, '-p', 'healthy=true', ...here])).toBe(`Workflow ${name} runs again\n`);
  const retried = await sandbox.completed(name);
  expect(retried.status.phase).toBe('Succeeded');
  expect(nodeOf(retried, 'check(0)').phase).toBe('Succeeded');
  expect((await sandbox.podOf(retried, 'roll-out')).metadata.uid).toBe(kept.metadata.uid);

  const refused = await tiphys.attempt(['retry', name, ...here]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('tiphys: To retry a succeeded workflow') });
});

test('terminate skips the exit handler, and a request for no workflow says so', async () => {
  const workflow = await sandbox.waitForNode(await sandbox.submit({ spec: waitsForever }), 'WF', 'Running');
  await tiphys(['terminate', workflow.metadata.name, ...here]);
  const ended = await sandbox.completed(workflow);
  expect(ended.status).toMatchObject({ phase: 'Failed', message: expect.stringContaining('Terminate') });
  expect(findNode(ended, 'WF.onExit')).toBeUndefined();

  const missing = await tiphys.attempt(['stop', 'nothing', ...here]);
  expect(missing).toMatchObject({
    code: 1,
    stderr: `Using the development cluster ${cluster.name}\ntiphys: workflows.argoproj.io "nothing" not found\n`,
  });
});

test('lint reads the templates that no file holds from the cluster, and those that they refer to', async () => {
  const calling = (name, template) => ({ name: 'main', steps: [[{ name: 'a', templateRef: { name, template } }]] });
  const resource = (name, template) => ({
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'WorkflowTemplate',
    metadata: { name },
    spec: { templates: [template] },
  });
  await sandbox.apply(resource('lint-outer', calling('lint-inner', 'main')));
  const lint = (template) =>
    tiphys.attempt(['lint', '-', '--templates', 'cluster', ...here], {
      input: JSON.stringify(resource('own', calling('lint-outer', template))),
    });
  expect(await lint('main')).toMatchObject({ code: 1, stdout: expect.stringContaining('"lint-inner" not found') });
  await sandbox.apply(resource('lint-inner', { name: 'main', suspend: {} }));
  expect(await lint('main')).toMatchObject({ code: 0, stdout: '' });
  expect(await lint('mian')).toMatchObject({ code: 1, stdout: expect.stringContaining('Did you mean "main"?') });
});
