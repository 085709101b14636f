import { writeFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { labels } from '@tiphys/core';
import { beforeAll, describe, expect, test } from 'vitest';
import { apiUserRights, eventually, installedApi, nodeOf, outputOf, tokenOf, useSandbox } from '../support/index.ts';

const shell = (script) => ({ image: 'busybox', command: ['sh', '-c', script] });
const suspended = { entrypoint: 'main', templates: [{ name: 'main', suspend: {} }] };
/** It succeeds with no pod. */
const instant = { entrypoint: 'main', templates: [{ name: 'main', suspend: { duration: '0' } }] };

let folder;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'tiphys-e2e-'));
  return () => rm(folder, { recursive: true });
});

async function fileOf(kind, name, spec) {
  const file = join(await mkdtemp(join(folder, 'f')), `${name}.json`);
  await writeFile(file, JSON.stringify({ apiVersion: 'argoproj.io/v1alpha1', kind, metadata: { name }, spec }));
  return file;
}

describe.each(['gRPC', 'HTTP/1'])('the stock CLI over %s', (transport) => {
  const ns = useSandbox('cli');
  let argo;
  const json = async (...args) => JSON.parse(await argo([...args, '-o', 'json']));
  const submit = async (name, spec, ...flags) => argo(['submit', await fileOf('Workflow', name, spec), ...flags]);
  async function expectRefusal(args, message) {
    const { code, stdout, stderr } = await argo.attempt(args);
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(message)]);
  }

  beforeAll(async () => {
    argo = installedApi.as(await ns.account('user', await apiUserRights())).argo(ns.name, transport);
  });

  test('version', async () => {
    expect(await argo(['version', '--short'])).toMatch(/^argo-server: v4\.1\.2\+tiphys\./m);
  });

  test('lint, and dry runs', async () => {
    const broken = await fileOf('Workflow', 'broken', { ...instant, entrypoint: 'mian' });
    expect(await argo(['lint', await fileOf('Workflow', 'fine', instant)])).toContain('no linting errors found');
    await expectRefusal(['lint', broken], "template name 'mian' undefined");
    await expectRefusal(['submit', broken], 'InvalidArgument');
    expect(JSON.parse(await submit('dry', instant, '--server-dry-run', '-o', 'json')).metadata.uid).toBeDefined();
    await submit('dry', instant, '--dry-run', '-o', 'json');
    await expectRefusal(['get', 'dry'], 'NotFound');
  });

  test('submit, get, list, wait, watch and delete', async () => {
    await submit('basic', instant, '-l', 'suite=basic', '--wait');
    expect(await argo(['get', 'basic'])).toMatch(/Status: +Succeeded/);
    expect((await json('get', 'basic')).metadata.labels[labels.creator]).toBe(`system-serviceaccount-${ns.name}-user`);
    expect(await argo(['wait', 'basic'])).toContain('basic Succeeded');
    expect(await argo(['watch', 'basic'])).toMatch(/Status: +Succeeded/);
    await ns.completed('basic');
    expect(await argo(['list', '--completed', '--chunk-size=1', '-l', 'suite=basic'])).toMatch(/^basic +Succeeded/m);
    expect(await argo(['list', '--running', '-l', 'suite=basic'])).toContain('No workflows found');
    expect(await argo(['list', '--field-selector=metadata.name=basic', '-o', 'name'])).toBe('basic\n');
    await argo(['delete', '-l', 'suite=basic']);
    await expect(ns.get('basic')).rejects.toThrow('not found');
  });

  test('logs follow a workflow into pods that do not exist yet', async () => {
    const steps = [
      [{ name: 'a', template: 'a' }],
      [{ name: 'gate', template: 'gate' }],
      [{ name: 'b', template: 'b' }],
    ];
    const templates = [
      { name: 'main', steps },
      { name: 'a', container: shell('echo one; echo twö') },
      { name: 'gate', suspend: {} },
      { name: 'b', container: shell('echo three') },
    ];
    const linesIn = (text) => text.match(/(?<=: )(one|twö|three)/g);
    await submit('talks', { entrypoint: 'main', templates });
    const following = argo.start(['logs', 'talks', '--follow']);
    await following.printed(/twö/);
    await ns.waitForNode('talks', 'gate', 'Running');
    await argo(['resume', 'talks']);

    expect(linesIn((await following.ended).stdout)).toEqual(['one', 'twö', 'three']);
    const pod = await ns.podOf(await ns.completed('talks'), 'a');
    expect(linesIn(await argo(['logs', 'talks', '--grep', '^t']))).toEqual(['twö', 'three']);
    expect(linesIn(await argo(['logs', 'talks', pod.metadata.name, '--tail=1', '--since=1h']))).toEqual(['twö']);
  });

  test('retry --wait waits for the new run, and resubmit --memoized keeps what succeeded', async () => {
    const spec = {
      entrypoint: 'main',
      arguments: { parameters: [{ name: 'code', value: '1' }] },
      templates: [
        { name: 'main', steps: [[{ name: 'good', template: 'good' }], [{ name: 'flaky', template: 'flaky' }]] },
        { name: 'good', container: shell('true') },
        { name: 'flaky', container: shell('exit {{workflow.parameters.code}}') },
      ],
    };
    await submit('flaky', spec);
    const failed = await ns.completed('flaky');
    await expectRefusal(['wait', 'flaky'], 'flaky Failed');

    const again = await json('resubmit', 'flaky', '--memoized', '-p', 'code=0');
    expect(await argo(['retry', 'flaky', '-p', 'code=0', '--wait'])).toContain('flaky Succeeded');
    const retried = await ns.get('flaky');
    expect(retried.status.phase).toBe('Succeeded');
    expect(nodeOf(retried, 'good').startedAt).toBe(nodeOf(failed, 'good').startedAt);
    await expectRefusal(['retry', 'flaky'], 'To retry a succeeded workflow');
    await expectRefusal(['resubmit', 'flaky', '--memoized'], 'must be Failed/Error');

    const resubmitted = await ns.completed(again.metadata.name);
    expect([resubmitted.status.phase, nodeOf(resubmitted, 'good').phase]).toEqual(['Succeeded', 'Skipped']);
    expect(await ns.pods(resubmitted)).toHaveLength(1);
  });

  test('suspend, node set and resume', async () => {
    const outputs = { parameters: [{ name: 'answer', valueFrom: { supplied: {} } }] };
    await submit('asks', { entrypoint: 'main', templates: [{ name: 'main', suspend: {}, outputs }] });
    await ns.waitForNode('asks', 'WF', 'Running');
    await argo(['suspend', 'asks']);
    expect((await ns.get('asks')).spec.suspend).toBe(true);
    await argo(['node', 'set', 'asks', '--node-field-selector=templateName=main', '-p', 'answer=42']);
    await argo(['resume', 'asks']);

    const done = await ns.completed('asks');
    expect([done.status.phase, outputOf(done, 'WF', 'answer')]).toEqual(['Succeeded', '42']);
    expect(done.status.nodes.asks.message).toMatch(/^Resumed by: map\[.*User:system:serviceaccount:/);
    await expectRefusal(['suspend', 'asks'], 'cannot suspend completed workflows');
  });

  test.each(['Stop', 'Terminate'])('%s', async (action) => {
    const name = action.toLowerCase();
    await submit(name, suspended);
    await ns.waitForNode(name, 'WF', 'Running');
    await argo([name, name]);

    const { metadata, spec, status } = await ns.completed(name);
    expect([spec.shutdown, status.phase, metadata.labels[labels.action]]).toEqual([action, 'Failed', action]);
    await expectRefusal([name, name], 'cannot shutdown a completed workflow');
  });

  test.each([
    ['template', 'WorkflowTemplate'],
    ['cluster-template', 'ClusterWorkflowTemplate'],
  ])('%s create, lint, get, list, update and delete, and submit --from', async (command, kind) => {
    const admin = installedApi.as(await tokenOf('argo', 'developer')).argo(ns.name, transport);
    const run = (...args) => (kind === 'WorkflowTemplate' ? argo : admin)(args);
    const name = `${ns.name}-${command}`;
    const file = await fileOf(kind, name, suspended);

    expect(await run(command, 'lint', file)).toContain('no linting errors found');
    await expect(run(command, 'create', await fileOf(kind, name, { ...instant, onExit: 'none' }))).rejects.toThrow(
      'none',
    );
    await run(command, 'create', file);
    try {
      expect(await run(command, 'list')).toContain(name);
      await run(command, 'update', await fileOf(kind, name, instant));
      const { metadata, spec } = JSON.parse(await run(command, 'get', name, '-o', 'json'));
      expect(spec).toMatchObject(instant);
      expect(metadata.labels).toMatchObject({
        [labels.creator]: metadata.labels[labels.actor],
        [labels.action]: 'Update',
      });

      await run('submit', `--from=${kind.toLowerCase()}/${name}`, `--name=${command}`, '-p', 'a=1', '--wait');
      const started = await ns.completed(command);
      expect(started.spec.arguments.parameters).toEqual([{ name: 'a', value: '1' }]);
      expect(
        started.metadata.labels[kind === 'WorkflowTemplate' ? labels.workflowTemplate : labels.clusterWorkflowTemplate],
      ).toBe(name);
    } finally {
      await run(command, 'delete', name);
    }
    await expect(run(command, 'get', name)).rejects.toThrow('NotFound');
  });

  describe('in a namespace of its own', () => {
    const alone = useSandbox('latest');

    test('@latest is the newest workflow, and resubmit makes a newer', async () => {
      const own = installedApi.as(await alone.account('user', await apiUserRights())).argo(alone.name, transport);
      expect((await own.attempt(['get', '@latest'])).stderr).toContain('There is no workflow');
      const { metadata } = await alone.run({ metadata: { name: 'first' }, spec: instant });
      // Creation times are whole seconds.
      await eventually(() => expect(Date.now() - Date.parse(metadata.creationTimestamp)).toBeGreaterThan(1000));

      const again = JSON.parse(await own(['resubmit', '@latest', '-o', 'json']));
      expect(again.metadata.labels[labels.resubmittedFrom]).toBe('first');
      expect(await own(['get', '@latest', '-o', 'name'])).toBe(`${again.metadata.name}\n`);
      expect(await own(['watch', '@latest'])).toContain(again.metadata.name);
    });
  });
});
