import { expect, test } from 'vitest';
import { busybox, endOf, fromFile, single } from '../steps/templates.ts';
import { eventually, nodeOf, useSandbox } from '../support/index.ts';

const sandbox = useSandbox('configmap-quota');

test('scripts and outputs work under a full quota of ConfigMaps, and where they cannot the step says so', async () => {
  await sandbox.kubectl(['create', 'quota', 'few', '--hard=count/configmaps=2']);
  await eventually(async () =>
    expect(await sandbox.kubectl(['get', 'quota', 'few', '--output=jsonpath={.status.used}'])).not.toBe(''),
  );
  const script = (source) => ({ ...busybox, command: ['sh'], source });
  const say = {
    name: 'say',
    inputs: { parameters: [{ name: 'n' }] },
    script: script(`# ${'é$(x) '.repeat(20_000)}\necho {{inputs.parameters.n}} >/tmp/n`),
    outputs: { parameters: [fromFile('n', '/tmp/n')] },
  };
  const steps = ['1', '2', '3'].map((n) => [
    { name: `s${n}`, template: 'say', arguments: { parameters: [{ name: 'n', value: n }] } },
  ]);
  const workflow = await sandbox.run({ spec: { entrypoint: 'main', templates: [{ name: 'main', steps }, say] } });
  expect(['s1', 's2', 's3'].map((name) => nodeOf(workflow, name).outputs.parameters[0].value)).toEqual(['1', '2', '3']);

  const virtual = await sandbox.run(
    single({ script: script('true'), tolerations: [{ key: 'virtual-kubelet.io/provider', operator: 'Exists' }] }),
  );
  expect(endOf(virtual)).toMatch(/^Error: the namespace's quota allows no more ConfigMaps/);
});
