import { hash } from 'node:crypto';
import { findLooseEnds, limits, packNodes } from '@tiphys/core';
import { countWork } from '@tiphys/expr/testing';
import { describe, expect, test } from 'vitest';
import { WorkflowRun } from '../lifecycle/workflow-run.ts';
import { Stage } from '../testing/stage.ts';
import { LiveSteps } from './live-steps.ts';

const text = (value) => ({ parameters: [{ name: 'text', value }] });
const loop = (count, more) => ({ name: 'a', template: 'ok', withSequence: { count }, ...more });
const noise = (bytes, seed = '') => hash('shake256', seed, { outputLength: (bytes * 3) / 4, outputEncoding: 'base64' });
const offloading = { persistence: { nodeStatusOffLoad: true } };
const instant = {
  name: 'instant',
  inputs: { parameters: [{ name: 'text', default: '' }] },
  suspend: { duration: '0' },
};
const big = (value) => ({
  parameters: [
    { name: 'big', value },
    { name: 'code', value: '0' },
  ],
});
const passesBig = { arguments: text('{{workflow.parameters.big}}') };

function expectEndedWhole(stage: Stage, cause: string) {
  expect(stage.status).toMatchObject({ phase: 'Error', message: expect.stringContaining(cause) });
  expect(stage.phases).toMatchObject({ onExit: 'Succeeded' });
  for (const step of stage.started) expect(stage.phases).toHaveProperty([step]);
}

describe.each([false, true])('a workflow that outgrows its object (rebuilt at each event: %s)', (rebuilds) => {
  const step = { template: 'hold', arguments: text('{{workflow.parameters.big}}') };
  const hold = { ...instant, name: 'hold', suspend: undefined, container: { image: 'i', command: ['exit', '0'] } };
  const names = Array.from({ length: 12 }, (_, index) => `s${index}`);
  const largest = (stage) =>
    Math.max(
      ...[...new Set(stage.effects.map(({ stored }) => stored)), stage.status].map(
        (status) => packNodes({ ...stage.workflow, status }).storedBytes,
      ),
    );

  test.each([
    { shape: 'a chain', main: { steps: names.map((name) => [{ ...step, name }]) } },
    { shape: 'a loop', main: { steps: [[loop(12, step)], [{ name: 'z', template: 'ok' }]] } },
    { shape: 'a loop that takes turns', main: { parallelism: 1, dag: { tasks: [loop(12, step)] } } },
    { shape: 'a DAG', main: { dag: { tasks: names.map((name, at) => ({ ...step, name, depends: names[at - 1] })) } } },
    {
      shape: 'attempts',
      main: { steps: [[{ ...step, name: 'a' }]] },
      more: { retryStrategy: {}, container: { image: 'i', command: ['exit', '1'] } },
    },
  ])('as $shape keeps what ran, and runs its exit handler', ({ main, more }) => {
    const spec = { onExit: 'ok', arguments: big(noise(200_000)), main, templates: [{ ...hold, ...more }] };
    const stage = new Stage(spec, { rebuilds }).play();
    expectEndedWhole(stage, `above the limit of ${limits.storedBytes} bytes`);
    expect(stage.started.length).toBeGreaterThan(4);
    expect(largest(stage)).toBeLessThan(limits.storedBytes);
  });

  test('by outputs keeps each step, and says whose outputs did not fit', () => {
    const stage = new Stage({ onExit: 'ok', main: { steps: [[loop(4, { template: 'say' })]] } }, { rebuilds });
    for (const name of stage.live) {
      const printing = ({ name: container, ...rest }) => ({
        ...rest,
        name: container,
        ...(container === 'main' && { command: ['say', noise(300_000, name)], args: [] }),
      });
      stage.setPod(name, (pod) => ({ ...pod, spec: { ...pod.spec, containers: pod.spec.containers.map(printing) } }));
    }
    expectEndedWhole(stage.play(), 'above the limit');
    expect(stage.phases).toMatchObject({ 'a(1:1)': 'Succeeded', 'a(2:2)': 'Error', 'a(3:3)': 'Error' });
    expect(stage.node('a(2:2)').message).toMatch(/^the step ended as Succeeded, but its outputs do not fit/);
    expect(largest(stage)).toBeLessThan(limits.storedBytes);
  });

  test('by messages keeps each step, with the start of its message', () => {
    const failing = { name: 'failing', plugin: { some: {} } };
    const stage = new Stage(
      { onExit: 'ok', main: { steps: [[loop(4, { template: 'failing' })]] }, templates: [failing] },
      { rebuilds },
    );
    for (let at = 0; at < 4; at++)
      stage.answer(`a(${at}:${at})`, { phase: 'Failed', message: noise(500_000, String(at)) });
    expectEndedWhole(stage.play(), 'above the limit');
    expect(stage.node('a(3:3)')).toMatchObject({ phase: 'Failed', message: `${noise(40, '3')}…` });
    expect(largest(stage)).toBeLessThan(limits.storedBytes);
  });

  test('goes on from there when it is retried with a database', () => {
    const stage = new Stage(
      { arguments: big(noise(200_000)), main: { steps: [[loop(12, step)]] }, templates: [hold] },
      { rebuilds },
    ).play();
    const first = [...stage.started];
    stage.options.config = offloading;
    expect(stage.retry({}).play().status.phase).toBe('Succeeded');
    expect([...first, ...stage.started]).toEqual(names.map((_, at) => `a(${at}:${at})`));
  });
});

/** Drives the engine without storing each change, as a controller does. No pod is ever made. */
function drive(spec, { config = {}, liveSteps = new LiveSteps(), until = (_result) => false } = {}) {
  const templates = [
    { name: 'main', ...spec.main },
    instant,
    { name: 'ok', container: { image: 'i', command: ['true'] } },
    ...(spec.templates ?? []),
  ];
  const { main: _, ...rest } = spec;
  const workflow = {
    metadata: { name: 'wf', namespace: 'ns', uid: 'uid' },
    spec: { entrypoint: 'main', onExit: 'instant', ...rest, templates },
  };
  const runtime = { executorImage: 'e', architecture: 'amd64', launchers: { amd64: 'eA==' } };
  const run = new WorkflowRun(workflow, { config: () => config, runtime, controllerNamespace: 'argo', liveSteps });
  const sent = { createPod: 0, assignTask: 0 };
  for (let now = 0, inbox = [{ kind: 'saved', revision: 0 }], state; inbox.length > 0 || state === 'busy'; now += 100) {
    const result = run.step(inbox, now);
    if (until(result)) break;
    state = result.state;
    for (const { kind } of result.effects) if (kind in sent) sent[kind]++;
    inbox = result.effects.flatMap(({ id, kind }) =>
      id && kind !== 'createPod' ? { kind: 'done', id, result: kind === 'listPods' ? [] : undefined } : [],
    );
    if (result.save === 'now') inbox.push({ kind: 'saved', revision: Infinity });
  }
  const { status: ended } = run.snapshot().workflow;
  return { run, sent, status: ended, nodes: Object.values(ended.nodes ?? {}) };
}

describe('a workflow is refused early, and its exit handler runs, for', () => {
  const twice = ['a', 'b'].map((name) => ({ name, template: 'main' }));
  const million = big('x'.repeat(1_000_000));

  test.each([
    {
      what: 'large inputs of many steps',
      spec: { arguments: million, main: { steps: [[loop(5000, { ...passesBig, template: 'instant' })]] } },
      cause: 'Pass large values as artifacts',
      mostNodes: 20,
    },
    {
      what: 'many costly conditions',
      spec: { main: { steps: [[loop(100_000, { when: "{{=repeat('a', 9000000) == ''}}" })]] } },
      cause: 'Do this work in a step',
      mostNodes: 50,
    },
    {
      what: 'loops within loops',
      spec: {
        main: { steps: [[loop(100_000, { template: 'inner' })]] },
        templates: [{ name: 'inner', dag: { tasks: [loop(100_000)] } }],
      },
      cause: `limit of ${limits.nodesWithChunks} nodes`,
      mostNodes: 50,
    },
    {
      what: 'a template that calls itself twice',
      spec: { main: { dag: { tasks: twice } } },
      cause: 'Check that each recursion ends',
      mostNodes: 1000,
    },
    {
      what: 'a template that loops over itself',
      spec: { main: { steps: [[loop(50, { template: 'main' })]] } },
      cause: 'Check that each recursion ends',
      mostNodes: 1000,
    },
  ])('$what', ({ spec, cause, mostNodes }) => {
    const { status, nodes } = drive(spec, { config: offloading });
    expect(status).toMatchObject({ phase: 'Error', message: expect.stringContaining(cause) });
    expect(nodes.length).toBeLessThan(mostNodes);
    expect(nodes.at(-1)).toMatchObject({ name: 'wf.onExit', phase: 'Succeeded' });
    expect(findLooseEnds(status)).toEqual([]);
  });
});

test.each([
  { kind: 'createPod', body: { container: { image: 'i', command: ['echo'], args: ['{{workflow.parameters.big}}'] } } },
  { kind: 'assignTask', body: { http: { url: 'http://localhost', body: '{{workflow.parameters.big}}' } } },
])('large steps are built only as they can be sent: $kind', ({ kind, body }) => {
  const spec = {
    arguments: big('x'.repeat(700_000)),
    main: { steps: [[loop(1000, { template: 'large' })]] },
    templates: [{ name: 'large', ...body }],
  };
  const { sent, status } = drive(spec);
  expect(status.phase).toBe('Running');
  expect(sent[kind]).toBeGreaterThan(16);
  expect(sent[kind]).toBeLessThan(100);
});

test('steps that wait to be sent all run in the end', () => {
  const large = { name: 'large', http: { url: 'http://localhost', body: '{{workflow.parameters.big}}' } };
  const stage = new Stage({
    arguments: big('x'.repeat(700_000)),
    main: { steps: [[loop(100, { template: 'large' })]] },
    templates: [large],
  });
  for (let at = 0; at < 100; at++) stage.answer(`a(${at}:${at})`, { phase: 'Succeeded' });
  expect(stage.status.phase).toBe('Succeeded');
});

test('a loop works out only so many members at once', () => {
  const { nodes, sent } = drive(
    { main: { steps: [[loop(100_000)]] } },
    { liveSteps: new LiveSteps(4000 * limits.heapBytesPerLiveStep) },
  );
  expect([nodes.length, sent.createPod]).toEqual([2000 + 2, 512]);
});

test('a recursion that waits for its steps is ended before it fills the heap', () => {
  const twice = ['a', 'b'].map((name) => ({ name, template: 'main' }));
  const spec = {
    main: { steps: [[{ name: 'look', template: 'reads' }], twice] },
    templates: [
      {
        ...instant,
        name: 'reads',
        inputs: {
          parameters: [{ name: 'text', valueFrom: { configMapKeyRef: { name: 'c', key: 'k' }, default: '' } }],
        },
      },
    ],
  };
  const { status, nodes } = drive(spec, { liveSteps: new LiveSteps(300 * limits.heapBytesPerLiveStep) });
  expect(status).toMatchObject({
    phase: 'Error',
    message: expect.stringContaining('than the controller has memory for'),
  });
  expect(nodes.length).toBeLessThan(1500);
});

test('of the workflows that fill the memory together, only the largest recursion gives way', () => {
  const steps = new LiveSteps(30_000 * limits.heapBytesPerLiveStep);
  const [loops, small, runaway] = [
    [15_000, false],
    [2000, true],
    [13_000, true],
  ].map(([live, isRecursive]) => {
    const count = { all: 0, recursive: 0 };
    for (let at = 0; at < live; at++) steps.add(count, 1, isRecursive);
    return count;
  });
  expect([loops, small, runaway].map((count) => steps.isRunaway(count))).toEqual([false, false, true]);
  steps.forget(loops);
  expect(steps.isRunaway(runaway)).toBe(false);
});

test('a Terminate ends a DAG of costly conditions without working them all out', () => {
  const tasks = Array.from({ length: 2000 }, (_, at) => ({
    name: `t${at}`,
    template: 'ok',
    when: "{{=repeat('a', 9000000) == ''}}",
  }));
  const workDone = countWork();
  expect(drive({ main: { dag: { tasks } }, shutdown: 'Terminate' }).status.phase).toBe('Failed');
  expect(workDone()).toBeLessThan(limits.workflowWork / 20);
});

describe('a loop that takes long to unfold', () => {
  const main = { steps: [[loop(100_000, { when: "{{=repeat('a', 20000) == ''}}" })]] };

  test('has its status stored meanwhile', () => {
    const { status, nodes } = drive({ main }, { until: ({ state, save }) => state === 'busy' && save !== 'none' });
    expect(status.phase).toBe('Running');
    expect(nodes.length).toBeLessThan(12_000);
  });

  test.each([
    { by: 'its deadline', more: { activeDeadlineSeconds: 1 }, message: 'Step exceeded its deadline' },
    { by: 'a Terminate', more: { shutdown: 'Terminate' }, message: "Stopped with strategy 'Terminate'" },
  ])('is ended by $by', ({ more, message }) => {
    const workDone = countWork();
    const { status, nodes } = drive({ main, ...more });
    expect(status).toMatchObject({ phase: 'Failed', message });
    expect(nodes.length).toBeLessThan(12_000);
    expect(workDone()).toBeLessThan(limits.workflowWork / 50);
  });
});
