import { readYaml } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { client, eventually, nodeOf, outputOf, useSandbox } from '../support/index.ts';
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

test('a 200 KB output goes through a task result', async () => {
  expect(outputOf(await ns.run(single(large)), 'WF', 'large')).toHaveLength(200_000);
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

test("a wrapped step without a command gets its image's entrypoint from the registry", async () => {
  const workflow = await ns.run(
    single({
      container: { image: 'argoproj/argosay:v2', args: ['echo', 'said', '/tmp/said'] },
      outputs: { parameters: [fromFile('said', '/tmp/said')] },
    }),
  );
  expect(outputOf(workflow, 'WF', 'said')).toBe('said');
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
  const metadata = { namespace: ns.name, name: volumes.find(({ name }) => name === 'argo-staging').configMap.name };
  await client.delete(resources.configMaps, metadata);
  await client.create(resources.configMaps, { metadata, immutable: true, data: { script: 'echo other' } });
  await ns.argo(['resume', workflow.metadata.name]);
  expect(endOf(await ns.completed(workflow), 'second')).toMatch(/^Error: ConfigMap ".*" is not the immutable one/);
});
