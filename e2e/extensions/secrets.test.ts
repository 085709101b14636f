import { labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { beforeAll, expect, test } from 'vitest';
import { storedText } from '../steps/store.ts';
import { busybox, endOf, fromFile, sh } from '../steps/templates.ts';
import { startEchoServer } from '../support/agent/fixtures.ts';
import {
  agentRights,
  allow,
  apiUserRights,
  client,
  controllerPods,
  eventually,
  executorRights,
  installedApi,
  logOf,
  nodeOf,
  phasesOf,
  useSandbox,
} from '../support/index.ts';
import { stockCliAsker } from '../support/requests.ts';

const ns = useSandbox('secrets', { rights: [...executorRights, ...agentRights, allow('get create', '', 'secrets')] });
const word = 'hunter2xq';
/** What a shell, the kubelet and YAML would each read as syntax. */
const value = `${word}: $(HOME) $$ "a" #b`;
const tag = '{{inputs.parameters.token}}';
const secret = (key, more = {}) => ({ secretKeyRef: { name: 'credentials', key, ...more } });

beforeAll(() =>
  client.create(resources.secrets, {
    metadata: { namespace: ns.name, name: 'credentials' },
    stringData: { token: value, word: `${word}\n` },
  }),
);

function workflowOf(templates, key = 'token', spec = {}) {
  const given = { parameters: [{ name: 'token', value: '{{workflow.parameters.token}}' }] };
  const tasks = Object.keys(templates).map((name) => ({ name, template: name, arguments: given }));
  const all = Object.entries<any>(templates).map(([name, { extra = [], ...template }]) => ({
    name,
    inputs: { parameters: [{ name: 'token' }, ...extra] },
    ...template,
  }));
  const parameters = [
    { name: 'token', valueFrom: secret(key) },
    { name: 'code', value: '1' },
  ];
  return {
    spec: {
      entrypoint: 'main',
      arguments: { parameters },
      templates: [{ name: 'main', dag: { tasks, failFast: false } }, ...all],
      ...spec,
    },
  };
}

async function expectNoTrace({ metadata: { name, uid } }) {
  const api = installedApi.as(await ns.account(`reader-${name}`, await apiUserRights()));
  await ns.archived(name);
  const pods = await ns.pods(name);
  const ours = [
    ...(await controllerPods()).map((pod) => logOf(pod, {})),
    ...pods.filter(({ spec }) => spec.containers.length > 1).map((pod) => logOf(pod, { container: 'wait' })),
  ];
  const texts = [
    await ns.kubectl(['get', 'workflows,workflowtasksets,workflowtaskresults,configmaps', '-o=json']),
    await ns.kubectl(['get', 'events', '--field-selector=involvedObject.kind=Workflow', '-o=json']),
    JSON.stringify([
      pods.map(({ metadata, spec }) => [metadata, spec]),
      await api.json(`GET /api/v1/archived-workflows/${uid}`),
    ]),
    ...(await Promise.all(ours)),
  ];
  expect(texts.filter((text) => text.includes(word))).toEqual([]);
}

test('a secret reaches containers and scripts, and is masked on its way back', async () => {
  const workflow = await ns.run(
    workflowOf({
      plain: {
        extra: [{ name: 'none', valueFrom: secret('missing', { optional: true }) }],
        container: sh('echo "$1|$2|$TOKEN"', {
          args: ['sh', `$(echo ${tag})`, '<{{inputs.parameters.none}}>'],
          env: [{ name: 'TOKEN', value: `$${tag}` }],
        }),
      },
      script: {
        archiveLocation: { archiveLogs: true },
        script: {
          ...busybox,
          command: ['sh'],
          source: `echo 'is ${tag}!' | tee /tmp/out; printf %s '${tag}' | base64`,
        },
        outputs: { parameters: [fromFile('out', '/tmp/out')] },
      },
      large: { container: sh('echo "$1"', { args: ['sh', tag, 'x'.repeat(100_000), 'x'.repeat(100_000)] }) },
      message: { container: sh('echo "$0" >/dev/termination-log; false', { args: [tag] }) },
      unknown: {
        container: { ...busybox, command: [tag] },
        outputs: { parameters: [fromFile('out', '/tmp/out', { default: '' })] },
      },
    }),
  );
  expect(await ns.logs(workflow, 'plain')).toBe(`$(echo ${value})|<>|$${value}\n`);
  expect(await ns.logs(workflow, 'large')).toBe(`${value}\n`);
  expect(await ns.logs(workflow, 'script')).toContain(`is ${value}!`);
  expect(nodeOf(workflow, 'script').outputs.parameters[0].value).toBe('is [redacted]!');
  expect(await storedText(workflow, 'script', 'main-logs')).toMatch(/^is \[redacted]!\n\[redacted]=*\n$/);
  expect(endOf(workflow, 'message')).toContain('the message is left out');
  await expectNoTrace(workflow);
});

test('a secret reaches HTTP and resource steps, and is masked in their replies', async () => {
  const url = await startEchoServer(ns);
  const manifest = `{apiVersion: v1, kind: Secret, metadata: {name: copy}, stringData: {token: "<${tag}>"}}`;
  const named = { name: 'word', valueFrom: secret('word') };
  const workflow = await ns.run(
    workflowOf({
      call: {
        extra: [named],
        http: {
          url: `${url}/{{inputs.parameters.word}}`,
          method: 'POST',
          body: tag,
          headers: [{ name: 'X-Token', value: 'Bearer {{inputs.parameters.word}}' }],
          successCondition: 'response.body contains "Bearer hunter" && response.body contains "$(HOME) $$"',
        },
      },
      copy: { resource: { action: 'create', manifest } },
      refused: {
        extra: [named],
        resource: {
          action: 'get',
          manifest: '{apiVersion: v1, kind: Secret, metadata: {name: "{{inputs.parameters.word}}"}}',
        },
      },
    }),
  );
  expect(phasesOf(workflow)).toEqual({ WF: 'Failed', call: 'Succeeded', copy: 'Succeeded', refused: 'Failed' });
  expect(nodeOf(workflow, 'call').outputs.result).toContain('Bearer [redacted]');
  expect(endOf(workflow, 'refused')).toContain('[redacted]');
  expect(await ns.kubectl(['logs', 'echo'])).toContain(`/${word} `);
  expect(atob((await client.get(resources.secrets, { namespace: ns.name, name: 'copy' })).data.token)).toBe(
    `<${value}>`,
  );
  await expectNoTrace(workflow);
});

test("a secret survives the stock CLI's own retry and the server's resubmit", async () => {
  const failed = await ns.run(
    workflowOf({ a: { container: sh('echo "$0"; exit {{workflow.parameters.code}}', { args: [tag] }) } }),
  );
  const { name } = failed.metadata;
  const api = installedApi.as(await ns.account('user', await apiUserRights()));
  await expect(ns.argo(['resubmit', name, '-p', 'code=0'])).rejects.toThrow('token.valueFrom only allows');
  await api.argo(ns.name)(['resubmit', name, '-p', 'code=0']);
  await stockCliAsker(ns).retry(failed, { parameters: ['code=0'] });
  const copies = await eventually(async () => {
    const { items } = await client.list(resources.workflows, {
      namespace: ns.name,
      labelSelector: `${labels.resubmittedFrom}=${name}`,
    });
    expect(items).toHaveLength(1);
    return items;
  });
  for (const each of [failed, ...copies]) {
    const ended = await ns.completed(each);
    expect([ended.status.phase, await ns.logs(ended, 'a')]).toEqual(['Succeeded', `${value}\n`]);
  }
});
