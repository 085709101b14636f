import { hash } from 'node:crypto';
import { labels, ownedByWorkflow, identityOf, readYaml } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { describe, expect, test } from 'vitest';
import { client, eventually, nodeOf, outputOf, useSandbox } from '../support/index.ts';
import { keyOfOutput, storedText } from './store.ts';
import { busybox, endOf, fromFile, sequence, sh, single } from './templates.ts';

const ns = useSandbox('outputs');
const large = {
  container: sh('head -c 150000 /dev/urandom | base64 -w0 >/tmp/large'),
  outputs: { parameters: [fromFile('large', '/tmp/large')] },
};

test('a result, an exit code and files reach the next step, which is plain', async () => {
  const source = `echo noise >&2; printf 'two\\nlines\\n\\n' >/tmp/p; chmod 600 /tmp/p; echo "$0 $ARGO_INCLUDE_SCRIPT_OUTPUT"`;
  const tags = '{{steps.write.outputs.result}} {{steps.write.exitCode}} {{workflow.outputs.parameters.shared}}';
  const workflow = await ns.run(
    sequence({
      write: {
        script: { ...busybox, command: ['sh'], source },
        outputs: {
          parameters: [
            fromFile('file', '/tmp/p'),
            { ...fromFile('absent', '/tmp/none', { default: 'fallback' }), globalName: 'shared' },
          ],
        },
      },
      read: {
        arguments: { parameters: [{ name: 'all', value: tags }] },
        inputs: { parameters: [{ name: 'all' }] },
        container: sh('echo {{inputs.parameters.all}} $ARGO_CONTAINER_NAME $ARGO_NODE_ID $(env | grep ^ARGO_PROG)'),
      },
    }),
  );
  expect(outputOf(workflow, 'write', 'file')).toBe('two\nlines\n');
  expect(await ns.logs(workflow, 'read')).toBe(
    `/argo/staging/script true 0 fallback main ${nodeOf(workflow, 'read').id} ARGO_PROGRESS_FILE=/dev/null\n`,
  );
  const { spec } = await ns.podOf(workflow, 'read');
  expect([spec.containers.length, spec.containers[0].command[0], spec.initContainers]).toEqual([1, 'sh', undefined]);
});

const reading = (template) => ({
  arguments: { parameters: [{ name: 'text', value: '{{steps.write.outputs.result}}' }] },
  inputs: { parameters: [{ name: 'text' }] },
  ...template,
});

test('a result of 1 MiB of markup reaches a script and an argument whole', async () => {
  const text = `(seq 20000; yes '<a href="x">&</a>') | head -c 1048576`;
  const source = `cat >/tmp/text <<'END'\n{{inputs.parameters.text}}\nEND\nhead -c -1 /tmp/text | md5sum`;
  const workflow = await ns.run(
    sequence({
      write: { container: sh(`set +e; ${text} >/tmp/text; cat /tmp/text`) },
      script: reading({ script: { ...busybox, command: ['sh'], source } }),
      argument: reading({ container: sh('md5sum <"${0#@}"', { args: ['{{inputs.parameters.text}}'] }) }),
    }),
  );
  const numbers = Array.from({ length: 20_000 }, (_, index) => `${index + 1}\n`).join('');
  const sum = `${hash('md5', numbers.padEnd(2 ** 20, '<a href="x">&</a>\n'))}  -\n`;
  expect([await ns.logs(workflow, 'script'), await ns.logs(workflow, 'argument')]).toEqual([sum, sum]);
});

test('a larger result fails its step with the remedy', async () => {
  const write = { container: sh('yes | head -c 1048578') };
  const workflow = await ns.run(sequence({ write, read: reading({ container: sh('true') }) }));
  expect(endOf(workflow, 'write')).toMatch(/^Error: the result: standard output has 1048578 bytes.*artifact/);
});

test("a 200 KB output goes through a task result, and one that is made under the step's name does not count", async () => {
  const submitted = await ns.submit(single(large, { suspend: true }));
  const { name } = submitted.metadata;
  await client.create(resources.workflowTaskResults, {
    metadata: {
      namespace: ns.name,
      name,
      labels: { [labels.workflow]: name, [labels.outputsReported]: 'true' },
      ownerReferences: [ownedByWorkflow(identityOf(submitted))],
    },
    outputs: { parameters: [{ name: 'large', value: 'forged' }] },
    progress: '7/9',
  });
  await ns.argo(['resume', name]);
  const workflow = await ns.completed(submitted);
  expect([outputOf(workflow, 'WF', 'large').length, workflow.status.progress]).toEqual([200_000, '1/1']);
  await eventually(async () => {
    const query = { namespace: ns.name, labelSelector: `${labels.workflow}=${name}` };
    expect((await client.list(resources.workflowTaskResults, query)).items).toEqual([]);
  });
});

describe('a step that is ended during an upload keeps what it saved, and names the rest, on', () => {
  const stop = ({ metadata }) =>
    client.patch(resources.workflows, metadata, { type: 'merge', body: { spec: { shutdown: 'Stop' } } });
  const evict = ({ metadata: { name } }) =>
    client.request({
      method: 'POST',
      path: `/api/v1/namespaces/${ns.name}/pods/${name}/eviction`,
      body: { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name } },
    });

  test.each([
    ['a stop', stop, /^Failed: .*Stop.*\. Not saved: output artifact slow$/],
    ['an eviction', evict, /^Error: pod deleted: .*\. Not saved: output artifact slow$/],
  ])('%s', async (_, end, message) => {
    const silent = await ns.submit(single({ container: sh('nc -ll -p 8080 -e sleep 300') }));
    const { status } = await ns.podOf(await ns.waitForNode(silent, 'WF', 'Running'), 'WF');
    const file = { path: '/tmp/said', archive: { none: {} } };
    const template = {
      container: sh('echo said | tee /tmp/said', { resources: { requests: { memory: '8Mi' } } }),
      podSpecPatch: 'terminationGracePeriodSeconds: 5',
      outputs: {
        parameters: [fromFile('said', '/tmp/said')],
        artifacts: [
          { name: 'quick', ...file },
          { name: 'slow', ...file, http: { url: `http://${status.podIP}:8080/slow` } },
        ],
      },
    };
    const started = await ns.waitForNode(await ns.submit(single(template, { archiveLogs: true })), 'WF', 'Running');
    await eventually(async () => expect(await ns.logs(started, 'WF', 'wait')).toContain('quick'));
    await end(started);
    const workflow = await ns.completed(started);
    expect(endOf(workflow)).toMatch(message);
    expect([nodeOf(workflow, 'WF').outputs.exitCode, outputOf(workflow, 'WF', 'said')]).toEqual(['0', 'said']);
    for (const name of ['quick', 'main-logs']) expect(await storedText(workflow, 'WF', name)).toBe('said\n');
  });
});

test("a manual retry keeps the failed run's log, though both runs have one folder", async () => {
  const template = {
    container: sh('echo {{workflow.parameters.code}}; exit {{workflow.parameters.code}}'),
    archiveLocation: { archiveLogs: true, s3: { key: `${ns.name}/retried` } },
  };
  const failed = await ns.run(single(template, { arguments: { parameters: [{ name: 'code', value: '1' }] } }));
  await ns.argo(['retry', failed.metadata.name, '-p', 'code=0']);
  const retried = await ns.waitFor(failed, ({ status }) => status?.phase === 'Succeeded');
  expect(keyOfOutput(failed, 'WF', 'main-logs')).toBe(`${ns.name}/retried/main.log`);
  expect([await storedText(failed, 'WF', 'main-logs'), await storedText(retried, 'WF', 'main-logs')]).toEqual([
    '1\n',
    '0\n',
  ]);
});

test('without the right to write a task result, a 200 KB output fails and names that right', async () => {
  await ns.account('no-rights', []);
  const workflow = await ns.run(single(large, { serviceAccountName: 'no-rights' }));
  expect(endOf(workflow)).toMatch(/^Error: .*"no-rights" may not.*create and patch on workflowtaskresults/);
});

test("the executor's own service account writes the task result when the pod has no token", async () => {
  await ns.apply(`
    apiVersion: v1
    kind: Secret
    type: kubernetes.io/service-account-token
    metadata: { name: default.service-account-token, annotations: { kubernetes.io/service-account.name: default } }
  `);
  const secret = { namespace: ns.name, name: 'default.service-account-token' };
  await eventually(async () => expect((await client.get(resources.secrets, secret)).data?.token).toBeTruthy());
  const spec = { automountServiceAccountToken: false, executor: { serviceAccountName: 'default' } };
  expect(outputOf(await ns.run(single(large, spec)), 'WF', 'large')).toHaveLength(200_000);
});

test('a step reports its own progress while it runs', async () => {
  const workflow = await ns.submit(single({ container: sh('echo 3/8 >$ARGO_PROGRESS_FILE; sleep 300') }));
  const reporting = await ns.waitFor(workflow, ({ status }) => status?.progress === '3/8');
  expect(nodeOf(reporting, 'WF')).toMatchObject({ phase: 'Running', progress: '3/8' });
});

test('arguments over 128 KiB reach the command, and a single one of that size as a file', async () => {
  const container = sh('echo $# ${#1} $(wc -c <"${2#@}") $3 $(wc -c <$ARGO_CONTAINER_ARGS_FILE)', {
    args: ['name', 'x'.repeat(100_000), 'y'.repeat(140_000), 'last'],
  });
  expect(await ns.logs(await ns.run(single({ container })), 'WF')).toBe('3 100000 140000 last 240021\n');
});

test('a step does not run a script whose ConfigMap has been replaced', async () => {
  const again = readYaml(`
    spec:
      entrypoint: main
      templates:
        - name: main
          steps: [[{ name: first, template: say }], [{ name: pause, template: pause }], [{ name: second, template: say }]]
        - { name: pause, suspend: {} }
        - name: say
          script: { image: busybox, imagePullPolicy: IfNotPresent, command: [sh], source: echo genuine }
  `);
  const workflow = await ns.waitForNode(await ns.submit(again), 'pause', 'Running');
  const { volumes } = (await ns.podOf(workflow, 'first')).spec;
  const metadata = { namespace: ns.name, name: volumes.find(({ name }) => name === 'argo-script').configMap.name };
  await client.delete(resources.configMaps, metadata);
  await client.create(resources.configMaps, { metadata, immutable: true, data: { script: 'echo other' } });
  await ns.argo(['resume', workflow.metadata.name]);
  expect(endOf(await ns.completed(workflow), 'second')).toMatch(/^Error: ConfigMap ".*" is not the immutable one/);
});
