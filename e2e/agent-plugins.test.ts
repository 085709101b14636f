import { randomBytes } from 'node:crypto';
import type { Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { beforeAll, describe, expect, test } from 'vitest';
import { agentsGone, chains, pluginConfigMap, single } from './support/agent/fixtures.ts';
import {
  allow,
  client,
  nodeOf,
  outputOf,
  readCase,
  readExample,
  systemNamespace,
  useSandbox,
  watchUntil,
  type Sandbox,
} from './support/index.ts';

const asking = (key: string, behaviour: string) => ({ plugin: { [key]: { do: behaviour } } });
const ends = (workflow: Workflow, name: string) => `${nodeOf(workflow, name).phase}: ${nodeOf(workflow, name).message}`;
const agentOf = (ns: Sandbox, workflow: Workflow) =>
  ns.waitForPods(workflow, (pods) =>
    pods.find(({ metadata }) => metadata.name?.endsWith('-agent') && !metadata.deletionTimestamp),
  );

describe('the protocol', () => {
  const ns = useSandbox('plugins');

  test('plugins are asked in turn, and those that cannot start fail only their own steps', async () => {
    await ns.apply(
      pluginConfigMap({ name: 'alpha', port: 4001, keys: ['alpha'] }),
      pluginConfigMap({ name: 'omega', port: 4002, keys: ['unnamed'] }),
      pluginConfigMap({ name: 'clashing', port: 4001 }),
      pluginConfigMap({ name: 'imageless', port: 4003, container: { image: 'Not An Image' } }),
      pluginConfigMap({
        name: 'refused',
        port: 4004,
        container: { volumeMounts: [{ name: 'absent', mountPath: '/a' }] },
      }),
      pluginConfigMap({ name: 'invalid', port: 4005, container: { securityContext: undefined } }),
    );
    const greeting = { inputs: { parameters: [{ name: 'who', value: 'you' }] }, ...asking('alpha', 'greet') };
    const done = await ns.run(
      chains({
        named: [greeting, asking('alpha', 'requeue'), asking('alpha', 'unavailable'), asking('alpha', 'crash')],
        unnamed: [asking('unnamed', 'greet')],
        ...Object.fromEntries(
          ['clashing', 'imageless', 'refused', 'invalid'].map((name) => [name, [asking(name, 'greet')]]),
        ),
      }),
    );
    expect(outputOf(done, 'named-0', 'greeting')).toBe('hello you');
    expect(['named-1', 'named-2', 'named-3', 'unnamed-0'].map((name) => ends(done, name))).toEqual([
      'Succeeded: call 3',
      'Succeeded: call 2',
      'Failed: 500 Internal Server Error: no',
      'Succeeded: omega',
    ]);
    expect(ends(done, 'clashing-0')).toBe(
      'Error: plugin "clashing" cannot start: its port 4001 is taken by plugin "alpha"',
    );
    expect(ends(done, 'imageless-0')).toContain('Error: plugin "imageless" cannot start: InvalidImageName');
    expect(ends(done, 'refused-0')).toMatch(/^Error: plugin "refused" cannot start: .*Not found: "absent"/);
    expect(ends(done, 'invalid-0')).toContain('securityContext is mandatory');
    await agentsGone(ns, done);
  });

  test("Argo's own workflow-level plugin runs unchanged", async () => {
    const done = await ns.run(readExample('workflow-level-executor-plugin.yaml'));
    expect(ends(done, 'WF')).toBe('Succeeded: Hello from a workflow-level executor plugin!');
  });
});

describe("plugins in the controller's namespace", () => {
  const ns = useSandbox('shared-plugins');
  const [shared, hidden] = ['shared', 'hidden'].map((name) => `${name}-${randomBytes(3).toString('hex')}`) as [
    string,
    string,
  ];

  beforeAll(async () => {
    // They want a token, so no other suite's workflow starts them.
    const installed = [shared, hidden].map((name, index) =>
      pluginConfigMap({ name, port: 4101 + index, origin: 'controller', wantsToken: true }, systemNamespace),
    );
    await Promise.all(installed.map((configMap) => client.create(resources.configMaps, configMap)));
    await ns.apply(pluginConfigMap({ name: hidden, port: 4103, keys: [hidden, 'unnamed'], origin: 'workflow' }));
    return () => Promise.all(installed.map(({ metadata }) => client.delete(resources.configMaps, metadata)));
  });

  const eventFor = (workflow: Workflow, reason: string) =>
    watchUntil(
      resources.events,
      { namespace: ns.name, fieldSelector: `involvedObject.uid=${workflow.metadata.uid},reason=${reason}` },
      (events) => events.find(({ message }) => message?.includes(shared)),
    );

  test("one whose account is missing does not disturb a workflow that uses another, and a name clash goes to the workflow's namespace", async () => {
    const submitted = await ns.submit(chains({ a: [asking(hidden, 'greet'), asking('unnamed', 'greet')] }));
    expect((await agentOf(ns, submitted)).spec?.containers.map(({ name }) => name)).toEqual([hidden, 'main']);
    const done = await ns.completed(submitted);
    expect([ends(done, 'a-0'), ends(done, 'a-1')]).toEqual(['Succeeded: workflow', 'Succeeded: workflow']);
    expect((await eventFor(done, 'PluginLeftOut')).message).toContain('no service account');
  });

  test("a workflow that names it lends it the workflow's account, and says so", async () => {
    const done = await ns.run(single(asking(shared, 'whoami')));
    expect(ends(done, 'WF')).toBe(`Succeeded: system:serviceaccount:${ns.name}:default in ${ns.name} from controller`);
    expect((await eventFor(done, 'PluginUsesWorkflowAccount')).message).toContain('runs as service account "default"');
  });
});

describe('retrying a plugin step', () => {
  const ns = useSandbox('plugin-retry');

  beforeAll(async () => {
    const account = 'flaky-executor-plugin';
    await ns.account(account, [allow('create', '', 'configmaps')]);
    const metadata = {
      name: `${account}.service-account-token`,
      annotations: { 'kubernetes.io/service-account.name': account },
    };
    await ns.apply({ apiVersion: 'v1', kind: 'Secret', type: 'kubernetes.io/service-account-token', metadata });
    await ns.apply(pluginConfigMap({ name: 'flaky', port: 4201, wantsToken: true }));
    await watchUntil(resources.secrets, { namespace: ns.name }, (secrets) => secrets.some(({ data }) => data?.token));
  });

  test.for([
    {
      way: 'label',
      retry: (name: string) => ns.kubectl(['label', 'workflow', name, 'workflows.argoproj.io/retry=true']),
    },
    { way: 'the stock CLI', retry: (name: string) => ns.archived(name).then(() => ns.argo(['retry', name])) },
  ])('a plugin with an account of its own fails once, and succeeds after a retry by $way', async ({ retry }) => {
    const failed = await ns.run(single(asking('flaky', 'failOnce')));
    expect(ends(failed, 'WF')).toBe('Failed: first call: 201');
    await retry(failed.metadata.name ?? '');
    await ns.waitFor(failed, ({ metadata }) => !metadata.labels?.['workflows.argoproj.io/retry']);
    const done = await ns.completed(failed);
    expect(done.status?.phase).toBe('Succeeded');
    expect(ends(done, 'WF')).toBe('Succeeded: second call');
  });

  test('retry-plugin-node: a new agent runs the step again', async () => {
    const submitted = await ns.submit(readCase('retry-plugin-node'));
    const firstAgent = await agentOf(ns, submitted);
    const failed = await ns.completed(submitted);
    expect(ends(failed, 'ask')).toMatch(/^Failed: no plugin executed the template/);
    await agentsGone(ns, failed);
    const before = await ns.podOf(failed, 'before');

    const retriedAt = Math.floor(Date.now() / 1000) * 1000;
    const [secondAgent] = await Promise.all([agentOf(ns, failed), ns.argo(['retry', failed.metadata.name ?? ''])]);
    const done = await ns.completed(failed);
    expect(secondAgent.metadata.uid).not.toBe(firstAgent.metadata.uid);
    expect(ends(done, 'ask')).toMatch(/^Failed: no plugin executed the template/);
    expect(Date.parse(nodeOf(done, 'ask').finishedAt ?? '')).toBeGreaterThanOrEqual(retriedAt);
    expect((await ns.podOf(done, 'before')).metadata.uid).toBe(before.metadata.uid);
  });
});
