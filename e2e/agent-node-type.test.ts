import { resources } from '@tiphys/kube';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { acting, agentsGone, configMap, single } from './support/agent/fixtures.ts';
import { startController, type SecondController } from './support/controller.ts';
import { agentRights, allow, allVerbs, client, nodeOf, outputOf, tiphys, useSandbox } from './support/index.ts';

const ns = useSandbox('node-type', { rights: [...agentRights, allow(allVerbs, '', 'configmaps')] });
let controller: SecondController;

beforeAll(async () => {
  const flags = (installed: string[]) => installed.filter((flag) => flag !== '--executor-plugins');
  controller = await startController(ns, { config: { resourceNodeType: 'ResourceMonitor' }, flags });
});
afterAll(() => controller.stop());

const own = (workflow: object) => ({ metadata: { labels: controller.labels }, ...workflow });

test('resource monitors have edges, progress and outputs, and outlive a crash of the controller', async () => {
  const outputs = { parameters: [{ name: 'name', valueFrom: { jsonPath: '{.metadata.name}' } }] };
  const parameters = [{ name: 'name', value: '{{tasks.make.outputs.parameters.name}}' }];
  const tasks = [
    { name: 'make', template: 'make' },
    { name: 'wait', template: 'wait', depends: 'make', arguments: { parameters } },
  ];
  const templates = [
    { name: 'main', dag: { tasks } },
    { name: 'make', ...acting('create', configMap('', {}, { generateName: 'typed-' })), outputs },
    {
      name: 'wait',
      inputs: { parameters: [{ name: 'name' }] },
      ...acting('get', configMap('{{inputs.parameters.name}}'), { successCondition: 'data.go' }),
      outputs,
    },
  ];
  const submitted = await ns.submit(own({ spec: { entrypoint: 'main', templates } }));
  const waiting = await ns.waitForNode(submitted, 'wait', 'Running');
  expect(waiting.status?.progress).toBe('1/2');
  const name = outputOf(waiting, 'make', 'name');
  const crashed = controller.crash();
  await client.patch(
    resources.configMaps,
    { namespace: ns.name, name },
    { type: 'merge', body: { data: { go: 'yes' } } },
  );
  await crashed;

  const done = await ns.completed(submitted);
  const [make, wait] = [nodeOf(done, 'make'), nodeOf(done, 'wait')];
  expect(done.status).toMatchObject({ phase: 'Succeeded', progress: '2/2' });
  expect(nodeOf(done, 'WF')).toMatchObject({ children: [make.id], outboundNodes: [wait.id] });
  expect([make, wait]).toMatchObject([{ type: 'ResourceMonitor', children: [wait.id] }, { type: 'ResourceMonitor' }]);
  expect(outputOf(done, 'wait', 'name')).toBe(name);
  await agentsGone(ns, done);
});

test("after a retry a resource monitor runs again, and does not adopt the earlier run's object", async () => {
  const failed = await ns.run(own(single(acting('create', configMap('fixed'), { failureCondition: '!data.go' }))));
  expect(nodeOf(failed, 'WF')).toMatchObject({
    type: 'ResourceMonitor',
    message: "failure condition '!data.go' evaluated true",
  });
  await tiphys(['retry', failed.metadata.name ?? '', '-n', ns.name]);
  expect(nodeOf(await ns.completed(failed), 'WF')).toMatchObject({
    phase: 'Failed',
    message: expect.stringContaining('already exists'),
  });
});

test('plugins are off until they are enabled', async () => {
  const done = await ns.run(own(single({ plugin: { hello: {} } })));
  expect(nodeOf(done, 'WF')).toMatchObject({ phase: 'Error', message: expect.stringContaining('--executor-plugins') });
  expect(await ns.pods(done)).toEqual([]);
});
