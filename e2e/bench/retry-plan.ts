import { nodeId, type NodeStatus, type Workflow } from '@tiphys/core';
import { applyRequest } from '@tiphys/engine';
import { median, repeat, type Benchmark, type Measurement } from './harness/benchmark.ts';

const name = 'wf';
const [small, large] = [1000, 10_000];
const layerWidth = 100;

/** The tasks that a task depends on. */
type Shape = (task: number, count: number) => number[];

const shapes: Record<string, Shape> = {
  'fan-out': (task, count) => (task === count - 1 ? Array.from({ length: task }, (_, index) => index) : []),
  chain: (task) => (task > 0 ? [task - 1] : []),
  'layered DAG'(task) {
    const layerAbove = task - (task % layerWidth) - layerWidth;
    return layerAbove < 0 ? [] : [0, 1, 2].map((shift) => layerAbove + ((task + shift) % layerWidth));
  },
};

/** A DAG in whose second half every tenth task has failed, unless it was omitted for an earlier one. */
function failedDag(count: number, dependenciesOf: Shape): Workflow {
  const root: NodeStatus = { id: name, name, type: 'DAG', phase: 'Failed' };
  const tasks: NodeStatus[] = [];
  for (let index = 0; index < count; index++) {
    const dependencies = dependenciesOf(index, count).flatMap((each) => tasks[each] ?? []);
    const runs = dependencies.every(({ phase }) => phase === 'Succeeded');
    const fails = index >= count / 2 && index % 10 === 0;
    const task: NodeStatus = {
      id: nodeId(name, `${name}.task-${index}`),
      name: `${name}.task-${index}`,
      boundaryID: name,
      templateName: 'task',
      type: runs ? 'Pod' : 'Skipped',
      phase: runs ? (fails ? 'Failed' : 'Succeeded') : 'Omitted',
    };
    for (const parent of dependencies.length > 0 ? dependencies : [root]) (parent.children ??= []).push(task.id);
    tasks.push(task);
  }
  root.outboundNodes = tasks.filter(({ children }) => !children).map(({ id }) => id);
  const nodes = Object.fromEntries([root, ...tasks].map((node) => [node.id, node]));
  return { metadata: { name, uid: 'uid' }, spec: {}, status: { phase: 'Failed', nodes } };
}

/** Processor time of one plan. Each sample plans equally many nodes, so that all bear their share of garbage collection. */
function planningMs(count: number, dependenciesOf: Shape): Promise<number[]> {
  const workflow = failedDag(count, dependenciesOf);
  const retry = () => applyRequest(workflow, { kind: 'retry', options: {} }, 0, { config: {} });
  if (retry().superseded.length === 0) throw new Error('The plan runs nothing again.');
  const plans = (2 * large) / count;
  return repeat(7, () => {
    const before = process.threadCpuUsage();
    for (let plan = 0; plan < plans; plan++) retry();
    const { user, system } = process.threadCpuUsage(before);
    return (user + system) / 1000 / plans;
  });
}

export default {
  description: `Planning the retry of ${small} and of ${large} nodes`,
  async run() {
    const measurements: Measurement[] = [];
    for (const [shape, dependenciesOf] of Object.entries(shapes)) {
      // The large one comes first, so that both meet compiled code.
      const many = await planningMs(large, dependenciesOf);
      const few = await planningMs(small, dependenciesOf);
      const growth = many.map((ms) => ms / large / (median(few) / small));
      measurements.push(
        { name: `${shape}, ${small} nodes`, unit: 'ms', samples: few },
        { name: `${shape}, ${large} nodes`, unit: 'ms', samples: many },
        // Linear growth gives 1 and quadratic growth 10. The margin is for caches and garbage collection.
        { name: `${shape}, growth of the time per node`, unit: 'x', samples: growth, target: { atMost: 2.5 } },
      );
    }
    return measurements;
  },
} satisfies Benchmark;
