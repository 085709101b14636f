import { resources } from '@tiphys/kube';
import { acting, configMap, runningAgent } from '../support/agent/fixtures.ts';
import { client } from '../support/cluster.ts';
import { allNodes } from '../support/nodes.ts';
import { agentRights, allow, allVerbs } from '../support/rights.ts';
import type { Sandbox } from '../support/sandbox.ts';
import type { Benchmark } from './harness/benchmark.ts';

const objects = 1000;
/** The TaskSet's status has room for a little under 1,000 reports of steps that wait. */
const reported = 950;
const timeoutMs = 600_000;

/** The agent's peak from its start until every object has met its condition. A last step keeps its pod alive to be read. */
async function peakMegabytes(sandbox: Sandbox, action: 'create' | 'get'): Promise<number> {
  const { name: namespace } = sandbox;
  const object = configMap('object-{{inputs.parameters.number}}', { state: 'waiting' });
  const loop = {
    withSequence: { count: String(objects) },
    arguments: { parameters: [{ name: 'number', value: '{{item}}' }] },
  };
  const templates = [
    { name: 'main', steps: [[{ name: 'watch', template: 'watch', ...loop }], [{ name: 'hold', template: 'hold' }]] },
    {
      name: 'watch',
      inputs: { parameters: [{ name: 'number' }] },
      ...acting(action, object, { successCondition: `data.state == ${action}` }),
    },
    { name: 'hold', suspend: {} },
  ];
  const workflow = await sandbox.submit({ spec: { entrypoint: 'main', templates } });
  await sandbox.waitFor(
    workflow,
    (latest) => allNodes(latest).filter(({ message }) => message?.startsWith('Waiting for')).length >= reported,
    { timeoutMs },
  );
  for (let number = 0; number < objects; number++) {
    await client.patch(
      resources.configMaps,
      { namespace, name: `object-${number}` },
      { type: 'merge', body: { data: { state: action } } },
    );
  }
  await sandbox.waitForNode(workflow, 'hold', 'Running', { timeoutMs });

  const { metadata, status } = await runningAgent(sandbox, workflow);
  if (status?.containerStatuses?.[0]?.restartCount) throw new Error('The agent was restarted, so its peak is unknown.');
  const report = await sandbox.kubectl([
    'exec',
    metadata.name ?? '',
    '--',
    'node',
    '--print',
    'fs.readFileSync("/proc/1/status", "utf8")',
  ]);
  await client.delete(resources.workflows, workflow.metadata);
  return (Number(/VmHWM:\s+(\d+) kB/.exec(report)?.[1]) * 1024) / 1e6;
}

export default {
  description: `the peak resident memory of an agent that watches ${objects} objects`,
  async run(bench) {
    const sandbox = await bench.sandbox({ rights: [...agentRights, allow(allVerbs, '', 'configmaps')] });
    const target = { atMost: 150 };
    return [
      {
        name: 'objects that it created',
        unit: 'MB',
        samples: [await peakMegabytes(sandbox, 'create')],
        target,
      },
      {
        name: 'objects that it only reads',
        unit: 'MB',
        samples: [await peakMegabytes(sandbox, 'get')],
        target,
      },
    ];
  },
} satisfies Benchmark;
